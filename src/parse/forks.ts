// The extent of statements, and of each `if` and its branches. Read from tokens: a tree makes a long `else if` chain
// as deep as it is long.

import { NONE } from "../scan/brackets.js";
import type { TokenRange } from "../scan/directives.js";
import type { Source } from "./source.js";

export interface Fork {
  keyword: number;
  condition: TokenRange;
  consequence: TokenRange;
  alternative?: TokenRange;
}

/** By their keywords. */
export type Forks = Map<number, Fork>;

export function statementAt({ tokens, outline }: Source, forks: Forks, first: number): TokenRange {
  let at = first;
  while (/^(?:for|while|switch)$/.test(tokens.word(at))) at = tokens.next(tokens.partner(tokens.next(at)));
  const fork = forks.get(at);
  if (fork) return { first, last: (fork.alternative ?? fork.consequence).last };
  return { first, last: tokens.word(at) === "{" ? tokens.partner(at) : outline.statementEnd(at) };
}

/** The range holds whole statements. */
export function findForks(source: Source, range: TokenRange): Forks {
  const { tokens } = source;
  const forks: Forks = new Map();
  // From the end, so that an inner `if` is known before the one around it.
  for (const keyword of tokens.findWithin("if", range).reverse()) {
    const open = tokens.next(tokens.wordAfter(keyword) === "constexpr" ? tokens.next(keyword) : keyword);
    const close = tokens.word(open) === "(" && tokens.wordBefore(keyword) !== "#" ? tokens.partner(open) : NONE;
    if (close === NONE) continue;
    const consequence = statementAt(source, forks, tokens.next(close));
    const after = tokens.next(consequence.last);
    const alternative = tokens.word(after) === "else" ? statementAt(source, forks, tokens.next(after)) : undefined;
    forks.set(keyword, { keyword, condition: { first: open + 1, last: close - 1 }, consequence, alternative });
  }
  return forks;
}

/** In the order of the text. */
export function forksWithin(source: Source, range: TokenRange): Fork[] {
  return [...findForks(source, range).values()].reverse();
}
