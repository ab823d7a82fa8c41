// Tests that run ports as gfx942 code. $HIPIFY_EMULATOR is what goes in front of a program to give it an emulated GPU.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect } from "vitest";
import { translate } from "../../src/translate/translate-text.js";
import { run, runHipcc, runInRocm, scratchFolder } from "./toolchain.js";

const prefix = process.env.HIPIFY_EMULATOR?.split(" ");

export const describeWithEmulator = (name: string, tests: () => void) =>
  describe.skipIf(!prefix)(`${name} (skipped without $HIPIFY_EMULATOR)`, tests);

function succeeds({ status, stdout, stderr }) {
  expect(status, stdout.slice(-2000) + stderr).toBe(0);
  return stdout;
}

/** Ports files side by side into a new folder, and returns it. */
export function portedFolder(files: Record<string, string>, options = {}): string {
  const folder = scratchFolder();
  for (const path of Object.keys(files)) {
    const settings = { path, files, inlineSupport: false, offloadArch: ["gfx942"], ...options };
    const { text, generated } = translate(files[path], settings);
    for (const file of [{ path, text }, ...generated]) {
      mkdirSync(dirname(join(folder, file.path)), { recursive: true });
      writeFileSync(join(folder, file.path), file.text, { mode: 0o755 });
    }
  }
  return folder;
}

export const textsOf = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path, "utf8")]));

/** Builds a program in a folder, and returns what runs it on the emulator. */
export function emulated(folder: string, ...args: string[]): (...words: string[]) => string {
  succeeds(runHipcc(["-w", "--offload-arch=gfx942", ...args, "-o", "program"], folder));
  return (...words) => succeeds(run(prefix[0], [...prefix.slice(1), "./program", ...words], folder));
}

export function madeAndRun(folder: string, program: string): string {
  succeeds(runInRocm("make", [], folder));
  return succeeds(run(prefix[0], [...prefix.slice(1), program], folder));
}
