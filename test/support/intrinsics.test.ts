import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { SUPPORT_FOLDER } from "../../src/mappings/support-folder.js";
import { supportText, withIncluded } from "../../src/translate/support-files.js";
import { supportFolder } from "../helpers/support.js";
import { describeWithHipcc, runHipcc, scratchFolder } from "../helpers/toolchain.js";
import { translated } from "../helpers/translate.js";
import { laneDistance, runOnCpu, succeeds } from "./on-cpu.js";

const FIXTURES = resolve("fixtures/intrinsics");
const SUPPORT = supportFolder;
const AMD = ["--offload-arch=gfx90a", "-Wno-unused-command-line-argument"];
const VALUE_TABLES = "arithmetic bfloat16 cache-hints float16-math half integer packed rounding".split(" ");

const recorded = readFileSync(`${FIXTURES}/recorded.txt`, "utf8").trim().split("\n");

/** Writes a fixture's port with its support headers, and returns its path. */
function port(fixture: string): string {
  const folder = scratchFolder();
  const { text, support, problems } = translated(readFileSync(`${FIXTURES}/${fixture}`, "utf8"));
  expect(problems).toEqual([]);
  mkdirSync(join(folder, SUPPORT_FOLDER));
  for (const header of withIncluded(support)) writeFileSync(join(folder, SUPPORT_FOLDER, header), supportText(header));
  writeFileSync(join(folder, fixture), text);
  return join(folder, fixture);
}

it("has values from an NVIDIA GPU for every function that computes one", () => {
  const covered = new Set(recorded.flatMap((line) => line.split(/[ (]/)[0].split("+")));
  const supplied = VALUE_TABLES.flatMap((table) =>
    Object.keys(JSON.parse(readFileSync(`mappings/support/${table}.json`, "utf8")).names),
  );
  expect(supplied.filter((name) => !covered.has(name) && !name.startsWith("CUDART_"))).toEqual([]);
});

describe.skipIf(spawnSync("g++", ["--version"]).status !== 0)("the intrinsics on the CPU", () => {
  it("compute what the NVIDIA GPU computed", () => {
    const computed = runOnCpu("functions.cpp", "replay.cpp").trim().split("\n");
    const isExact = (line: string): boolean => line.split(" ")[1] === "0";
    expect(computed.filter(isExact)).toEqual(recorded.filter(isExact));
    expect(computed).toHaveLength(recorded.length);
    for (const [index, line] of recorded.entries()) {
      if (isExact(line)) continue;
      const [name, tolerance, ...wanted] = line.split(" ");
      const got = computed[index].split(" ").slice(2);
      expect(Math.max(...wanted.map((value, at) => laneDistance(value, got[at]))), name).toBeLessThanOrEqual(
        +tolerance,
      );
    }
  });

  it("include host mathematics that meets its definitions", () => {
    expect(runOnCpu("host_math.cpp")).toBe("");
  });
});

describeWithHipcc("the intrinsics under hipcc", () => {
  function kernels(...flags: string[]): Record<string, string> {
    const assembly = succeeds(runHipcc([...AMD, ...flags, "--cuda-device-only", "-S", port("assembly.cu"), "-o", "-"]));
    const bodies = [...assembly.matchAll(/^(\w+):.*\n([\s\S]*?)^\.Lfunc_end/gm)];
    return Object.fromEntries(bodies.map(([, name, body]) => [name, body]));
  }

  function expectUnfused(code: Record<string, string>): void {
    const fused = /\bv_(?:pk_)?(?:fma|mad|mac)\w*_f\d\d|\bv_(?:fma|mad)_mix/;
    expect(code.plain).toMatch(fused);
    for (const name of ["floats", "doubles", "rounded_product", "rounded_sum", "halves"]) {
      expect(code[name], name).toMatch(/v_mul_f\d\d/);
      expect(code[name], name).not.toMatch(fused);
    }
  }

  it("keep _rn arithmetic unfused, and use the instructions that AMD has", () => {
    const code = kernels("-fno-hip-fp32-correctly-rounded-divide-sqrt");
    expectUnfused(code);
    expect(code.quotient).toMatch(/v_div_fixup/);
    expect(code.dot).toMatch(/v_dot4c?_i32_i8/);
    expect(code.distances).toMatch(/v_sad_u8/);
    expect(code.coherent).toMatch(/global_load_dword .* glc/);
    expect(code.stop).toMatch(/s_trap/);
  });

  it("keep _rn arithmetic unfused under -ffast-math", () => {
    expectUnfused(kernels("-ffast-math"));
  });

  it("give calls the types that they have in CUDA, without a warning", () => {
    const strict = ["-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"];
    succeeds(runHipcc([...AMD, ...strict, "-fsyntax-only", port("overloads.cu")]));
  });

  it("all compile as device code against HIP's own types", () => {
    const flags = ["-std=c++17", `-I${SUPPORT}`, "--cuda-device-only", "-fsyntax-only"];
    succeeds(runHipcc([...AMD, ...flags, `${FIXTURES}/functions.cpp`]));
  });
});
