import { expect, it } from "vitest";
import { describeWithEmulator, emulated, portedFolder, textsOf } from "../helpers/emulator.js";
import { runHipcc } from "../helpers/toolchain.js";

const outputOf = (name: string, ...flags: string[]) =>
  emulated(portedFolder(textsOf(`fixtures/legacy/${name}`)), "-O2", name, ...flags)();

describeWithEmulator("ported programs", () => {
  it("keep the meaning of old interfaces and of nvcc's dialect", () => {
    expect(outputOf("self_check.cu")).toBe("done\n");
  });

  it("call hipBLAS through the first cuBLAS API", ({ skip }) => {
    skip(/HIP version: 6/.test(runHipcc(["--version"], ".").stdout), "hipBLAS runs on the emulator from ROCm 7");
    expect(outputOf("first_cublas.cu", "-lhipblas")).toBe("17 39 1 2 70 4 1\n");
  });
});
