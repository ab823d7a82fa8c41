// The stretches of a file that can stand twice, once for each vendor.

import { NONE } from "../scan/brackets.js";
import type { Branch, Chain, Directive, TokenRange } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import type { Span } from "../text/edits.js";
import { lineStartAt } from "../text/lines.js";

/** The whole lines around a span, widened until an `#ifdef` may open in front of them and close behind. */
export function regionAround(tokens: Tokens, span: Span): Span {
  const { text } = tokens;
  let { start, end } = span;
  for (let length = -1; length !== end - start; ) {
    length = end - start;
    start = lineStartAt(text, start);
    if (end === start || text[end - 1] !== "\n") end = text.indexOf("\n", end) + 1 || text.length;
    const range = { first: tokens.at(start - 1) + 1, last: tokens.at(end - 1) };
    for (const part of partsTouching(tokens, range, { start, end })) {
      start = Math.min(start, part.start);
      end = Math.max(end, part.end);
    }
  }
  return { start, end };
}

/** What must not be cut: directives, chains of them, a macro's arguments, and comments or literals of several lines. */
function partsTouching(tokens: Tokens, range: TokenRange, { start, end }: Span): Span[] {
  const parts = [...unbrokenAt(tokens, start), ...unbrokenAt(tokens, end)];
  for (const token of range.first <= range.last ? [range.first, range.last] : []) {
    const directive = tokens.directiveOf(token);
    const open = tokens.enclosing(token);
    if (directive) parts.push(directive);
    else if (tokens.word(open) === "(" && /^[A-Za-z_]/.test(tokens.wordBefore(open)) && tokens.partner(open) !== NONE)
      parts.push(tokens.span({ first: tokens.previous(open), last: tokens.partner(open) }));
  }
  if (tokens.word(range.last) === "(" && tokens.partner(range.last) !== NONE)
    parts.push(tokens.span(tokens.partner(range.last)));
  for (const directive of tokens.directivesWithin(range)) {
    const chain = directive.name === "endif" ? chainClosedBy(tokens, directive) : directive.opens?.chain;
    if (chain)
      parts.push({ start: (chain.branches[0] as Branch).opener.start, end: chain.closer?.end ?? tokens.text.length });
  }
  return parts;
}

function chainClosedBy(tokens: Tokens, closer: Directive): Chain | undefined {
  return tokens.chains.find((chain) => chain.closer === closer);
}

/** The token, comment or continued line that runs across the start of a line. */
function unbrokenAt(tokens: Tokens, offset: number): Span[] {
  const { text } = tokens;
  if (offset === 0 || offset >= text.length) return [];
  if (/\\\r?\n$/.test(text.slice(Math.max(0, offset - 3), offset))) return [{ start: offset - 1, end: offset + 1 }];
  const before = tokens.at(offset - 1);
  if (before >= 0 && tokens.end(before) > offset) return [tokens.span(before)];
  const from = before < 0 ? 0 : tokens.end(before);
  const gap = text.slice(from, before + 1 < tokens.count ? tokens.start(before + 1) : text.length);
  return [...gap.matchAll(/\/\/.*|\/\*[\s\S]*?\*\//g)]
    .map(({ 0: comment, index }) => ({ start: from + index, end: from + index + comment.length }))
    .filter(({ start, end }) => start < offset && offset < end);
}

/** Sorted, with those that touch joined. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
