// The files that --report and --o-stats name. With the name forgotten, `--report *.cu` names a source.
import { basename, join } from "node:path";
import { attempt } from "../files/failures.js";
import { CONFIG_FILE } from "../files/own-files.js";
import { inspect, realPath } from "../files/paths.js";
import { planSingleFile } from "../files/single-file.js";
import { readFileSync } from "../files/system.js";
import type { PortResult } from "../port/result.js";
import { findingsOf, plainLine } from "../report/findings.js";
import { githubAnnotations } from "../report/github.js";
import { htmlReport } from "../report/html/index.js";
import { jsonReport } from "../report/json.js";
import { sarifReport } from "../report/sarif.js";
import { statisticsCsv } from "../report/statistics.js";
import { UserError } from "../text/user-error.js";
import { kindOf } from "../translate/translator.js";
import { type Arguments, type Format, version } from "./arguments.js";

const REPORT_NAME = /\.(?:html?|json|sarif|csv|txt|log|out|stats?)$/i;
/** A finding as text or as an annotation, a JSON report, or statistics. */
const REPORT_TEXT = /^(?:.*:\d+:\d+: (?:error|warning|note): |::(?:error|warning|notice) )|"hipify-ts"|CONVERTED refs/;

export function render(format: Format | "html", result: PortResult, notes: boolean): string {
  if (format === "html") return htmlReport(result, { version: version() });
  if (format === "json") return jsonReport(result, { version: version(), notes });
  if (format === "sarif") return sarifReport(result, { version: version(), notes });
  return format === "github" ? githubAnnotations(result, { notes }) : findingsOf(result, notes).map(plainLine).join("");
}

function formatOf(file: string, given: Format | undefined): Format | "html" {
  if (/\.html?$/i.test(file)) return "html";
  if (/\.sarif(?:\.json)?$/i.test(file)) return "sarif";
  if (/\.json$/i.test(file)) return given === "sarif" ? "sarif" : "json";
  return given ?? "text";
}

/** Whether --format asks for stdout, as it does unless a report file takes that format. */
export function printsReport({ format, report = [] }: Arguments): boolean {
  return format !== undefined && format !== "text" && !report.some((file) => formatOf(file, format) === format);
}

/** `read` are the other files that the run reads or writes. */
export function refuseMisnamedReports(args: Arguments, read: string[]): void {
  const statistics = args.oStats === undefined ? [] : [join(args.request.outputFolder ?? "", args.oStats)];
  const taken = new Set(read.map(realPath));
  for (const file of [...(args.report ?? []), ...statistics]) {
    const path = realPath(file);
    const stats = inspect(path);
    if (stats && !stats.isFile()) continue;
    if (taken.has(path) || kindOf(basename(path)) || basename(path) === CONFIG_FILE)
      throw new UserError(`${file} is a file of the project, not a report; give the report a name of its own`);
    const isReport = (): boolean => REPORT_TEXT.test(attempt("read", file, () => readFileSync(path, "utf8")));
    if (stats?.size && !args.force && !REPORT_NAME.test(path) && !isReport())
      throw new UserError(`${file} is not an earlier report; give the report another name, or --force overwrites it`);
  }
}

/** Returns the files that could not be written. */
export function writeReports(result: PortResult, args: Arguments): string[] {
  const files = (args.report ?? []).map((file) => [file, render(formatOf(file, args.format), result, !!args.notes)]);
  const [only] = result.files.length === 1 ? result.files : [];
  if (args.printStatsCsv || args.oStats) {
    const name = args.oStats ?? (only ? `${basename(only.path)}.csv` : "sum_stat.csv");
    files.push([args.request.outputFolder ? join(args.request.outputFolder, name) : name, statisticsCsv(result)]);
  }
  return files.flatMap(([file = "", text = ""]) => planSingleFile(file, Buffer.from(text)).write());
}
