// Runs the intrinsics' fixtures as plain C++, against stand-ins for HIP's headers.
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { supportFolder } from "../helpers/support.js";
import { run, scratchFolder } from "../helpers/toolchain.js";

const FIXTURES = resolve("fixtures/intrinsics");
const STAND_IN = ["-std=c++17", "-ffp-contract=off", `-I${FIXTURES}/stand-in`, `-I${supportFolder}`];

export function succeeds({ status, stdout, stderr }: ReturnType<typeof run>): string {
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

export function runOnCpu(...sources: string[]): string {
  const program = join(scratchFolder(), "program");
  succeeds(run("g++", [...STAND_IN, ...sources.map((source) => `${FIXTURES}/${source}`), "-O1", "-o", program]));
  return succeeds(run(program, []));
}

/** By how many units in the last place the 16-bit lanes of two words differ, at most. */
export function laneDistance(left: string, right: string): number {
  const [a, b] = [Number.parseInt(left, 16), Number.parseInt(right, 16)];
  return Math.max(Math.abs((a & 0xffff) - (b & 0xffff)), Math.abs((a >>> 16) - (b >>> 16)));
}
