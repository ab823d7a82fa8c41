// Runs translated kernels on a CPU model of 32-lane wavefronts, against what the originals gave on an NVIDIA H200.
// test/emulator has the same for 64 lanes.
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

  /** Builds a fixture's translation, and returns what runs it. */
  function programOf(name: string, options: TextOptions = {}): () => string {
    const source = writePorted(scratchFolder(), `${name}.cu`, options);
    const flags = ["-O0", "-fsanitize-coverage=trace-pc", "-ffp-contract=off", "-DPROBE_ON_CPU"];
    compile(...flags, "wavefront.o", "-x", "c++", source, "-o", `${source}.out`);
    return () => run("env", ["LANES=32", `${source}.out`], shared).stdout;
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

  test.each(["intrinsics", "unsynchronised", "groups", "cub"])("%s.cu gives NVIDIA's values", (name) => {
    expect(programOf(name)()).toBe(fixture(`${name}.txt`));
  });

  test("--warp native gives them too", () => {
    expect(programOf("unsynchronised", { warp: "native" })()).toBe(fixture("unsynchronised.txt"));
  });
});
