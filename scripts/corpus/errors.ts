// Reads the messages of compilers, linkers and make.
import type { Outcome } from "./process.js";

const ERROR_LINE = /\berror\s*:|undefined reference|cannot find -l|: (command )?not found|: No such file|\*\*\* /i;

export function firstError({ output, status }: Outcome): string {
  const line = output.split("\n").find((line) => ERROR_LINE.test(line));
  return line?.trim().slice(0, 300) ?? `exit status ${status}`;
}

/** The message without its place, names and numbers, so that errors of one kind compare equal. */
export function kindOfError(error: string): string {
  return error
    .replace(/^.*?\berror\s*:\s*/i, "")
    .replace(/; did you mean .*| \(aka '[^']*'\)/g, "")
    .replace(/['‘`][^'’]*['’]/g, "'…'")
    .replace(/\b\d+\b/g, "N");
}

export function missingHeader(output: string): string | undefined {
  const match = /fatal error: (?:'(.+?)' file not found|(.+?): No such file)/.exec(output);
  return match?.[1] ?? match?.[2];
}
