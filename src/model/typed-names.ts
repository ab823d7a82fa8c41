// A quick way to the few names that may have one of CUDA's types, so that `typeOf` is not asked about all the others.

import { declaredKindAt } from "../parse/declarators.js";
import type { TokenRange } from "../scan/directives.js";
import { isCloser, itemsIn, skip } from "../scan/lists.js";
import { NONE } from "../scan/tokens.js";
import { TokenKind } from "../scan/vocabulary.js";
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

/** The operand that ends at a token, unless it goes on with a member, an index or a call, or is being declared. */
export function wholeOperandAt(file: Reading, token: number): TokenRange | undefined {
  const { tokens, outline } = file;
  if (/^(?:[.[(]|->|::)$/.test(tokens.wordAfter(token)) || declaredKindAt(file, token)) return undefined;
  const operand = outline.operandEndingAt(token);
  return operand.first === NONE ? undefined : operand;
}

/** The operand of the cast to the type at this token, in any of the three ways to write one. */
export function operandOfCast({ tokens }: Reading, type: number): TokenRange | undefined {
  const [before, after] = [tokens.wordBefore(type), tokens.next(type)];
  const isNamedCast = before === "<" && tokens.word(type - 2) === "static_cast" && tokens.word(after) === ">";
  if (
    isNamedCast ||
    (tokens.word(after) === "(" && !tokens.isName(tokens.previous(type))) ||
    (before === "return" && tokens.word(after) === "(")
  ) {
    const items = itemsIn(tokens, isNamedCast ? tokens.next(after) : after);
    return items.length === 1 ? items[0] : undefined;
  }
  const isCall = tokens.isName(type - 2) && tokens.word(type - 2) !== "return" && !tokens.directiveOf(type);
  if (before !== "(" || tokens.word(after) !== ")" || isCall) return undefined;
  const first = tokens.next(after);
  let last = /^[-+*&~!]$/.test(tokens.word(first)) ? tokens.next(first) : first;
  if (!tokens.isName(last) && tokens.kind(last) !== TokenKind.Number && tokens.word(last) !== "(") return undefined;
  // `(A)(B)x` is one cast of another.
  if (tokens.word(last) === "(" && tokens.isName(tokens.next(tokens.partner(last)))) return undefined;
  for (last = Math.max(last, tokens.partner(last)); /^(?:[.[(]|->|::)$/.test(tokens.wordAfter(last)); )
    last = /^[[(]$/.test(tokens.wordAfter(last)) ? Math.max(last + 1, tokens.partner(tokens.next(last))) : last + 2;
  return { first, last };
}
