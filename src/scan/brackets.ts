// Pairs a file's brackets, across `#if` branches that need not balance theirs.
import { CONTINUES_CHAIN, type Directive, OPENS_CHAIN } from "./directives.js";
import { type Lexed, wordIn } from "./lexer.js";
import { symbolNumber } from "./vocabulary.js";

/** Stands for "no such token". Every method of `Tokens` takes it, so that steps can be chained without checks. */
export const NONE = -1;

export interface Brackets {
  /** By token: the bracket that matches it, and the innermost open one around it. */
  partners: Int32Array;
  parents: Int32Array;
}

const BRACE = symbolNumber("{");
/** By a token's number: its own for an opener, and minus its opener's for a closer. */
const OPENER = new Int8Array(128);
for (const [open, close] of ["()", "[]", "{}"]) {
  OPENER[symbolNumber(open as string)] = symbolNumber(open as string);
  OPENER[symbolNumber(close as string)] = -symbolNumber(open as string);
}

/** Each branch starts from the brackets that were open at its `#if`. A directive's own are apart from the code's. */
export function pairBrackets(text: string, lexed: Lexed, directives: Directive[]): Brackets {
  const { numbers } = lexed;
  const brackets = { partners: new Int32Array(numbers.length).fill(NONE), parents: new Int32Array(numbers.length) };
  const chains: { atStart: number; afterFirst?: number; firstIsOff: boolean }[] = [];
  let open = NONE;
  let from = 0;
  for (const { name, first, last } of directives) {
    open = pairRange(numbers, brackets, from, first, open);
    pairRange(numbers, brackets, first + 1, last + 1, NONE);
    brackets.parents[first] = open;
    from = last + 1;
    const chain = chains.at(-1);
    if (OPENS_CHAIN.test(name))
      chains.push({ atStart: open, firstIsOff: first + 2 <= last && wordIn(text, lexed, first + 2) === "0" });
    else if (chain && CONTINUES_CHAIN.test(name)) {
      if (!chain.firstIsOff) chain.afterFirst ??= open;
      chain.firstIsOff = false;
      open = chain.atStart;
    } else if (chain && name === "endif") {
      chains.pop();
      open = chain.firstIsOff ? chain.atStart : (chain.afterFirst ?? open);
    }
  }
  pairRange(numbers, brackets, from, numbers.length, open);
  return brackets;
}

/** Gives the bracket that is open at the end. */
function pairRange(
  numbers: Int32Array,
  { partners, parents }: Brackets,
  from: number,
  to: number,
  outer: number,
): number {
  let open = outer;
  for (let token = from; token < to; token++) {
    parents[token] = open;
    const number = numbers[token] as number;
    const opener = number < OPENER.length ? (OPENER[number] as number) : 0;
    if (opener > 0) open = token;
    if (opener >= 0) continue;
    // A brace also ends parentheses that a syntax error left open.
    if (opener === -BRACE) while (open !== NONE && numbers[open] !== BRACE) open = parents[open] as number;
    if (open === NONE || numbers[open] !== -opener) continue;
    partners[token] = open;
    if (partners[open] === NONE) partners[open] = token;
    open = parents[token] = parents[open] as number;
  }
  return open;
}
