// Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request.
import { normalize, sep } from "node:path";
import type { PortResult } from "../port/result.js";
import { findingsOf, type PlacedFinding, printable } from "./findings.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;

export function githubAnnotations(result: PortResult, { notes = false }: { notes?: boolean } = {}): string {
  // GitHub shows only a step's first few annotations of each kind, so the failures go in front.
  const failures = result.failures.map((failure) => `::error title=hipify-ts::${data(failure)}\n`);
  return [...failures, ...findingsOf(result, notes).map(annotation)].join("");
}

function annotation({ path, line, column, length, severity, rule, message, advice }: PlacedFinding): string {
  const file = property(normalize(path).replaceAll(sep, "/"));
  const place = `file=${file},line=${line},col=${column},endColumn=${column + length - 1}`;
  return `::${COMMANDS[severity]} ${place},title=${property(`hipify-ts ${rule}`)}::${data(message)}%0A${data(advice)}\n`;
}

function data(text: string): string {
  return printable(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function property(text: string): string {
  return data(text).replace(/[:,]/g, encodeURIComponent);
}
