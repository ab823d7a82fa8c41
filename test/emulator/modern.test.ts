import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeWithEmulator, emulated, portedFolder, textsOf } from "../helpers/emulator.js";
import { runHipcc } from "../helpers/toolchain.js";

const outputOf = (name: string, ...flags: string[]) =>
  emulated(portedFolder(textsOf(`fixtures/modern/${name}.cu`)), "-std=c++17", `${name}.cu`, ...flags)();
const onNvidia = (name: string) => readFileSync(`fixtures/modern/${name}.txt`, "utf8");

describeWithEmulator("modern CUDA", () => {
  // An optimised libcu meets a fault of the emulator's.
  it.each([
    ["tensor", "-O2"],
    ["children", "-O2"],
    ["npp", "-O2"],
    ["libcu", "-O0"],
  ])("%s prints what it prints on NVIDIA", (name, level) => {
    expect(outputOf(name, level)).toBe(onNvidia(name));
  });

  it("computes NVIDIA's values with hipBLAS and hipSOLVER", ({ skip }) => {
    skip(/HIP version: 6/.test(runHipcc(["--version"], ".").stdout), "they run on the emulator from ROCm 7");
    expect(outputOf("libraries", "-lhipblas", "-lhipsolver")).toBe(
      onNvidia("libraries").replace(/^(?:grouped|gesvd).*\n/gm, ""),
    );
  });
});
