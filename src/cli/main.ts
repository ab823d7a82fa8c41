import { basename } from "node:path";
import { CommanderError } from "commander";
import { causeOf, errorCode } from "../files/failures.js";
import { UserError } from "../text/user-error.js";
import { ExitCode, run } from "./run.js";

function fail(message: string): ExitCode {
  process.stderr.write(`hipify-ts: error: ${message}\n`);
  return ExitCode.Failed;
}

async function exitCodeOf(program: string, argv: string[]): Promise<ExitCode> {
  try {
    return await run(program, argv);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? ExitCode.Done : ExitCode.Failed;
    return fail(
      error instanceof UserError || errorCode(error) ? causeOf(error) : `a fault in hipify-ts: ${causeOf(error)}`,
    );
  }
}

export async function start(program = basename(process.argv[1] ?? ""), argv = process.argv.slice(2)): Promise<void> {
  // A reader that has seen enough, as `head` has, is no failure.
  process.stdout.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") process.exit(fail(`cannot write to stdout: ${causeOf(error)}`));
  });
  process.stderr.on("error", () => {});
  // A write past the limit on file sizes then fails with its cause. The lock's library would end the process instead.
  process.on("SIGXFSZ", () => {});
  process.exitCode = await exitCodeOf(program, argv);
}
