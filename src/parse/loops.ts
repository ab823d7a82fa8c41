// The extent and the parts of loops. Read from tokens, which costs a tenth of a tree.

import { NONE } from "../scan/brackets.js";
import type { TokenRange } from "../scan/directives.js";
import { skip } from "../scan/lists.js";
import { picked } from "../text/lists.js";
import { findForks, statementAt } from "./forks.js";
import type { Source } from "./source.js";

export interface Loop extends TokenRange {
  /** Empty where a `for` has none. */
  condition: TokenRange;
}

const KEYWORDS = ["for", "while", "do"];
/** No function that people write has more loops between the start of one and a statement of its own. */
const MOST_SEARCHED = 64;

/** The loop that starts with this keyword, or that this `while` ends. */
export function loopAt(source: Source, keyword: number): Loop | undefined {
  const { tokens } = source;
  const start = tokens.word(keyword) === "while" ? doBefore(source, keyword) : keyword;
  const isDo = tokens.word(start) === "do";
  const open = tokens.next(isDo ? tokens.next(bodyFrom(source, tokens.next(start)).last) : keyword);
  const close = tokens.word(open) === "(" ? tokens.partner(open) : NONE;
  if (close === NONE) return undefined;
  const semicolons: number[] = [];
  for (let at = open + 1; at !== NONE && at < close; at = skip(tokens, at))
    if (tokens.word(at) === ";") semicolons.push(at);
  const [before = open, after = close] = semicolons;
  const last = Math.max(close, isDo ? close : bodyFrom(source, tokens.next(close)).last);
  return { first: isDo ? start : keyword, last, condition: { first: before + 1, last: after - 1 } };
}

function doBefore({ tokens, outline }: Source, keyword: number): number {
  const end = tokens.previous(keyword);
  if (tokens.word(end) === "}") return tokens.previous(tokens.partner(end));
  return tokens.word(end) === ";" ? outline.statementStart(end) : NONE;
}

function bodyFrom(source: Source, first: number): TokenRange {
  const isSimple = !/^(?:if|for|while|switch)$/.test(source.tokens.word(first));
  return statementAt(source, isSimple ? new Map() : findForks(source, source.outline.declarationAround(first)), first);
}

/** The innermost one that starts at `floor` or later. */
export function loopAround(source: Source, token: number, floor: number): Loop | undefined {
  const keywords = KEYWORDS.flatMap((word) =>
    source.tokens.findWithin(word, { first: floor, last: token }, MOST_SEARCHED),
  );
  const loops = picked(keywords, (keyword) => loopAt(source, keyword)).filter(({ last }) => token <= last);
  return loops.sort((a, b) => b.first - a.first)[0];
}
