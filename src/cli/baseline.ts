// The findings that a project has accepted, so that only new ones fail a run.

import { readValid } from "../config/read-json.js";
import { inspect, realPath } from "../files/paths.js";
import { planSingleFile } from "../files/single-file.js";
import type { FileResult, PortResult } from "../port/result.js";
import { plural } from "../report/findings.js";
import type { Finding } from "../text/findings.js";
import { groupedBy } from "../text/lists.js";

interface Entry {
  path: string;
  rule: string;
  subject: string;
  /** The source line without its spacing. Line numbers are left out, since they move. */
  code: string;
}

const VERSION = 1;

function entryOf({ path }: FileResult, { rule, subject, sourceLine }: Finding): Entry {
  return { path, rule, subject, code: sourceLine.replace(/\s+/g, "") };
}

const keyOf = ({ path, rule, subject, code }: Entry): string => JSON.stringify([path, rule, subject, code]);

const counts = ({ severity }: Finding): boolean => severity !== "note";

export function readBaseline(file: string): Entry[] | undefined {
  return inspect(realPath(file)) ? readValid<{ findings: Entry[] }>(file, "baseline").findings : undefined;
}

/** Returns the failures to write it. */
export function writeBaseline(file: string, result: PortResult): string[] {
  const findings = result.files.flatMap((one) => one.findings.filter(counts).map((finding) => entryOf(one, finding)));
  result.remarks.push(`${plural(findings.length, "finding")} recorded in ${file}; from now on only new ones count`);
  return planSingleFile(file, Buffer.from(`${JSON.stringify({ version: VERSION, findings }, null, 1)}\n`)).write();
}

/** The result with only the findings that are new. An entry excuses one finding, so a copy of a line is new. */
export function withoutBaseline(result: PortResult, entries: Entry[]): PortResult {
  const left = groupedBy(entries, keyOf);
  const isNew = (file: FileResult, finding: Finding): boolean =>
    !counts(finding) || !left.get(keyOf(entryOf(file, finding)))?.pop();
  return {
    ...result,
    files: result.files.map((file) => ({ ...file, findings: file.findings.filter((one) => isNew(file, one)) })),
  };
}
