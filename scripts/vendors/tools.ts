// Runs compilers and programs for the comparison of the two vendors.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** One ROCm release at hand. */
export interface Installation {
  version: string;
  /** Goes in front of each command that must see this release. Empty where the system has it. */
  enter: string[];
}

export function run([program = "", ...args]: string[], cwd?: string): Finished {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  if (error) throw new Error(`cannot run ${program}: ${error.message}`);
  return { status, stdout, stderr };
}

export function inScratchFolder<T>(work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "hipify-vendors-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
