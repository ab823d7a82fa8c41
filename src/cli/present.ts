// Sends each view of the result where it belongs. Stdout holds only what was asked for.
import { basename, join } from "node:path";
import { perlStatistics } from "../compat/behaviour.js";
import { pathFrom } from "../files/paths.js";
import { planSingleFile } from "../files/single-file.js";
import type { PortOptions } from "../port/options.js";
import type { PortResult } from "../port/result.js";
import { closingLines } from "../report/closing.js";
import { findingsOf, plainLine, printable } from "../report/findings.js";
import { githubAnnotations } from "../report/github.js";
import { htmlReport } from "../report/html/index.js";
import { jsonReport } from "../report/json.js";
import { sarifReport } from "../report/sarif.js";
import { statisticsCsv, statisticsText } from "../report/statistics.js";
import { terminalStyle } from "../report/style.js";
import { summaryText } from "../report/summary.js";
import { terminalFindings } from "../report/terminal.js";
import { type Arguments, type Format, version } from "./arguments.js";
import type { Outcome } from "./dispatch.js";
import { patchOf } from "./patch.js";

const { stdout, stderr, env } = process;

function render(format: Format | "html", result: PortResult, notes: boolean): string {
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

/** Returns the files that could not be written. */
export function writeReports(result: PortResult, args: Arguments): string[] {
  const files = (args.report ?? []).map((file) => [file, render(formatOf(file, args.format), result, !!args.notes)]);
  const [only] = result.files.length === 1 ? result.files : [];
  if (args.printStatsCsv || args.oStats) {
    const name = args.oStats ?? (only ? `${basename(only.path)}.csv` : "sum_stat.csv");
    files.push([args.request.outputFolder ? join(args.request.outputFolder, name) : name, statisticsCsv(result)]);
  }
  return files.flatMap(([file = "", text = ""]) => planSingleFile(file, Buffer.from(text)).carryOut());
}

export async function present({ result, code }: Outcome, options: PortOptions, args: Arguments): Promise<void> {
  const { request, check, diff } = args;
  const say = (line: string): void => void stderr.write(`${line}\n`);
  const writes = options.output !== undefined || options.inPlace;
  const asksForSummary = !code && !writes && !check && !diff && !request.noOutput && !printsReport(args);
  if (printsReport(args)) stdout.write(render(args.format as Format, result, !!args.notes));
  else if (diff) stdout.write(patchOf(result));
  else if (!options.dryRun) for (const content of code ?? []) stdout.write(content);

  const findings = findingsOf(result, !!args.notes);
  // On a terminal the summary, which groups the findings, is to be the one screen that the user sees.
  if (
    !request.quiet &&
    findings.length > 0 &&
    !printsReport(args) &&
    !(asksForSummary && stderr.isTTY && !args.notes)
  ) {
    stderr.write(
      stderr.isTTY ? terminalFindings(findings, await terminalStyle(stderr, env)) : findings.map(plainLine).join(""),
    );
  }
  if (args.printStats) stderr.write(request.peer === "perl" ? perlStatistics(result) : statisticsText(result));
  for (const remark of [...request.remarks, ...result.remarks]) say(`hipify-ts: ${printable(remark)}`);
  if (asksForSummary) stdout.write(summaryText(result, await terminalStyle(stdout, env)));
  if (check) {
    for (const { verb, path } of result.actions)
      say(`would ${verb} ${printable(pathFrom(".", join(result.destination, path)))}`);
  } else if (!code && writes && !options.dryRun && !request.inPlace && result.failures.length === 0) {
    for (const line of closingLines(result, options)) say(line);
  }
  for (const failure of result.failures) say(`hipify-ts: error: ${printable(failure)}`);
}
