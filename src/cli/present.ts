// Sends each view of the result where it belongs. Stdout holds only what was asked for.
import { join } from "node:path";
import { perlStatistics } from "../compat/behaviour.js";
import { pathFrom } from "../files/paths.js";
import type { PortOptions } from "../port/options.js";
import { closingLines } from "../report/closing.js";
import { findingsOf, plainLine, printable } from "../report/findings.js";
import { statisticsText } from "../report/statistics.js";
import { terminalStyle } from "../report/style.js";
import { summaryText } from "../report/summary.js";
import { terminalFindings } from "../report/terminal.js";
import type { Arguments, Format } from "./arguments.js";
import type { Outcome } from "./dispatch.js";
import { patchOf } from "./patch.js";
import { printsReport, render } from "./report-files.js";

const { stdout, stderr, env } = process;

/** `fresh` is the result without the findings of a baseline. */
export async function present(
  { result, code }: Outcome,
  options: PortOptions,
  args: Arguments,
  fresh = result,
): Promise<void> {
  const { request, check, diff } = args;
  const say = (line: string): void => void stderr.write(`${line}\n`);
  const writes = options.output !== undefined || options.inPlace;
  const asksForSummary = !code && !writes && !check && !diff && !request.noOutput && !printsReport(args);
  if (printsReport(args))
    stdout.write(render(args.format as Format, args.format === "github" ? fresh : result, !!args.notes));
  else if (diff) stdout.write(patchOf(result));
  else if (!options.dryRun) for (const content of code ?? []) stdout.write(content);

  const findings = findingsOf(fresh, !!args.notes);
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
  for (const remark of [...request.remarks, ...result.remarks, ...result.refusals])
    say(`hipify-ts: ${printable(remark)}`);
  if (asksForSummary) stdout.write(summaryText(result, await terminalStyle(stdout, env)));
  if (check) {
    for (const { verb, path } of result.actions)
      say(`would ${verb} ${printable(pathFrom(".", join(result.destination, path)))}`);
  } else if (!code && writes && !options.dryRun && !request.inPlace && result.failures.length === 0) {
    for (const line of closingLines(result, options)) say(line);
  }
  for (const name of result.conflicts ?? [])
    say(`hipify-ts: conflict: ${printable(name)} has edits by hand where the port changed too; look for <<<<<<<`);
  for (const failure of result.failures) say(`hipify-ts: error: ${printable(failure)}`);
}
