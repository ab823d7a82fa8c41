import { withoutAllowedNames } from "../compat/behaviour.js";
import { findConfig, readConfig } from "../config/config.js";
import { readMappings } from "../config/mappings.js";
import { explain } from "../explain/explain.js";
import { refusal } from "../port/port.js";
import { findingsOf } from "../report/findings.js";
import { ProgressBar } from "../report/progress.js";
import { UserError } from "../text/user-error.js";
import { parseArguments, usage } from "./arguments.js";
import { readBaseline, withoutBaseline, writeBaseline } from "./baseline.js";
import { dispatch } from "./dispatch.js";
import { present } from "./present.js";
import { printsReport, refuseMisnamedReports, writeReports } from "./report-files.js";
import { settingsFrom } from "./settings.js";

export enum ExitCode {
  Done,
  Refused,
  Failed,
}

function runExplain(words: string[]): ExitCode {
  const topics = words.filter((word) => word !== "--");
  if (topics.length === 0 || topics[0] === "--help")
    throw new UserError("explain takes a CUDA name, a header, an nvcc flag or a rule id");
  const config = findConfig(undefined);
  const files = config === undefined ? [] : (readConfig(config).mappings ?? []);
  const mappings = files.length > 0 ? readMappings(...files) : undefined;
  const each = topics[0]?.startsWith("-") ? [topics.join(" ")] : topics;
  process.stdout.write(each.map((topic) => explain(topic, mappings)).join("\n"));
  return ExitCode.Done;
}

/** `program` is the name that the command was called by. */
export async function run(program: string, argv: string[]): Promise<ExitCode> {
  if (argv[0] === "explain") return runExplain(argv.slice(1));
  const args = parseArguments(program, argv);
  if (args.diff && printsReport(args)) throw new UserError("--diff and --format both want stdout; add --report FILE");
  const settings = settingsFrom(args);
  refuseMisnamedReports(args, settings.files);
  if (settings.inputs.length === 0) {
    const isNothingToDo = args.inputs.length > 0 || args.request.peer === "perl";
    process.stderr.write(
      isNothingToDo ? args.request.remarks.map((remark) => `hipify-ts: ${remark}\n`).join("") : usage(),
    );
    return isNothingToDo ? ExitCode.Done : ExitCode.Failed;
  }
  const baseline = args.baseline === undefined ? undefined : readBaseline(args.baseline);
  const progress = process.stderr.isTTY ? new ProgressBar(process.stderr) : undefined;
  const options = { ...settings.options, onProgress: progress?.update.bind(progress) };
  const outcome = await dispatch({ ...settings, options }, args, progress).finally(() => progress?.finish());
  if (args.diff && outcome.result.refusals.length > 0)
    throw refusal("no patch is printed, because a run would refuse:", outcome.result.refusals);
  const result = withoutAllowedNames(outcome.result, args.request.allowedNames);
  result.failures.push(...writeReports(result, args));
  const newBaseline = baseline ? undefined : args.baseline;
  if (newBaseline !== undefined) result.failures.push(...writeBaseline(newBaseline, result));
  const fresh = baseline ? withoutBaseline(result, baseline) : result;
  await present({ ...outcome, result }, options, args, fresh);
  if (result.failures.length > 0) return ExitCode.Failed;
  const fails =
    newBaseline === undefined &&
    findingsOf(fresh, false).some(({ severity }) => settings.failOn === "warning" || severity === settings.failOn);
  return fails ||
    result.verification?.passed === false ||
    result.conflicts?.length ||
    (args.check && result.actions.length > 0)
    ? ExitCode.Refused
    : ExitCode.Done;
}
