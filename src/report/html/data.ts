import { library } from "../../libraries.js";
import type { FileResult } from "../../port/result.js";
import { RULES } from "../../translate/catalogue.js";
import { stateOf } from "../assessment.js";
import type { Cause } from "../causes.js";
import { groupBy } from "../findings.js";
import { lineChanges, splitLines } from "../line-changes.js";
import type { PageData, PageFile, PageSource } from "./page-types.js";

/** Only the files that change, have a finding or hold CUDA. Paths start from the project's root, so a page can be passed on. */
export function pageData(files: FileResult[], causes: Cause[]): PageData {
  const causeOf = new Map(causes.flatMap(({ findings }, index) => findings.map((finding) => [finding, index])));
  const findings = files.flatMap((file) => file.findings);
  const adviceIndex = new Map([...new Set(findings.map(({ advice }) => advice))].map((text, index) => [text, index]));
  const pageFile = (file: FileResult): PageFile => ({
    path: file.path,
    kind: file.kind,
    state: stateOf(file),
    changedLines: file.statistics.changedLines,
    libraries: Object.fromEntries(
      groupBy(file.statistics.uses, ({ library }) => library ?? "").map((uses) => [
        uses[0].library ?? "",
        uses.map(({ name }) => name),
      ]),
    ),
    findings: file.findings.map((finding) => {
      const { line, column, length, severity, rule, message, subject } = finding;
      const advice = adviceIndex.get(finding.advice) as number;
      return { line, column, length, severity, rule, message, subject, advice, cause: causeOf.get(finding) };
    }),
    source: file.texts && packed(file.texts),
  });
  return {
    files: files.filter((file) => file.content || file.texts || file.findings.length > 0).map(pageFile),
    advice: [...adviceIndex.keys()],
    rules: Object.fromEntries(
      findings.map(({ rule }) => [
        rule,
        { problem: RULES.get(rule)?.problem ?? "", advice: RULES.get(rule)?.advice ?? "" },
      ]),
    ),
  };
}

function packed({ before, after }: { before: string; after: string }): string {
  const source: PageSource = { before, changes: lineChanges(splitLines(before), splitLines(after)) };
  return library("node:zlib").deflateSync(JSON.stringify(source)).toString("base64");
}
