// A thousand findings are usually a dozen decisions. This finds the dozen.

import type { FileResult } from "../port/result.js";
import type { Finding, Severity } from "../text/findings.js";
import { RULES } from "../translate/catalogue.js";
import { compilerError } from "../translate/compiler-rules.js";
import { groupBy, SEVERITIES } from "./findings.js";

export interface Cause {
  title: string;
  severity: Severity;
  /** The library whose names and headers have no counterpart, where that is the cause. */
  library?: string;
  files: number;
  findings: Finding[];
  /** The distinct values among the findings, the most frequent first. An example is a name, or else a message. */
  rules: string[];
  examples: string[];
  advice: string[];
}

interface Instance {
  path: string;
  finding: Finding;
  missing?: { name: string; library: string };
}

/** The errors, then the warnings, each ranked by the number of places. */
export function causesOf(files: FileResult[]): Cause[] {
  const keyOf = ({ finding, missing }: Instance): string =>
    `${finding.severity} ${missing?.library ?? finding.rule} ${finding.rule === compilerError.id ? finding.message : ""}`;
  const rank = ({ severity }: Cause): number => SEVERITIES.indexOf(severity);
  return groupBy(files.flatMap(instancesIn), keyOf)
    .map(causeOf)
    .sort((a, b) => rank(a) - rank(b) || b.findings.length - a.findings.length || b.files - a.files);
}

/** A finding about a name that stays untranslated has that name as its subject, and the statistics know its library. */
function instancesIn({ path, findings, statistics }: FileResult): Instance[] {
  const libraries = new Map(statistics.uses.filter((use) => !use.converted).map((use) => [use.name, use.library]));
  return findings
    .filter(({ severity }) => severity !== "note")
    .map((finding) => {
      const name = finding.subject;
      const library = libraries.get(name);
      return { path, finding, missing: library ? { name, library } : undefined };
    });
}

function causeOf(instances: [Instance, ...Instance[]]): Cause {
  const [{ finding, missing }] = instances;
  const findings = instances.map((one) => one.finding);
  const examples = byFrequency(instances.map((one) => one.missing?.name ?? one.finding.message));
  return {
    title: missing
      ? `${missing.library}: ${examples.length === 1 ? "a name" : "names"} with no HIP counterpart`
      : titleOf(finding.rule, examples),
    severity: finding.severity,
    library: missing?.library,
    files: new Set(instances.map(({ path }) => path)).size,
    findings,
    rules: byFrequency(findings.map(({ rule }) => rule)),
    examples,
    advice: byFrequency(findings.map(({ advice }) => advice)),
  };
}

/** The summary of a rule that only reports names the cause. That of a rule that also repairs does not. */
function titleOf(rule: string, messages: string[]): string {
  const reported = /^Reports (.)(.*)/.exec(RULES.get(rule)?.summary ?? "");
  return reported ? `${reported[1]?.toUpperCase()}${reported[2]}` : (messages[0] as string);
}

function byFrequency(values: string[]): string[] {
  return groupBy(values, (value) => value)
    .sort((a, b) => b.length - a.length)
    .map(([value]) => value);
}
