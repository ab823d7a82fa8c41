// How hard a port is. The summary, the page and the JSON report all show this one judgement.
import { compareReleases, OLDEST_ROCM } from "../mappings/releases.js";
import type { FileResult, PortResult } from "../port/result.js";
import type { Severity } from "../text/findings.js";
import { type CountedUse, countUses } from "../translate/translation.js";
import { type Cause, causesOf } from "./causes.js";
import { countOf, formatCount, groupBy, plural } from "./findings.js";
import { sumOf } from "./statistics.js";

/** `fix`: it has an error. `check`: a warning. `automatic`: it changed, and has neither. */
export type FileState = "fix" | "check" | "automatic" | "unchanged";

export interface References {
  translated: number;
  untranslated: number;
}

export interface LibraryUse extends References {
  name: string;
}

export interface Assessment {
  files: Record<FileState, number>;
  changedLines: number;
  totalLines: number;
  references: References;
  findings: Record<Severity, number>;
  /** The most used first. */
  libraries: LibraryUse[];
  /** The oldest release that has every target, and the CUDA names that rule out the one before it. */
  rocm: { release: string; neededBy: string[] };
  causes: Cause[];
}

export function stateOf({ findings, content }: FileResult): FileState {
  if (countOf(findings, "error") > 0) return "fix";
  if (countOf(findings, "warning") > 0) return "check";
  return content ? "automatic" : "unchanged";
}

export function assess({ files }: PortResult): Assessment {
  const uses = countUses(files.flatMap(({ statistics }) => statistics.uses));
  const states = { fix: 0, check: 0, automatic: 0, unchanged: 0 };
  const findings = { error: 0, warning: 0, note: 0 };
  for (const file of files) {
    states[stateOf(file)]++;
    for (const { severity } of file.findings) findings[severity]++;
  }
  return {
    files: states,
    changedLines: files.reduce((sum, { statistics }) => sum + statistics.changedLines, 0),
    totalLines: files.reduce((sum, { statistics }) => sum + statistics.totalLines, 0),
    references: referencesOf(uses),
    findings,
    libraries: librariesOf(uses),
    rocm: rocmFor(uses),
    causes: causesOf(files),
  };
}

export function referencesOf(uses: CountedUse[]): References {
  const translated = sumOf(uses.filter(({ converted }) => converted));
  return { translated, untranslated: sumOf(uses) - translated };
}

export function totalOf({ translated, untranslated }: References): number {
  return translated + untranslated;
}

/** Rounded down, so that 100% means all. */
export function shareOf(references: References): string {
  return `${references.untranslated === 0 ? 100 : Math.floor((1000 * references.translated) / totalOf(references)) / 10}%`;
}

/** The files that a port touches or reports on. */
export function cudaFileCount({ files }: Assessment): number {
  return files.fix + files.check + files.automatic;
}

/** The answer in one sentence. */
export function verdictOf(
  assessment: Assessment,
  { failures: { length: failures }, verification }: PortResult,
): string {
  const { files, findings } = assessment;
  const verdict = (): string => {
    const among = (count: number): string =>
      `in ${formatCount(count)} of ${plural(cudaFileCount(assessment), "file")} with CUDA`;
    if (findings.error > 0)
      return `This port needs a person: ${plural(findings.error, "place")} to fix, ${among(files.fix)}`;
    if (findings.warning > 0) {
      return `This port is automatic, with ${plural(findings.warning, "place")} to check ${among(files.check)}`;
    }
    if (verification && !verification.passed) return "This port does not build";
    if (files.automatic === 0) return "There is nothing to translate";
    return verification?.build !== undefined || verification?.sources
      ? "This port is automatic: it compiles, and nothing is left to do by hand"
      : "Nothing was found to do by hand without a compiler (see --verify)";
  };
  return failures > 0 ? `${verdict()}, not counting ${plural(failures, "file")} that failed.` : `${verdict()}.`;
}

function librariesOf(uses: CountedUse[]): LibraryUse[] {
  return groupBy(uses, ({ library }) => library ?? "")
    .flatMap((group) => (group[0].library ? [{ name: group[0].library, ...referencesOf(group) }] : []))
    .sort((a, b) => totalOf(b) - totalOf(a));
}

function rocmFor(uses: CountedUse[]): Assessment["rocm"] {
  const newer = uses.flatMap(({ name, since, converted }) =>
    converted && since && compareReleases(since, OLDEST_ROCM) > 0 ? [{ name, since }] : [],
  );
  const release = newer.reduce((last, { since }) => (compareReleases(since, last) > 0 ? since : last), OLDEST_ROCM);
  return { release, neededBy: newer.filter(({ since }) => since === release).map(({ name }) => name) };
}
