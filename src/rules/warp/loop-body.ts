// The calls, writes and places in a few statements, read from tokens.

import { declaredKindAt } from "../../parse/declarators.js";
import type { Source } from "../../parse/source.js";
import { NONE } from "../../scan/brackets.js";
import type { TokenRange } from "../../scan/directives.js";
import { type Call, callAt, templateClose } from "../../scan/lists.js";
import { picked } from "../../text/lists.js";

export interface Write {
  operator: string;
  /** Absent where the target is more than a name. */
  variable?: string;
}

const NOT_CALLED = /^(?:if|for|while|switch|return|sizeof|else|do|asm|volatile|constexpr)$/;
const WRITES = /^(?:(?:[-+*/%&|^]|<<|>>)?=|\+\+|--)$/;
const CAST = /^\w+_cast$/;

export function callsIn({ tokens }: Source, range: TokenRange): Call[] {
  return picked(tokens.words(range), (word, offset) =>
    tokens.isName(range.first + offset) && !NOT_CALLED.test(word) ? callAt(tokens, range.first + offset) : undefined,
  );
}

export function writesIn(source: Source, range: TokenRange): Write[] {
  const { tokens } = source;
  return picked(tokens.words(range), (operator, offset) => {
    const at = range.first + offset;
    if (!WRITES.test(operator) || tokens.directiveOf(at) !== tokens.directiveOf(range.first)) return undefined;
    const isPrefix = !operator.endsWith("=") && (tokens.isName(at + 1) || /^[*(]$/.test(tokens.word(at + 1)));
    const name = isPrefix ? at + 1 : at - 1;
    const isPointee = operator.endsWith("=") && tokens.word(name - 1) === "*" && !declaredKindAt(source, name);
    const isWhole = !tokens.isMember(name) && !/^(?:[.[]|->)$/.test(tokens.word(name + 1)) && !isPointee;
    return { operator, variable: tokens.isName(name) && isWhole ? tokens.word(name) : undefined };
  });
}

/** The token of `a` in `&a[i].b`, `*(int *)(a + 1)` and the like. */
export function rootOf({ tokens }: Source, { first, last }: TokenRange): number {
  let at = first;
  while (at < last && (!tokens.isName(at) || CAST.test(tokens.word(at)))) {
    const isType = tokens.word(at) === "(" && /^[*&]$/.test(tokens.wordBefore(tokens.partner(at)));
    at = Math.max(at, isType ? tokens.partner(at) : tokens.isName(at) ? templateClose(tokens, at + 1) : at) + 1;
  }
  return at;
}

/** The cast, with its operand, whose type holds this token. */
export function castAround(source: Source, token: number): TokenRange | undefined {
  const { tokens } = source;
  let start = token;
  while (tokens.isName(start - 1)) start--;
  const named =
    tokens.word(start - 1) === "<" && CAST.test(tokens.word(start - 2)) ? callAt(tokens, start - 2) : undefined;
  if (named) return { first: named.name, last: named.close };
  const close = tokens.word(start - 1) === "(" ? tokens.partner(start - 1) : NONE;
  if (!/^[*&]$/.test(tokens.wordBefore(close))) return undefined;
  const operand = /^[*&]$/.test(tokens.word(close + 1)) ? close + 2 : close + 1;
  return {
    first: start - 1,
    last: postfixFrom(source, { first: operand, last: Math.max(operand, tokens.partner(operand)) }).last,
  };
}

/** The expression with the parentheses around it, and the indices and members that follow. */
export function postfixFrom({ tokens }: Source, start: TokenRange): TokenRange {
  let { first, last } = start;
  for (;;) {
    const next = tokens.word(last + 1);
    if (next === "[" && tokens.partner(last + 1) !== NONE) last = tokens.partner(last + 1);
    else if (next === "." || next === "->") last += 2;
    else if (tokens.word(first - 1) === "*") first--;
    else if (next === ")" && tokens.partner(last + 1) === first - 1 && !tokens.isName(first - 2))
      [first, last] = [first - 1, last + 1];
    else return { first, last };
  }
}
