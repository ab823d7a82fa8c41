// The last lines of a run: what it did, and what is left.
import type { PortResult } from "../port/result.js";
import { countOf, findingsOf, plural, printable } from "./findings.js";

const SKIPPED_SHOWN = 3;

export function closingLines(result: PortResult, where: string): string[] {
  const { files, skipped } = result;
  const findings = findingsOf(result, false);
  const changed = files.filter(({ content }) => content).length;
  const lines = [`Translated ${changed} of ${plural(files.length, "file")} ${printable(where)}.`];
  if (skipped.length > 0) {
    const named = skipped.slice(0, SKIPPED_SHOWN).map(({ path, reason }) => `${printable(path)} (${reason})`);
    const more = skipped.length > SKIPPED_SHOWN ? ` and ${skipped.length - SKIPPED_SHOWN} more` : "";
    lines.push(`Left out ${named.join(", ")}${more}.`);
  }
  // Scripts search a log for the words of the severities, so these lines avoid them.
  const [toFix, toCheck] = [countOf(findings, "error"), countOf(findings, "warning")];
  const left = [toFix > 0 && `${plural(toFix, "place")} to fix`, toCheck > 0 && `${plural(toCheck, "place")} to check`];
  lines.push(
    findings.length === 0 ? "Nothing is left to do by hand." : `Left by hand: ${left.filter(Boolean).join(", ")}.`,
  );
  return lines;
}
