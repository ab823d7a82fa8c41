// The report for scripts. schema/report.schema.json describes it.
import type { FileResult, PortResult } from "../port/result.js";
import { assess, referencesOf, stateOf } from "./assessment.js";
import { findingsOf, type ReportOptions } from "./findings.js";
import { jsonText } from "./json-text.js";

/** Goes up when a field is removed or changes its meaning, not when one is added. */
const SCHEMA_VERSION = 1;

/** Holds no times and no absolute paths of its own, so the same run gives the same bytes. */
export function jsonReport(result: PortResult, { version, notes = false }: ReportOptions): string {
  const { causes, ...summary } = assess(result);
  const report = {
    schemaVersion: SCHEMA_VERSION,
    tool: { name: "hipify-ts", version },
    summary,
    verification: result.verification,
    causes: causes.map(({ title, severity, library, rules, findings, files }) => ({
      title,
      severity,
      library,
      rules,
      places: findings.length,
      files,
    })),
    findings: findingsOf(result, notes).map(({ path, line, column, length, ...finding }) => {
      const { severity, rule, subject, message, advice, sourceLine } = finding;
      return { path, line, column, endColumn: column + length, severity, rule, subject, message, advice, sourceLine };
    }),
    files: result.files.map(fileEntry),
    actions: result.actions.map(({ verb, path }) => ({ verb, path })),
    skipped: result.skipped.map(({ path, reason }) => ({ path, reason })),
    conflicts: result.conflicts,
    failures: result.failures,
    remarks: result.remarks,
  };
  return `${jsonText(report)}\n`;
}

function fileEntry(file: FileResult): object {
  const { uses, changedLines, totalLines } = file.statistics;
  return {
    path: file.shownPath,
    kind: file.kind,
    state: stateOf(file),
    changed: file.content !== undefined,
    changedLines,
    totalLines,
    references: referencesOf(uses),
    support: file.support,
  };
}
