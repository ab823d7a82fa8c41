/** @import { PageFile, PageFinding } from "../src/report/html/page-types.js" */

/** @typedef {{ search: string, states: string[], cause: string, notes: boolean }} Filter */
/** @typedef {{ file: PageFile, findings: PageFinding[] }} Match A file that passes, with its findings that do. */

/** @param {PageFile[]} files @param {Filter} filter @returns {Match[]} */
export function applyFilter(files, { search, states, cause, notes }) {
  const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const hasTerms = (text) => {
    const lower = text.toLowerCase();
    return terms.every((term) => lower.includes(term));
  };
  /** @param {PageFinding} finding */
  const textOf = ({ rule, message }) => `${rule} ${message}`;
  return files.flatMap((file) => {
    if (states.length > 0 && !states.includes(file.state)) return [];
    const findings = file.findings.filter((one) =>
      cause ? String(one.cause) === cause : notes || one.severity !== "note",
    );
    if (findings.length === 0 && (cause || file.state === "unchanged")) return [];
    if (terms.length === 0) return [{ file, findings }];
    // A search that names some findings narrows the file to those.
    const named = findings.filter((one) => hasTerms(`${file.path} ${textOf(one)}`));
    if (named.length > 0) return [{ file, findings: named }];
    return hasTerms(`${file.path} ${file.words} ${findings.map(textOf).join(" ")}`) ? [{ file, findings }] : [];
  });
}
