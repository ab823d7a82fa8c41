// Turns what the rules drafted into the one result that every report is a view of.

import type { FileLayer } from "../keep/file-layer.js";
import { coverOf, type Instructions, instructionsIn, silencerOf } from "../text/comments.js";
import type { Draft, RuleChange, RuleReport, Use } from "../text/draft.js";
import type { Applied, Span } from "../text/edits.js";
import { applyChanges, type Edit } from "../text/edits.js";
import type { Finding, RuleInfo } from "../text/findings.js";
import { Lines } from "../text/lines.js";
import { joined } from "../text/lists.js";
import type { PositionMap } from "../text/position-map.js";
import type { TranslateOptions } from "./options.js";
import type { GeneratedFile } from "./support-files.js";

export interface CountedUse extends Use {
  count: number;
}

export interface Statistics {
  uses: CountedUse[];
  replacedBytes: number;
  totalBytes: number;
  changedLines: number;
  totalLines: number;
}

export interface Translation {
  text: string;
  findings: Finding[];
  statistics: Statistics;
  /** The files of `hipify_support/` that the text needs. */
  support: string[];
  /** From offsets in `text` to offsets in the input: see `inputOffsetOf`. */
  map: PositionMap;
  /** What the generated headers must hold for it, where it keeps CUDA's names. */
  layer?: FileLayer;
  /** The files beside a Fortran source that hold its device code. */
  companions?: GeneratedFile[];
  /** The project files that it includes. */
  includes: string[];
}

export const editConflict: RuleInfo = {
  id: "edit-conflict",
  severity: "error",
  summary: "Reports a change that was left out because it overlaps another",
  problem: "The place is only partly translated.",
  advice: "Finish it by hand, and please report it: two rules should not meet.",
};

export const LONGEST_SOURCE_LINE = 400;

export function finish(
  text: string,
  draft: Draft,
  options: TranslateOptions,
  { kept, silenced }: Instructions = instructionsIn(text),
  tidy?: (applied: Applied<RuleChange>) => Edit[],
): Translation {
  const [keeps, silences] = [coverOf(kept), silencerOf(silenced)];
  const changes = changesOutside(kept, text, draft.changes);
  let applied = applyChanges(text, changes);
  const tidying = tidy?.(applied).map((edit) => ({ rule: editConflict, edits: [edit] })) ?? [];
  if (tidying.length > 0) applied = { ...applyChanges(text, [...changes, ...tidying]), conflicts: applied.conflicts };
  reportConflicts(applied.conflicts, draft);
  const lines = new Lines(text);
  const { replacedBytes, changedLines } = measure(text, applied.edits, lines);
  const reports = draft.reports.filter(({ rule, span }) => !keeps(span.start) && !silences(rule.id, span.start));
  return {
    text: applied.text,
    findings: toFindings(reports, lines, options),
    statistics: {
      uses: countUses(draft.uses),
      replacedBytes,
      changedLines,
      totalBytes: Buffer.byteLength(text),
      totalLines: lines.newlines,
    },
    support: [],
    map: applied.map,
    includes: [],
  };
}

export function changesOutside(kept: Span[], text: string, changes: RuleChange[]): RuleChange[] {
  if (kept.length === 0) return changes;
  const keeps = coverOf(kept);
  const keepsAll = kept.some(({ start, end }) => end - start === text.length);
  const isKept = ({ start, end, order = 0 }: Edit): boolean =>
    // Lines may be added in front of what is kept, unless that is the whole file.
    start === end && order < 0 ? keepsAll : keeps(start) || (end > start && keeps(end - 1));
  return changes.filter(({ edits }) => !edits.some(isKept));
}

export function reportConflicts(conflicts: RuleChange[], draft: Draft): void {
  for (const { rule, edits } of conflicts)
    draft.report(editConflict, edits[0] as Edit, `the change of the rule ${rule.id} overlaps another and was left out`);
}

function toFindings(reports: RuleReport[], lines: Lines, options: TranslateOptions): Finding[] {
  const findings = new Map<string, Finding>();
  for (const details of reports.sort((a, b) => a.span.start - b.span.start)) {
    const { rule, span, message } = details;
    const severity = options.rules[rule.id] ?? details.severity ?? rule.severity;
    const { line, column } = lines.positionOf(span.start);
    const key = `${line} ${rule.id} ${message}`;
    if (severity === "off" || findings.has(key)) continue;
    const sourceLine = detach(lines.textOf(line, LONGEST_SOURCE_LINE));
    const length = Math.max(1, Math.min(span.end - span.start, sourceLine.length - column + 1));
    const advice = details.advice ?? rule.advice;
    const subject =
      details.subject === undefined ? sourceLine.slice(column - 1, column - 1 + length) : detach(details.subject);
    findings.set(key, {
      line,
      column,
      rule: rule.id,
      severity,
      message: detach(message),
      advice,
      subject,
      sourceLine,
      length,
    });
  }
  return [...findings.values()];
}

/** A slice of a file would keep the whole file in memory. Slicing a joined string copies it first. */
function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}

export function countUses(uses: Iterable<Use | CountedUse>): CountedUse[] {
  const tallies = [new Map<string, CountedUse>(), new Map<string, CountedUse>()];
  for (const use of uses) {
    const tally = tallies[Number(use.converted)] as Map<string, CountedUse>;
    const count = "count" in use ? use.count : 1;
    const known = tally.get(use.name);
    if (known) known.count += count;
    else {
      const { name, category, api, converted, target, library, since } = use;
      tally.set(name, {
        name,
        category,
        api,
        converted,
        target,
        library,
        since,
        count,
      });
    }
  }
  return joined(tallies.map((tally) => [...tally.values()])).sort((a, b) =>
    a.name < b.name ? -1 : Number(a.name !== b.name),
  );
}

function measure(text: string, edits: Edit[], lines: Lines): Pick<Statistics, "replacedBytes" | "changedLines"> {
  const replaced: string[] = [];
  const touched = new Uint8Array(lines.newlines + 2);
  let changedLines = 0;
  let measuredTo = 0;
  for (const { start, end } of edits) {
    if (end > measuredTo) replaced.push(text.slice(Math.max(start, measuredTo), end));
    measuredTo = Math.max(measuredTo, end);
    const last = lines.lineAt(Math.max(start, end - 1));
    for (let line = lines.lineAt(start); line <= last; line++) {
      if (!touched[line]) changedLines++;
      touched[line] = 1;
    }
  }
  return { replacedBytes: Buffer.byteLength(replaced.join("")), changedLines };
}
