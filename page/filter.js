/** @import { PageFile, PageFinding } from "../src/report/html/page-types.js" */
import { searchTextOf } from "./sources.js";

/** @typedef {{ search: string, states: string[], cause: string, notes: boolean }} Filter */
/**
 * @typedef {object} Match A file that passes.
 * @property {PageFile} file
 * @property {PageFinding[]} findings Those of its findings that pass.
 * @property {string[]} terms What to mark in its code, in lower case.
 */

const LIBRARY = /^library:(.*)/i;

/** @param {PageFile[]} files @param {Filter} filter @returns {Match[]} */
export function applyFilter(files, { search, states, cause, notes }) {
  const library = LIBRARY.exec(search)?.[1]?.trim().toLowerCase();
  const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
  return files.flatMap((file) => {
    if (states.length > 0 && !states.includes(file.state)) return [];
    const findings = file.findings.filter((one) =>
      cause ? String(one.cause) === cause : notes || one.severity !== "note",
    );
    if (findings.length === 0 && (cause || (file.state === "unchanged" && terms.length === 0))) return [];
    if (terms.length === 0) return [{ file, findings, terms }];
    return library === undefined ? withTerms(file, findings, terms) : withLibrary(file, findings, library);
  });
}

/** @param {PageFile} file @param {PageFinding[]} findings @param {string[]} terms @returns {Match[]} */
function withTerms(file, findings, terms) {
  /** @param {PageFinding} finding */
  const textOf = ({ rule, message }) => `${file.path} ${rule} ${message}`.toLowerCase();
  // A search that names some findings narrows the file to those.
  const named = findings.filter((one) => terms.every((term) => textOf(one).includes(term)));
  if (named.length > 0) return [{ file, findings: named, terms }];
  const texts = [file.path.toLowerCase(), searchTextOf(file), ...findings.map(textOf)];
  return terms.every((term) => texts.some((text) => text.includes(term))) ? [{ file, findings, terms }] : [];
}

/** @param {PageFile} file @param {PageFinding[]} findings @param {string} library @returns {Match[]} */
function withLibrary(file, findings, library) {
  const names = Object.entries(file.libraries).find(([name]) => name.toLowerCase() === library)?.[1];
  if (!names) return [];
  return [
    {
      file,
      findings: findings.filter(({ subject }) => names.includes(subject)),
      terms: names.map((name) => name.toLowerCase()),
    },
  ];
}
