// A quick way to the few names that may have one of CUDA's types, so that `typeOf` is not asked about all the others.
import { isCloser, skip } from "../scan/lists.js";
import { NONE } from "../scan/tokens.js";
import { Answers, type Reading, readingsWith } from "./reading.js";

const besideType = new Answers<string, string[]>([]);

/** The names, with the typedefs and macros that may stand for them. */
export function withAliases({ surroundings }: Reading, types: Iterable<string>): Set<string> {
  const names = new Set(types);
  for (const name of names)
    for (const file of surroundings.files) for (const alias of file.aliasesOf.get(name) ?? []) names.add(alias);
  return names;
}

/** The tokens of the file that may name a variable, member or function of one of these types. There are false hits. */
export function tokensTyped(file: Reading, types: string[]): readonly number[] {
  const { tokens, outline } = file;
  const names = new Set<string>();
  for (const type of withAliases(file, types))
    for (const home of readingsWith(file, type)) for (const name of namesBeside(home, type)) names.add(name);
  for (const keyword of names.size > 0 ? tokens.find("auto") : []) {
    const words = tokens.words({ first: keyword + 1, last: outline.statementEnd(keyword) });
    if (words.some((word) => names.has(word) || types.includes(word)))
      names.add(words.find((word) => /^\w/.test(word)) ?? "");
  }
  return tokens.findAny(names);
}

/** What follows a type up to the end of its declaration, and stands where a declared name may. */
function namesBeside({ tokens }: Reading, type: string): string[] {
  return besideType.get(tokens, type, () =>
    tokens.find(type).flatMap((token) => {
      const names: string[] = [];
      const end = tokens.word(tokens.enclosing(token)) === "(" ? /^[,;{]$/ : /^[;{]$/;
      for (
        let at = token;
        at !== NONE && !end.test(tokens.word(at)) && !isCloser(tokens.word(at));
        at = skip(tokens, at)
      )
        if (tokens.isName(at) && /^[=;,)[({:]$/.test(tokens.wordAfter(at)) && at !== token) names.push(tokens.word(at));
      return names;
    }),
  );
}
