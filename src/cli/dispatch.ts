// Chooses between a port of a project and a translation of files that stand alone.

import { statSync } from "node:fs";
import { join } from "node:path";
import { peerJobs, type SingleJob } from "../compat/behaviour.js";
import { attempt } from "../files/failures.js";
import { inspect, pathFrom, realPath } from "../files/paths.js";
import { port } from "../port/port.js";
import { portOneFile, STDIN } from "../port/port-one-file.js";
import type { PortResult } from "../port/result.js";
import type { ProgressBar } from "../report/progress.js";
import { UserError } from "../text/user-error.js";
import { portAndVerify } from "../verify/verify.js";
import type { Arguments } from "./arguments.js";
import type { Settings } from "./settings.js";

export interface Outcome {
  result: PortResult;
  /** The code for stdout. Absent for a port of a project. */
  code?: Uint8Array[];
}

function singleJobs({ inputs, options }: Settings, { check, diff, request }: Arguments): SingleJob[] | undefined {
  const { output, inPlace } = options;
  const [input = ""] = inputs;
  if (inputs.includes(STDIN)) {
    if (inputs.length > 1 || inPlace)
      throw new UserError("- reads stdin, so it takes no other input and no --in-place");
    return [{ input, output }];
  }
  if (inPlace || ((check || diff) && output === undefined)) return undefined;
  const jobs = peerJobs(inputs, output, request);
  if (jobs || inputs.length > 1 || attempt("read", input, () => statSync(input)).isDirectory()) return jobs;
  const namesFolder = output !== undefined && (/[\\/]$/.test(output) || inspect(realPath(output))?.isDirectory());
  return namesFolder ? undefined : [{ input, output }];
}

export async function dispatch(settings: Settings, args: Arguments, progress?: ProgressBar): Promise<Outcome> {
  const { inputs, options } = settings;
  const [input] = inputs;
  const isOwnOutput =
    input !== undefined && options.output !== undefined && realPath(input) === realPath(options.output);
  if (isOwnOutput && args.request.peer)
    return { result: await port(inputs, { ...options, output: undefined, inPlace: true }) };
  const jobs = singleJobs(settings, args);
  if (args.verify) {
    if (inputs.includes(STDIN) || jobs?.some(({ output }) => output !== undefined))
      throw new UserError("--verify works on a project: give it the folder, or files with -o FOLDER/ or --in-place");
    const [onCompiled, onOutput] = [progress?.update.bind(progress), progress?.show.bind(progress)];
    return { result: await portAndVerify(inputs, options, { build: args.build, fix: args.fix, onCompiled, onOutput }) };
  }
  if (!jobs) return { result: await port(inputs, options) };
  const code: Uint8Array[] = [];
  const all: PortResult = {
    root: realPath("."),
    destination: realPath("."),
    files: [],
    skipped: [],
    generated: [],
    actions: [],
    bookkeeping: [],
    refusals: [],
    failures: [],
    remarks: [],
    seconds: 0,
  };
  for (const { input, output } of jobs) {
    try {
      const { content, ...one } = portOneFile(input, { ...options, output });
      if (output === undefined) code.push(content);
      if (jobs.length === 1) return { result: one, code };
      for (const key of ["files", "failures", "remarks"] as const) (all[key] as unknown[]).push(...one[key]);
      for (const file of one.generated)
        all.generated.push({ ...file, path: pathFrom(all.destination, join(one.destination, file.path)) });
      for (const action of one.actions)
        all.actions.push({ ...action, path: pathFrom(all.destination, join(one.destination, action.path)) });
      all.seconds += one.seconds;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      all.failures.push(error.message);
    }
  }
  return { result: all, code };
}
