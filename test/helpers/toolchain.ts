import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import { findRocm } from "../../scripts/rocm.js";

const rocm = findRocm();

/** `describe` for tests that need the AMD compiler. */
export const describeWithHipcc = describe.skipIf(!rocm);

export function run(command, args, cwd) {
  const done = spawnSync(command, args, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status: done.status, stdout: done.stdout ?? "", stderr: done.stderr ?? String(done.error) };
}

export function runHipcc(args, cwd) {
  return run(rocm.hipcc, args, cwd);
}

/** Runs make, cmake, gcc or a program that they built, where ROCm's headers and libraries are found. */
export function runInRocm(command, args, cwd) {
  const [program, ...rest] = [...rocm.enter, command, ...args];
  return run(program, rest, cwd);
}

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hipify-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
