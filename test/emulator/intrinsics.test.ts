import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { describeWithEmulator, emulated } from "../helpers/emulator.js";
import { supportFolder } from "../helpers/support.js";
import { scratchFolder } from "../helpers/toolchain.js";
import { laneDistance, runOnCpu } from "../support/on-cpu.js";

const SOURCES = ["functions.cpp", "sample.cpp"];

/** The emulator gets these wrong at any level of optimisation. See docs/checks.md. */
const BEYOND_THE_EMULATOR = /div|rcp|^__fsub_r[zud]|^__v(?:add|sub|neg|abs)[su]s2/;

const rowsOf = (output: string) =>
  [...output.matchAll(/^(.+?) (\d) ([\da-f ]+)$/gm)].map(([, name, tolerance, values]) => ({
    name,
    tolerance: +tolerance,
    values: values.split(" "),
  }));

function differingAt(level: string, wanted: ReturnType<typeof rowsOf>) {
  const folder = scratchFolder();
  cpSync("fixtures/intrinsics", folder, { recursive: true });
  const program = emulated(folder, "-std=c++17", level, `-I${supportFolder}`, ...SOURCES);
  const got = new Map(rowsOf(program(...wanted.map(({ name }) => name))).map(({ name, values }) => [name, values]));
  return wanted.filter(({ name, tolerance, values }) =>
    values.some((value, at) =>
      tolerance ? laneDistance(value, got.get(name)[at]) > tolerance : value !== got.get(name)[at],
    ),
  );
}

describeWithEmulator("the intrinsics", () => {
  // The CPU's results stand for NVIDIA's: another test checks them on all recorded inputs, of which these are a part.
  it("compute what the NVIDIA GPU computed", () => {
    const wanted = rowsOf(runOnCpu(...SOURCES));
    expect(wanted.length).toBeGreaterThan(500);
    // The emulator ignores some modifiers of instructions, which only optimised code uses.
    const suspects = differingAt("-O2", wanted).filter(({ name }) => !BEYOND_THE_EMULATOR.test(name));
    expect(differingAt("-O0", suspects).map(({ name }) => name)).toEqual([]);
  });
});
