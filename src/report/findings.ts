import type { PortResult } from "../port/result.js";
import type { Finding, Severity } from "../text/findings.js";
import { groupedBy } from "../text/lists.js";

export interface PlacedFinding extends Finding {
  path: string;
}

export interface ReportOptions {
  /** The version of hipify-ts. */
  version: string;
  /** Include notes beside the errors and warnings. */
  notes?: boolean;
}

/** The gravest first. */
export const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

export function findingsOf({ files }: PortResult, withNotes: boolean): PlacedFinding[] {
  return files.flatMap(({ shownPath, findings }) =>
    findings.filter(({ severity }) => withNotes || severity !== "note").map((one) => ({ path: shownPath, ...one })),
  );
}

export function countOf(findings: Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Control characters in a user's text would break a line in two, steer the terminal or turn the text around. */
export function printable(text: string): string {
  return text.replace(/[^\t\P{Cc}]|[\u2028-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, "0")}`;
  });
}

/** For the start of a line, where GitHub's runner would take `::` for a command. */
export function placeOf({ path, line, column }: PlacedFinding): string {
  return printable(`${/^\s*::/.test(path) ? "./" : ""}${path}:${line}:${column}`);
}

export function plainLine(finding: PlacedFinding): string {
  return `${placeOf(finding)}: ${finding.severity}: ${printable(finding.message)} [${finding.rule}]\n`;
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): [T, ...T[]][] {
  return [...groupedBy(items, keyOf).values()];
}
