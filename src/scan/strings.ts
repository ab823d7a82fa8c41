import type { TokenRange } from "./directives.js";
import type { Tokens } from "./tokens.js";
import { TokenKind } from "./tokens.js";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** What a string literal holds. Numeric escapes are not decoded. */
export function stringValue(literal: string): string {
  if (literal.startsWith('"') && !literal.includes("\\")) return literal.slice(1, -1);
  const raw = /^\w*R"([^(]*)\(([\s\S]*)\)\1"$/.exec(literal);
  if (raw) return raw[2] as string;
  return literal
    .slice(literal.indexOf('"') + 1, -1)
    .replace(/\\\r?\n|\\(.)/g, (_, escaped?: string) => (escaped ? (ESCAPES[escaped] ?? escaped) : ""));
}

/** The literals that follow one another from `first` on, which the compiler joins. */
export function joinedStrings(tokens: Tokens, first: number): TokenRange & { value: string } {
  let last = first;
  let value = stringValue(tokens.word(first));
  while (tokens.kind(tokens.next(last)) === TokenKind.String) {
    last = tokens.next(last);
    value += stringValue(tokens.word(last));
  }
  return { first, last, value };
}
