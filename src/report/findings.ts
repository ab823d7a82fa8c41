import type { PortResult } from "../port/result.js";
import type { Finding, Severity } from "../text/findings.js";

export interface PlacedFinding extends Finding {
  path: string;
}

export function findingsOf({ files }: PortResult, withNotes: boolean): PlacedFinding[] {
  return files.flatMap(({ shownPath, findings }) =>
    findings.filter(({ severity }) => withNotes || severity !== "note").map((one) => ({ path: shownPath, ...one })),
  );
}

export function countOf(findings: Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Control characters in a user's text would break a line in two, or steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\t\P{Cc}]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function plainLine({ path, line, column, severity, message, rule }: PlacedFinding): string {
  return `${printable(`${path}:${line}:${column}: ${severity}: ${message} [${rule}]`)}\n`;
}
