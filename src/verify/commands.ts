// Finds the AMD compiler and runs programs. Nothing else in the tool starts a compiler or a build.
import { delimiter, dirname, join, resolve } from "node:path";
import { causeOf } from "../files/failures.js";
import { inspect, realPath } from "../files/paths.js";
import { library } from "../libraries.js";
import { UserError } from "../text/user-error.js";

export interface Finished {
  passed: boolean;
  /** Both streams, in the order of their arrival. */
  output: string;
}

/** A build that prints more than this has said what is wrong long before. */
const LONGEST_OUTPUT = 2 ** 26;

const INSTALL =
  "--verify needs ROCm 6.4 or later, and found no hipcc on the PATH, in $ROCM_PATH or in /opt/rocm.\n" +
  "  Install AMD's package rocm-hip-sdk, or Debian's hipcc, or load your site's rocm module. No GPU is needed.";

export function findHipcc(env = process.env): string {
  const roots = [env.ROCM_PATH, "/opt/rocm"].flatMap((root) => (root ? join(root, "bin") : []));
  const candidates = [...(env.PATH ?? "").split(delimiter).filter(Boolean), ...roots].map((folder) =>
    resolve(folder, "hipcc"),
  );
  const found = [...(env.HIPCC ? [resolve(env.HIPCC)] : []), ...candidates].find((path) =>
    inspect(realPath(path))?.isFile(),
  );
  if (!found) throw new UserError(INSTALL);
  return found;
}

/** A string is a line for the shell. */
export function execute(
  command: string | string[],
  folder: string,
  hipcc: string,
  onLine?: (line: string) => void,
): Promise<Finished> {
  const [program = "", ...args] = typeof command === "string" ? [command] : command;
  // The messages must be in English, and a build must find the same hipcc.
  const env = {
    ...process.env,
    LANGUAGE: "en",
    LC_MESSAGES: "C",
    PATH: `${process.env.PATH}${delimiter}${dirname(hipcc)}`,
  };
  const options = { cwd: folder, env, shell: typeof command === "string" };
  return new Promise((finish, fail) => {
    const child = library("node:child_process").spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        if (output.length < LONGEST_OUTPUT) output += text;
        onLine?.(text.trimEnd().split("\n").at(-1) ?? "");
      });
    }
    child.on("error", (error) => fail(new UserError(`cannot run ${program}: ${causeOf(error)}`)));
    child.on("close", (status) => finish({ passed: status === 0, output }));
  });
}
