// Runs translated kernels on the CPU model of a wavefront, against what the originals gave on an NVIDIA H200.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { TextOptions } from "../../src/translate/translate-text.js";
import { run, scratchFolder } from "../helpers/toolchain.js";
import { fixture, supportFolder, writePorted } from "./wavefront/ported.js";

const modelFolder = join(import.meta.dirname, "wavefront");
const hasGcc = run("g++", ["--version"], ".").stdout.includes("Free Software Foundation");

describe.skipIf(!hasGcc)("warps on the CPU model", () => {
  let shared: string;

  function compile(...args: string[]): void {
    const { status, stderr } = run("g++", ["-std=c++17", `-I${modelFolder}`, `-I${shared}`, ...args], shared);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  }

  /** Builds a fixture's translation, and returns what runs it with a given number of lanes. */
  function programOf(name: string, options: TextOptions = {}): (lanes: number, ...args: string[]) => string {
    const source = writePorted(scratchFolder(), `${name}.cu`, options);
    const flags = ["-O0", "-fsanitize-coverage=trace-pc", "-ffp-contract=off", "-DPROBE_ON_CPU"];
    compile(...flags, "wavefront.o", "-x", "c++", source, "-o", `${source}.out`);
    return (lanes, ...args) => run("env", [`LANES=${lanes}`, `${source}.out`, ...args], shared).stdout;
  }

  beforeAll(() => {
    shared = mkdtempSync(join(tmpdir(), "hipify-test-"));
    // One stand-in serves for all of hipCUB's headers.
    for (const [header] of readFileSync(join(supportFolder, "cub_warp.h"), "utf8").matchAll(/hipcub\/\w+\/\w+\.hpp/g)) {
      mkdirSync(dirname(join(shared, header)), { recursive: true });
      writeFileSync(join(shared, header), "#include <hipcub/hipcub.hpp>\n");
    }
    compile("-O2", "-c", join(modelFolder, "wavefront.cpp"));
  });
  afterAll(() => rmSync(shared, { recursive: true, force: true }));

  test.each(["intrinsics", "unsynchronised", "groups", "cub"])(
    "%s.cu gives NVIDIA's values at 64 and 32 lanes",
    (name) => {
      const program = programOf(name);
      for (const lanes of [64, 32]) expect(program(lanes)).toBe(fixture(`${name}.txt`));
    },
  );

  test("the model tells the widths apart: a widened port is right only at 32 lanes", () => {
    const program = programOf("unsynchronised", { warp: "native" });
    expect(program(32)).toBe(fixture("unsynchronised.txt"));
    expect(program(64)).not.toBe(fixture("unsynchronised.txt"));
  });

  test("--warp native spans the whole wavefront", () => {
    const program = programOf("native", { warp: "native" });
    for (const lanes of [64, 32]) {
      const probes = program(lanes, "values").trim().split("\n");
      expect(probes).toHaveLength(7);
      for (const probe of probes) expect(probe).toMatch(/^\w+( 1){128} \w+$/);
    }
  });
});
