import { expect, it } from "vitest";
import { describeWithEmulator, emulated, portedFolder, textsOf } from "../helpers/emulator.js";
import { runHipcc } from "../helpers/toolchain.js";

const outputOf = (name: string, ...flags: string[]) =>
  emulated(portedFolder(textsOf(`fixtures/legacy/${name}`)), "-O2", name, ...flags)();

describeWithEmulator("ported programs", () => {
  it("keep the meaning of old interfaces and of nvcc's dialect", () => {
    expect(outputOf("self_check.cu")).toBe("done\n");
  });

  // The values are those of cuRAND 12.9's own functions, run on the host.
  it("draw cuRAND's numbers from a fixed seed", () => {
    expect(outputOf("fixed_seed.cu")).toBe(
      "77765795 2007910389 0.349008 1.0922\n3077511223 1234312658 0.425020 1.2481\n",
    );
  });

  it("call their own operators on the elements of Thrust's vectors", () => {
    expect(outputOf("complex_proxy.cu", "-std=c++17")).toBe("-1 -1 -1\n");
  });

  it("call hipBLAS through the first cuBLAS API", ({ skip }) => {
    skip(/HIP version: 6/.test(runHipcc(["--version"], ".").stdout), "hipBLAS runs on the emulator from ROCm 7");
    expect(outputOf("first_cublas.cu", "-lhipblas")).toBe("17 39 1 2 70 4 1\n");
  });
});
