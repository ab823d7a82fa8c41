import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";

const hipcc = process.env.HIPCC ?? "hipcc";
const hasHipcc = spawnSync(hipcc, ["--version"]).status === 0;

/** `describe` for tests that need the AMD compiler. */
export const describeWithHipcc = describe.skipIf(!hasHipcc);

export function run(command, args, cwd) {
  const done = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  return { status: done.status, stdout: done.stdout ?? "", stderr: done.stderr ?? String(done.error) };
}

export function runHipcc(args, cwd) {
  return run(hipcc, args, cwd);
}

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hipify-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
