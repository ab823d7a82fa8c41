import type { AnalysedFile } from "../../model/analysed-file.js";
import { variableAt } from "../../model/names.js";
import { runsOnDevice } from "../../model/sides.js";
import { NONE } from "../../scan/brackets.js";
import { templateClose, templateOpen } from "../../scan/lists.js";
import { insert } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const JOINTS = new Set(["::", ".", "->"]);

export const templateKeyword: Rule = {
  id: "template-keyword",
  severity: "note",
  summary: "Adds `template` to a member template of a dependent type",
  problem: "nvcc works it out. clang reads the `<` as a comparison, as the standard says.",
  advice: "Nothing to do.",
  example: { cuda: "Cast<T>::apply<4>(p);", hip: "Cast<T>::template apply<4>(p);" },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens } = file;
    if (!tokens.has("template") || !(file.facts.isDeviceSource || file.surroundings.includesCuda)) return;
    for (const open of tokens.all("<")) {
      const name = open - 1;
      const joint = name - 1;
      if (!JOINTS.has(tokens.word(joint)) || !tokens.isName(name) || tokens.word(name) === "operator") continue;
      if (tokens.word(joint) === "::" && tokens.word(joint - 1) !== ">" && !tokens.isName(joint - 1)) continue;
      const close = templateClose(tokens, open);
      const isCall = tokens.wordAfter(close) === "(" && runsOnDevice(file, name);
      if (!isCall && !(close !== NONE && followsTypename(file, joint))) continue;
      const parameters = templateParametersAround(file, name);
      if (ownerWords(file, joint).some((word) => parameters.includes(word)))
        out.edit(insert(tokens.start(name), "template "));
    }
  },
};

/** As in `typename std::allocator_traits<A>::rebind_alloc<T>`. */
function followsTypename({ tokens }: AnalysedFile, joint: number): boolean {
  let at = joint;
  while (tokens.word(at) === "::" && at > 0) at = (tokens.isName(at - 1) ? at : templateOpen(tokens, at - 1)) - 2;
  return at < joint && tokens.word(at) === "typename";
}

export function templateParametersAround({ tokens, outline }: AnalysedFile, token: number): string[] {
  return outline.scopesAround(token).flatMap(({ first, open }) => {
    const names: string[] = [];
    if (tokens.word(first) !== "template") return names;
    for (let at = first + 2, depth = 1; depth > 0 && at < open; at++) {
      const word = tokens.word(at);
      const endsParameter = depth === 1 && tokens.isName(at) && /^[,=>]$/.test(tokens.word(at + 1));
      if (endsParameter && tokens.word(at - 1) !== "=") names.push(word);
      depth += word === "<" ? 1 : /^>+$/.test(word) ? -word.length : 0;
    }
    return names;
  });
}

/** The words of the type in front of `::`, or of the declaration of the object in front of `.` or `->`. */
function ownerWords(file: AnalysedFile, joint: number): string[] {
  const { tokens } = file;
  const owner = joint - 1;
  if (tokens.word(joint) === "::")
    return tokens.words({ first: tokens.isName(owner) ? owner : templateOpen(tokens, owner), last: owner });
  const cast = tokens.word(owner) === ")" ? tokens.partner(owner) - 1 : NONE;
  if (tokens.word(cast) === ">" && tokens.wordBefore(templateOpen(tokens, cast)).endsWith("_cast"))
    return tokens.words({ first: templateOpen(tokens, cast), last: cast });
  const variable = variableAt(file, owner);
  if (variable?.home !== file || variable.last === undefined) return [];
  let type = variable.token - 1;
  while (/^(?:[*&]|const)$/.test(tokens.word(type))) type--;
  return tokens.words({ first: tokens.isName(type) ? type : templateOpen(tokens, type), last: type });
}
