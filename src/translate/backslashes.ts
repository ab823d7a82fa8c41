// Keeps the backslashes of a macro in their column, where a changed line would have moved one.
import type { Tokens } from "../scan/tokens.js";
import { type Applied, type Edit, replace } from "../text/edits.js";
import { lineStartAt } from "../text/lines.js";
import { inputOffsetOf } from "../text/position-map.js";

const PADDED_BACKSLASH = /(?<![ \t]) +\\(?=\r?\n)/g;

/** The edits of the input that do so. */
export function alignBackslashes(tokens: Tokens, { text: output, map }: Applied<unknown>): Edit[] {
  const { text } = tokens;
  const edits: Edit[] = [];
  if (output === text || !/\\\r?\n/.test(text)) return edits;
  for (const { 0: padded, index } of output.matchAll(PADDED_BACKSLASH)) {
    const [start, padding] = [inputOffsetOf(map, index), padded.length - 1];
    const backslash = start + padding;
    if (!text.startsWith(padded, start)) continue;
    const column = backslash - lineStartAt(text, backslash);
    const shift = index + padding - lineStartAt(output, index) - column;
    // Spaces in a string are part of it.
    if (shift === 0 || tokens.end(tokens.at(start)) > start || !hasNeighbourIn(text, backslash, column)) continue;
    edits.push(replace({ start, end: backslash }, " ".repeat(Math.max(1, padding - shift))));
  }
  return edits;
}

function hasNeighbourIn(text: string, backslash: number, column: number): boolean {
  const lineStart = backslash - column;
  const starts = [lineStart > 0 ? lineStartAt(text, lineStart - 1) : -1, text.indexOf("\n", backslash) + 1];
  return starts.some(
    (start) =>
      start >= 0 && /^[^\n]*\\\r?\n/.exec(text.slice(start, start + column + 3))?.[0].lastIndexOf("\\") === column,
  );
}
