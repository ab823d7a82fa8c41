// Where the peers put their output, and what they print.
import { basename, dirname, join } from "node:path";
import { inspect, isInside, realPath } from "../files/paths.js";
import type { FileResult, PortResult } from "../port/result.js";
import { sumOf, totalStatistics } from "../report/statistics.js";
import { UserError } from "../text/user-error.js";
import type { PeerRequest } from "./peer-flags.js";

/** One input with the file that it goes to. Without an output it goes to stdout. */
export interface SingleJob {
  input: string;
  output?: string;
}

export function withoutExcluded(inputs: string[], request: PeerRequest): string[] {
  const files = new Set(request.excludedFiles.map(realPath));
  const folders = request.excludedFolders.map(realPath);
  return inputs.filter((input) => {
    const isExcluded =
      files.has(realPath(input)) || folders.some((folder) => isInside(folder, dirname(realPath(input))));
    if (isExcluded) request.remarks.push(`skipped ${input}, which is excluded`);
    return !isExcluded;
  });
}

/** Undefined where the peers' defaults do not apply, and the run is one of hipify-ts's own. */
export function peerJobs(
  inputs: string[],
  output: string | undefined,
  { peer, outputFolder }: PeerRequest,
): SingleJob[] | undefined {
  if ((!peer && outputFolder === undefined) || inputs.some((input) => inspect(realPath(input))?.isDirectory()))
    return undefined;
  if (output !== undefined && inputs.length > 1) throw new UserError("-o names one file, but there are several inputs");
  const jobs = inputs.map((input): SingleJob => {
    if (outputFolder !== undefined) return { input, output: join(outputFolder, output ?? `${basename(input)}.hip`) };
    return { input, output: output ?? (peer === "clang" ? `${input}.hip` : undefined) };
  });
  const outputs = jobs.flatMap((job) => job.output ?? []);
  const twice = outputs.find((one, index) => outputs.indexOf(one) !== index);
  if (twice) throw new UserError(`two inputs would both be written to ${twice}`);
  return jobs;
}

export function withoutAllowedNames(result: PortResult, names: string[]): PortResult {
  const files = result.files.map((file) => ({
    ...file,
    findings: file.findings.filter(({ subject }) => !names.includes(subject)),
  }));
  return { ...result, files };
}

function perlBlock(name: string, files: FileResult[]): string {
  const { uses, totalLines } = totalStatistics(files);
  const converted = uses.filter((use) => use.converted);
  const warnings = files.flatMap(({ findings }) => findings).filter(({ severity }) => severity !== "note").length;
  if (converted.length === 0 && warnings === 0) return "";
  const lines = [
    `[HIPIFY] info: file '${name}' statistics:`,
    `  CONVERTED refs count: ${sumOf(converted)}`,
    `  TOTAL lines of code: ${totalLines}`,
    `  WARNINGS: ${warnings}`,
    "[HIPIFY] info: CONVERTED refs by names:",
    ...converted.map(({ name, target, count }) => `  ${name} => ${target ?? name}: ${count}`),
  ];
  return `\n${lines.join("\n")}\n`;
}

export function perlStatistics({ files }: PortResult): string {
  const blocks = files.map((file) => perlBlock(file.shownPath, [file]));
  return blocks.join("") + (files.length > 1 ? `${perlBlock("GLOBAL", files)}\n` : "");
}
