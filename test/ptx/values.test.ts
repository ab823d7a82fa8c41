import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { translate } from "../../src/translate/translate-text.js";
import { describeWithHipcc, runHipcc, runInRocm, scratchFolder } from "../helpers/toolchain.js";
import { FORMS } from "./forms.js";
import { programFor } from "./program.js";
import { differences, summarise } from "./results.js";

const FIXTURES = resolve("fixtures/ptx");

function port(code: string): string {
  const { text, findings } = translate(code);
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  const path = join(scratchFolder(), "ported.cu");
  writeFileSync(path, text);
  return path;
}

describeWithHipcc("the C++ that PTX becomes", () => {
  it("gives the values that an NVIDIA GPU gave, in C++11 and with no undefined behaviour", () => {
    const source = port(programFor(FORMS));
    const checks = ["-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error"];
    const includes = [`-I${FIXTURES}/cpu`, `-I${FIXTURES}`];
    const built = runInRocm("g++", ["-x", "c++", "-std=c++11", ...checks, ...includes, source, "-o", `${source}.exe`]);
    expect(built.stderr).toBe("");
    expect(runInRocm(`${source}.exe`, [`${source}.bin`]).status).toBe(0);
    const recorded = JSON.parse(readFileSync(join(FIXTURES, "nvidia.json"), "utf8"));
    expect(differences(summarise(readFileSync(`${source}.bin`)), recorded)).toEqual([]);
  });

  it("compiles for an AMD GPU in every form", () => {
    const flags = ["--offload-arch=gfx90a", "--cuda-device-only", "-S", "-emit-llvm", "-O0", "-o", "/dev/null"];
    const built = runHipcc([...flags, `-I${FIXTURES}`, port(programFor(FORMS))]);
    expect(built.stderr).not.toContain("error");
    expect(built.status).toBe(0);
  });

  it("builds without a warning for both wavefront sizes, as programs use it", () => {
    const source = port(readFileSync(join(FIXTURES, "idioms.cu"), "utf8"));
    const targets = ["--offload-arch=gfx90a", "--offload-arch=gfx1100"];
    // An inlined header's constants count as the file's own.
    const warnings = ["-Wall", "-Wextra", "-Wno-unused-const-variable"];
    const built = runHipcc([...targets, ...warnings, "-O2", "-c", source, "-o", `${source}.o`]);
    expect(built.stderr).not.toMatch(/ported\.cu.*(?:warning|error)/);
    expect(built.status).toBe(0);
  });
});
