// Finds the AMD compiler for the tests and the corpus tool.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

export interface Rocm {
  hipcc: string;
  /** Goes in front of a command that must see ROCm's headers and libraries. Empty where the system has them. */
  enter: string[];
}

function locate(command: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = command.includes("/") ? ["."] : (env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(folder, command)).find((path) => existsSync(path));
}

/** Where scripts/install-rocm puts its wrappers. */
function installedHipcc(env: NodeJS.ProcessEnv): string {
  const cache = env.XDG_CACHE_HOME || join(env.HOME || homedir(), ".cache");
  return join(env.HIPIFY_ROCM_DIR || join(cache, "hipify-ts", "rocm"), "bin", "hipcc");
}

/** $HIPCC, else hipcc on PATH, else the one from scripts/install-rocm. */
export function findRocm(env: NodeJS.ProcessEnv = process.env): Rocm | undefined {
  const hipcc = env.HIPCC ? locate(env.HIPCC, env) : (locate("hipcc", env) ?? locate(installedHipcc(env), env));
  if (!hipcc) return undefined;
  // A compiler that lives in a root of its own has `enter` beside its wrapper.
  const enter = env.ROCM_ENTER || locate(join(dirname(hipcc), "enter"), env);
  return { hipcc, enter: enter ? [enter] : [] };
}
