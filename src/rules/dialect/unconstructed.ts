import type { AnalysedFile } from "../../model/analysed-file.js";
import { classOf, constructorsOf, dataMembersOf, isRandomState } from "../../model/classes.js";
import { declaratorAt } from "../../model/declarator.js";
import type { Reading } from "../../model/reading.js";
import type { Type } from "../../model/types.js";
import { declaredType } from "../../model/types.js";
import { NONE } from "../../scan/brackets.js";
import { itemsBetween, itemsIn, skip, skipBack } from "../../scan/lists.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const MEMORY = ["__shared__", "__device__", "__constant__"];
const DEEPEST_MEMBER = 3;

export const unconstructed: Rule = {
  id: "unconstructed",
  severity: "note",
  summary: "Keeps a __shared__ or __device__ variable from being constructed",
  problem:
    "nvcc does not run the constructor of a __shared__ variable. clang refuses one that does anything, and " +
    "hipRAND's states have such constructors.",
  advice: "Nothing to do.",
  example: {
    cuda: "__shared__ Span parts[128];",
    hip: "__shared__ hipify::Unconstructed<Span[128]> parts_memory; auto &parts = parts_memory.get();",
  },
  apply(file, out) {
    const { tokens, outline } = file;
    for (const keyword of tokens.findAny(MEMORY)) {
      const end =
        tokens.directiveOf(keyword) || MEMORY.includes(tokens.wordAfter(keyword))
          ? NONE
          : declarationEnd(file, keyword);
      let name = end - 1;
      while (tokens.word(name) === "]") name = skipBack(tokens, name);
      const isDynamic = tokens.word(name + 2) === "]";
      if (end === NONE || isDynamic || tokens.wordBefore(name) === "*" || !tokens.isName(name)) continue;
      const type = declaredType({ home: file, token: name, kind: "variable" });
      const isShared = tokens.word(keyword) === "__shared__";
      if (!type || !isConstructed(file, { ...type, indirection: 0 }, isShared, 0)) continue;
      let first = keyword + 1;
      while (/^(?:static|extern|volatile)$/.test(tokens.word(first))) first++;
      const isLocal = !!outline.functionAt(keyword);
      const isSimple =
        itemsBetween(tokens, keyword, end).length === 1 && !tokens.words({ first, last: name }).includes("(");
      if (!isSimple || (!isLocal && name === end - 1)) {
        const advice =
          "Declare it on its own as an array of one, and port again; or give the type an empty constructor.";
        out.report(name, `clang refuses this variable, because ${type.name} has a constructor`, {
          severity: "error",
          advice,
        });
        continue;
      }
      const [word, bounds] = [
        tokens.word(name),
        name < end - 1 ? [tokens.span({ first: name + 1, last: end - 1 })] : [],
      ];
      const rest = isLocal ? `> ${word}_memory; auto &${word} = ${word}_memory.get()` : `> ${word}`;
      out.edit(
        replace(
          tokens.span({ first, last: end - 1 }),
          "hipify::Unconstructed<",
          tokens.span({ first, last: name - 1 }),
          ...bounds,
          rest,
        ),
      );
      out.needs("unconstructed.h", keyword);
    }
  },
};

/** The `;` of a variable with no initialiser. NONE for anything else. */
function declarationEnd({ tokens }: AnalysedFile, keyword: number): number {
  let at = keyword;
  while (
    at !== NONE &&
    !/^[;={]$/.test(tokens.word(at)) &&
    !(tokens.word(at) === "(" && !/align/.test(tokens.wordBefore(at)))
  )
    at = skip(tokens, at);
  return tokens.word(at) === ";" ? at : NONE;
}

/** Outside shared memory, nvcc has refused the project's own constructors already. */
function isConstructed(file: Reading, type: Type | undefined, countsOwn: boolean, depth: number): boolean {
  const body = depth < DEEPEST_MEMBER ? classOf(file, type) : undefined;
  if (!body) return isRandomState(type);
  const { tokens } = body.home;
  const doesWork = (name: number): boolean => {
    const close = tokens.partner(name + 1);
    const takesNothing = itemsIn(tokens, name + 1).every((item) =>
      tokens.words(item).some((word) => word === "=" || word === "void"),
    );
    return (
      takesNothing &&
      !/^(?:noexcept)?(?:\{\}|=default)/.test(tokens.words({ first: close + 1, last: close + 3 }).join(""))
    );
  };
  if (countsOwn && constructorsOf(body).some(doesWork)) return true;
  return dataMembersOf(body).some(({ token }) => {
    if (countsOwn && declaratorAt(body.home, token).initialiser) return true;
    const own =
      tokens.wordBefore(token) === "*" ? undefined : declaredType({ home: body.home, token, kind: "variable" });
    return !!own && isConstructed(file, { ...own, indirection: 0 }, countsOwn, depth + 1);
  });
}
