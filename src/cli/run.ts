import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt } from "../files/failures.js";
import { inspect, pathFrom, realPath } from "../files/paths.js";
import { planSingleFile } from "../files/single-file.js";
import { DEFAULT_PORT_OPTIONS, type PortOptions } from "../port/options.js";
import { port } from "../port/port.js";
import { portOneFile, STDIN } from "../port/port-one-file.js";
import type { PortResult } from "../port/result.js";
import { closingLines } from "../report/closing.js";
import { findingsOf, plainLine, printable } from "../report/findings.js";
import { statisticsCsv, statisticsText } from "../report/statistics.js";
import { UserError } from "../text/user-error.js";
import type { Arguments } from "./arguments.js";

export enum ExitCode {
  Done,
  Refused,
  Failed,
}

function optionsFrom(args: Arguments): PortOptions {
  const { output, inPlace, check, include, exclude, rename, offloadArch, warp, rocm, roc, force } = args;
  const given = { output, inPlace, include, exclude, rename, offloadArch, warp, rocm, roc, force, dryRun: check };
  const all = { ...given, launchMacro: args.hipKernelExecutionSyntax, includeFolders: args.includeDir };
  return {
    ...DEFAULT_PORT_OPTIONS,
    ...Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
  };
}

/** One file that goes to stdout or to one output file. */
function isOneFile({ inputs, output, inPlace, check }: Arguments): boolean {
  const [input = ""] = inputs;
  if (inputs.includes(STDIN)) {
    if (inputs.length > 1 || inPlace)
      throw new UserError("- reads stdin, so it takes no other input and no --in-place");
    return true;
  }
  if (inputs.length > 1 || inPlace || attempt("read", input, () => statSync(input)).isDirectory()) return false;
  return output === undefined ? !check : !/[\\/]$/.test(output) && !inspect(realPath(output))?.isDirectory();
}

export async function run(args: Arguments): Promise<ExitCode> {
  const options = optionsFrom(args);
  const isSingle = isOneFile(args);
  let result: PortResult;
  if (isSingle) {
    const one = portOneFile(args.inputs[0] as string, options);
    if (options.output === undefined && !args.check) process.stdout.write(one.content);
    result = one;
  } else result = await port(args.inputs, options);
  const say = (line: string): void => void process.stderr.write(`${line}\n`);
  process.stderr.write(findingsOf(result, !!args.notes).map(plainLine).join(""));
  if (args.printStats) process.stderr.write(statisticsText(result));
  if (args.printStatsCsv || args.oStats) {
    const name =
      args.oStats ?? (result.files.length === 1 ? `${basename(result.files[0]?.path ?? "")}.csv` : "sum_stat.csv");
    result.failures.push(...planSingleFile(name, Buffer.from(statisticsCsv(result))).carryOut());
  }
  for (const remark of result.remarks) say(`hipify-ts: ${printable(remark)}`);
  if (args.check) {
    for (const { verb, path } of result.actions)
      say(`would ${verb} ${printable(pathFrom(".", join(result.destination, path)))}`);
  } else if (!isSingle) {
    const where = options.output ? `into ${options.output}` : options.inPlace ? "in place" : "without writing them";
    for (const line of closingLines(result, where)) say(line);
  }
  for (const failure of result.failures) say(`hipify-ts: error: ${printable(failure)}`);
  return exitCodeOf(result, args);
}

function exitCodeOf(result: PortResult, { check, failOn }: Arguments): ExitCode {
  if (result.failures.length > 0) return ExitCode.Failed;
  const fails = findingsOf(result, false).some(({ severity }) => failOn === "warning" || severity === failOn);
  return fails || (check && result.actions.length > 0) ? ExitCode.Refused : ExitCode.Done;
}
