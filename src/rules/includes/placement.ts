// Where added lines go, and how lines are added and removed.

import { isIncludeGuard } from "../../facts/declarations.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Branch, Directive } from "../../scan/directives.js";
import type { Tokens } from "../../scan/tokens.js";
import { type Edit, insert, remove } from "../../text/edits.js";
import { lineEndAt } from "../../text/lines.js";

/** Orders the lines that are added at one place. They come before any other insertion there. */
export enum LineOrder {
  Runtime = -4,
  Library,
  Support,
  Blank,
}

const COMMENT_OR_BLANK_LINE = /\/\*[\s\S]*?\*\/|\/\/(?:\\\r?\n|[^\n])*|\n[ \t\r]*(?=\n)/g;

/** The first token of a file or branch that is not its include guard or `#pragma once`. */
export function firstTokenOf(tokens: Tokens, branch?: Branch): number {
  let first = branch?.first ?? 0;
  if (branch && isIncludeGuard(tokens, branch)) first = (tokens.directiveOf(first)?.last ?? first) + 1;
  for (let directive = tokens.directiveOf(first); directive; directive = tokens.directiveOf(first)) {
    if (directive.opens && !branch && isIncludeGuard(tokens, directive.opens))
      return firstTokenOf(tokens, directive.opens);
    if (directive.name !== "pragma" || tokens.word(directive.last) !== "once") break;
    first = directive.last + 1;
  }
  return first;
}

/** Adds lines in front of a token that starts a file or follows a directive. A comment on that token stays with it. */
export function linesBefore({ tokens, text }: AnalysedFile, token: number, lines: string[], order: LineOrder): Edit[] {
  const directive = tokens.directiveOf(token);
  const from = tokens.directiveOf(token - 1)?.end ?? 0;
  let offset = from;
  if (directive && (directive.start === 0 || text[directive.start - 1] === "\n")) offset = directive.start;
  else {
    const gap = `\n${text.slice(from, token < tokens.count ? tokens.start(token) : text.length)}`;
    for (const match of gap.matchAll(COMMENT_OR_BLANK_LINE)) {
      if (match[0].startsWith("\n")) offset = from + match.index + match[0].length;
    }
  }
  const blank = directive ? [] : [insert(offset, lineEndAt(text, offset), LineOrder.Blank)];
  return [linesAt(text, offset, lines, order), ...blank];
}

export function linesAt(text: string, offset: number, lines: string[], order: LineOrder): Edit {
  const lineEnd = lineEndAt(text, Math.max(0, offset - 1));
  const lead = offset > 0 && text[offset - 1] !== "\n" ? lineEnd : "";
  return insert(offset, lead + lines.map((line) => line + lineEnd).join(""), order);
}

/** A comment on the line stays. */
export function removeDirective(tokens: Tokens, directive: Directive): Edit {
  const { start, end } = tokens.span(directive);
  const rest = tokens.text.slice(end, directive.end);
  const startsLine = directive.start === 0 || tokens.text[directive.start - 1] === "\n";
  if (rest.trim() === "" && startsLine) return remove(directive);
  return remove({ start, end: end + (/^[ \t]*/.exec(rest)?.[0].length ?? 0) });
}
