import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(PACKAGE_ROOT, "bin/hipify-ts.js");

/** vitest cannot interrupt a synchronous child that hangs. */
const HANG_MS = 240_000;

export const CUDA = "#include <cuda_runtime.h>\nvoid drop(void *p) { cudaFree(p); }\n";
export const HIP = "#include <hip/hip_runtime.h>\nvoid drop(void *p) { hipFree(p); }\n";
export const SHUFFLE = "__global__ void k(int *v) { *v = __shfl_down_sync(~0u, *v, 1); }\n";
export const UNSUPPORTED = "#include <nvjpeg.h>\n";

/** A folder with these files, removed after the test, and ways to run the command line in it. */
export function workspace(files: Record<string, string | Buffer> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hipify-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  const write = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const exec = (command: string, args: string[], options: { input?: string; env?: Record<string, string> } = {}) =>
    spawnSync(command, args, {
      cwd: root,
      timeout: HANG_MS,
      encoding: "utf8",
      input: options.input,
      env: { ...process.env, ...options.env },
    });
  const list = (folder = ".") =>
    readdirSync(path(folder), { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => relative(path(folder), join(entry.parentPath, entry.name)))
      .filter((name) => !name.startsWith(".git/"))
      .sort();
  return {
    root,
    path,
    write,
    exec,
    list,
    read: (name: string) => readFileSync(path(name), "utf8"),
    bytes: (name: string) => readFileSync(path(name)),
    run: (...args: string[]) => exec(process.execPath, [BIN, ...args]),
    git: (...args: string[]) => exec("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args]),
    snapshot: (folder = ".") =>
      Object.fromEntries(list(folder).map((name) => [name, readFileSync(join(path(folder), name), "latin1")])),
  };
}
