import type { Span } from "../text/edits.js";
import type { TokenRange } from "./directives.js";
import { isCloser, itemsBetween, skip, skipBack, templateOpen } from "./lists.js";
import { NONE, TokenKind, type Tokens } from "./tokens.js";

/** `kernel<<<configuration>>>(arguments)`. A macro may hold only a part of one. */
export interface Launch {
  kernel?: TokenRange;
  /** The three chevrons, which a formatter may have split. */
  open: TokenRange;
  close: TokenRange;
  /** The last three `>`. Any before them close template arguments. */
  closeSpan: Span;
  configuration: TokenRange[];
  /** The `(` of the arguments, or NONE. */
  argumentsOpen: number;
}

const NOT_A_KERNEL = new Set(["else", "do", "return", "operator", "template"]);

export function findLaunches(tokens: Tokens): Launch[] {
  const launches: Launch[] = [];
  const split = tokens
    .all("<")
    .concat(tokens.all("<<"))
    .filter((at) => tokens.word(at + 1) === "<" || tokens.word(at + 1) === "<<");
  for (const first of split.concat(tokens.all("<<<")).sort((a, b) => a - b)) {
    if (/^(?:operator$|<)/.test(tokens.wordBefore(first))) continue;
    const open = chevronRun(tokens, first, "<");
    const launch = tokens.words(open).join("") === "<<<" ? launchFrom(tokens, open) : undefined;
    if (launch) launches.push(launch);
  }
  return launches;
}

function chevronRun(tokens: Tokens, first: number, chevron: string): TokenRange {
  let last = first;
  while (
    tokens.word(last + 1).startsWith(chevron) &&
    tokens.word(last + 1).endsWith(chevron) &&
    tokens.kind(last + 1) === TokenKind.Punctuation
  )
    last++;
  return { first, last };
}

function launchFrom(tokens: Tokens, open: TokenRange): Launch | undefined {
  for (let at = tokens.next(open.last); at !== NONE; at = skip(tokens, at)) {
    const word = tokens.word(at);
    if (word === ";" || isCloser(word)) break;
    if (!word.startsWith(">") || word.endsWith("=")) continue;
    const close = chevronRun(tokens, at, ">");
    const span = tokens.span(close);
    const third = tokens.source(close).search(/>[^>]*>[^>]*>$/);
    if (third < 0) continue;
    const after = tokens.next(close.last);
    return {
      kernel: kernelBefore(tokens, open.first),
      open,
      close,
      closeSpan: { start: span.start + third, end: span.end },
      configuration: itemsBetween(tokens, open.last, close.first),
      argumentsOpen: tokens.word(after) === "(" && tokens.partner(after) !== NONE ? after : NONE,
    };
  }
  return undefined;
}

function kernelBefore(tokens: Tokens, open: number): TokenRange | undefined {
  const last = tokens.previous(open);
  const floor = tokens.codeStart(open);
  const isPart = (token: number): boolean =>
    token >= floor && tokens.isName(token) && !NOT_A_KERNEL.has(tokens.word(token));
  let first = NONE;
  for (let at = last; at >= floor; ) {
    const word = tokens.word(at);
    if (word === "]") at = skipBack(tokens, at);
    else if (word[0] === ">") at = tokens.previous(templateOpen(tokens, at));
    else if (word === ")" && !isPart(skipBack(tokens, at))) return { first: tokens.partner(at), last };
    else if (word === ")") at = skipBack(tokens, at);
    else if (isPart(at)) {
      first = at;
      let joint = tokens.previous(at);
      if (tokens.word(joint) === "template") joint = tokens.previous(joint);
      if (!/^(?:::|\.|->|##)$/.test(tokens.word(joint))) break;
      at = tokens.previous(joint);
      if (tokens.word(joint) === "::" && !isPart(at) && tokens.word(at)[0] !== ">") return { first: joint, last };
    } else break;
  }
  return first === NONE ? undefined : { first, last };
}
