// PTX that macros put together is first written out at each use, and then translated like any other.

import type { AnalysedFile } from "../model/analysed-file.js";
import { expansionAt } from "../model/expansion.js";
import { findAsmStatements } from "../rules/ptx/asm-statement.js";
import { assemblingUses } from "../rules/ptx/assembling-macros.js";
import { coverOf } from "../text/comments.js";
import { type Edit, replace } from "../text/edits.js";
import { Lines } from "../text/lines.js";
import { composed, inputOffsetOf } from "../text/position-map.js";
import { LONGEST_SOURCE_LINE, type Translation } from "./translation.js";

/** One level of macros. A use inside another's arguments waits for the next. */
export function writingOut(file: AnalysedFile): Edit[] {
  const isKept = coverOf(file.branches.instructions.kept);
  const edits: Edit[] = [];
  for (const use of assemblingUses(file, findAsmStatements(file))) {
    const start = file.tokens.start(use);
    const expansion = start < (edits.at(-1)?.end ?? 0) || isKept(start) ? undefined : expansionAt(file, use);
    if (expansion) edits.push(replace(expansion.span, expansion.text));
  }
  return edits;
}

/** The result of both steps, with the places and sizes of the text that the first one was given. */
export function afterWritingOut(first: Translation, second: Translation, text: string): Translation {
  const [original, written] = [new Lines(text), new Lines(first.text)];
  const findings = second.findings.map((finding) => {
    const { line, column } = original.positionOf(inputOffsetOf(first.map, written.offsetOf(finding)));
    const sourceLine = original.textOf(line, LONGEST_SOURCE_LINE);
    return {
      ...finding,
      line,
      column,
      sourceLine,
      length: Math.max(1, Math.min(finding.length, sourceLine.length - column + 1)),
    };
  });
  const map = composed(first.map, second.map, second.text.length);
  const rewritten = map.inputStarts.filter((_, index) => !map.isCopied[index]);
  const { totalBytes, totalLines } = first.statistics;
  return {
    ...second,
    findings: [...new Map(findings.map((one) => [`${one.line} ${one.rule} ${one.message}`, one])).values()],
    map,
    statistics: {
      ...second.statistics,
      totalBytes,
      totalLines,
      replacedBytes: Math.min(totalBytes, second.statistics.replacedBytes),
      changedLines: new Set(rewritten.map((offset) => original.lineAt(offset))).size,
    },
  };
}
