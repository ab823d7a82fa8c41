// Argument lists and template brackets, read from tokens so that they also work in macro bodies and broken code.
import type { TokenRange } from "./directives.js";
import { NONE, TokenKind, type Tokens } from "./tokens.js";

export interface Call {
  /** The last token of the function's name. */
  name: number;
  open: number;
  close: number;
  args: TokenRange[];
}

const ENDS_TEMPLATE_ARGUMENTS = new Set([";", "&&", "||", "?", "=", "<<<"]);
const LONGEST_TEMPLATE_ARGUMENTS = 400;

export function isOpener(word: string): boolean {
  return word === "(" || word === "[" || word === "{";
}

export function isCloser(word: string): boolean {
  return word === ")" || word === "]" || word === "}";
}

/** The token after this one, or after the whole bracket that it opens. */
export function skip(tokens: Tokens, token: number): number {
  return tokens.next(isOpener(tokens.word(token)) ? tokens.partner(token) : token);
}

/** The token before this one, or before the whole bracket that it closes. */
export function skipBack(tokens: Tokens, token: number): number {
  return tokens.previous(isCloser(tokens.word(token)) ? tokens.partner(token) : token);
}

function anglesClosedBy(word: string): number {
  return word === ">" || word === ">>" || word === ">>>" ? word.length : 0;
}

/** The token that closes the template arguments opened at `open`, or NONE where that `<` is a comparison. */
export function templateClose(tokens: Tokens, open: number): number {
  if (tokens.word(open) !== "<") return NONE;
  let depth = 0;
  for (let at = open, steps = 0; at !== NONE && steps < LONGEST_TEMPLATE_ARGUMENTS; at = skip(tokens, at), steps++) {
    const word = tokens.word(at);
    const givesDefault = word === "=" && tokens.wordBefore(open) === "template";
    if (isCloser(word) || (ENDS_TEMPLATE_ARGUMENTS.has(word) && !givesDefault)) break;
    depth += word === "<" ? 1 : -anglesClosedBy(word);
    if (depth <= 0) return at;
  }
  return NONE;
}

/** The `<` that the template arguments ending at `close` start with. */
export function templateOpen(tokens: Tokens, close: number): number {
  if (!anglesClosedBy(tokens.word(close))) return NONE;
  let depth = 0;
  for (
    let at = close, steps = 0;
    at !== NONE && steps < LONGEST_TEMPLATE_ARGUMENTS;
    at = skipBack(tokens, at), steps++
  ) {
    const word = tokens.word(at);
    if (isOpener(word) || word === ";") break;
    depth += word === "<" ? -1 : anglesClosedBy(word);
    if (depth <= 0) return at;
  }
  return NONE;
}

/** The comma-separated items between two tokens. */
export function itemsBetween(tokens: Tokens, open: number, close: number): TokenRange[] {
  const items: TokenRange[] = [];
  let first = tokens.next(open);
  for (let at = first; at !== NONE && at < close; at = skip(tokens, at)) {
    if (tokens.word(at) === ",") {
      items.push({ first, last: tokens.previous(at) });
      first = tokens.next(at);
    } else if (tokens.word(at) === "<" && tokens.isName(tokens.previous(at))) {
      const end = templateClose(tokens, at);
      // In `a < b, c > 0` a number follows, which never happens after template arguments.
      if (end !== NONE && end < close && tokens.kind(tokens.next(end)) !== TokenKind.Number) at = end;
    }
  }
  if (first !== NONE && first < close) items.push({ first, last: tokens.previous(close) });
  return items;
}

/** The items inside the bracket that `open` opens. */
export function itemsIn(tokens: Tokens, open: number): TokenRange[] {
  return itemsBetween(tokens, open, tokens.partner(open));
}

/** The call of the name at this token, template arguments allowed. */
export function callAt(tokens: Tokens, name: number): Call | undefined {
  let open = tokens.next(name);
  if (tokens.word(open) === "<") open = tokens.next(templateClose(tokens, open));
  const close = tokens.partner(open);
  if (tokens.word(open) !== "(" || close === NONE) return undefined;
  return { name, open, close, args: itemsBetween(tokens, open, close) };
}

/** The call that has this token directly inside its parentheses, and which argument holds it. */
export function callAround(tokens: Tokens, token: number): { call: Call; position: number } | undefined {
  const before = tokens.previous(tokens.enclosing(token));
  const name = tokens.isName(before) ? before : tokens.previous(templateOpen(tokens, before));
  const call = tokens.isName(name) ? callAt(tokens, name) : undefined;
  const position = call?.args.findIndex((arg) => arg.first <= token && token <= arg.last) ?? NONE;
  return call && position >= 0 ? { call, position } : undefined;
}

/** Whether a cast or a prefix operator in front of this expression applies to all of it. */
export function isPrimary(tokens: Tokens, { first, last }: TokenRange): boolean {
  let at = first;
  while (tokens.word(at) === "&" || tokens.word(at) === "*") at = tokens.next(at);
  for (; at !== NONE && at <= last; at = skip(tokens, at)) {
    const word = tokens.word(at);
    if (word === "<" && templateClose(tokens, at) === last) return true;
    if (tokens.kind(at) === TokenKind.Punctuation && !isOpener(word) && !/^(?:\.|->|::)$/.test(word)) return false;
  }
  return true;
}
