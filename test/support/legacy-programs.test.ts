import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithHipcc, runHipcc, scratchFolder } from "../helpers/toolchain.js";
import { translated } from "../helpers/translate.js";

const fixtures = join(import.meta.dirname, "../../fixtures/legacy");

/** Ports fixtures, which must leave nothing to do by hand, and gives a function that runs hipcc on the ports. */
function compilerFor(files: string[], gpu: string): (...flags: string[]) => string {
  const folder = scratchFolder();
  for (const path of files) {
    const options = { path, inlineSupport: true, offloadArch: [gpu] };
    const { text, problems } = translated(readFileSync(join(fixtures, path), "utf8"), options);
    expect(problems).toEqual([]);
    writeFileSync(join(folder, path), text);
  }
  return (...flags) => {
    const { status, stdout, stderr } = runHipcc(["-w", `--offload-arch=${gpu}`, ...files, ...flags], folder);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout;
  };
}

const ASSEMBLY = ["--cuda-device-only", "-S", "-o", "-"];

describeWithHipcc("ports of old programs", () => {
  test("a program for CUDA 4 builds, and keeps the code that uses its static surface", () => {
    const assembly = compilerFor(["cuda4.cu"], "gfx90a")(...ASSEMBLY);
    for (const instruction of ["image_sample", "image_store", "image_load"]) expect(assembly).toContain(instruction);
  });

  test("every tex1Dfetch, static references included, reaches the texture unit where there is one", () => {
    expect(compilerFor(["linear_textures.cu"], "gfx90a")(...ASSEMBLY).match(/buffer_load_format/g)).toHaveLength(5);
  });

  test("two units with references of the same names link, for a GPU without texture units", () => {
    compilerFor(["linear_textures.cu", "other_unit.cu"], "gfx942")("-o", "program");
  });
});
