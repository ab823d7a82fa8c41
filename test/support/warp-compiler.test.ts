import { expect, test } from "vitest";
import { describeWithHipcc, runHipcc, runInRocm, scratchFolder } from "../helpers/toolchain.js";
import { fixtureFolder, supportFolder, writePorted } from "./wavefront/ported.js";

const DEVICE_ONLY = ["--cuda-device-only", "-Wno-unused-command-line-argument", `-I${supportFolder}`];

/** Each kernel of reduction.hip to the number of its instructions. */
function instructionCounts(...flags: string[]): Record<string, number> {
  const { stdout, stderr } = runHipcc(
    [...DEVICE_ONLY, ...flags, "-O3", "-S", "reduction.hip", "-o", "-"],
    fixtureFolder,
  );
  expect(stderr).toBe("");
  const kernels = [...stdout.matchAll(/^(\w+): +; @\w+$([\s\S]*?s_endpgm)/gm)];
  return Object.fromEntries(kernels.map(([, name, code]) => [name, code.match(/^\t[a-z]/gm)?.length]));
}

describeWithHipcc("the warp headers under the AMD compiler", () => {
  test.each(["gfx90a", "gfx1100"])("a shuffle reduction on %s is no longer than a hand port with width 32", (gpu) => {
    const byHand = instructionCounts(`--offload-arch=${gpu}`, "-DBY_HAND");
    const translated = instructionCounts(`--offload-arch=${gpu}`);
    expect(Object.keys(translated)).toEqual(["float_sum", "double_sum", "butterfly_maximum", "tile_sum"]);
    for (const [kernel, count] of Object.entries(translated)) expect(count, kernel).toBeLessThanOrEqual(byHand[kernel]);
  });

  test("half types and hipCUB's warp types compile without a warning", () => {
    const flags = [...DEVICE_ONLY, "--offload-arch=gfx90a", "-Wall", "-Wextra", "-fsyntax-only"];
    expect(runHipcc([...flags, "library_types.hip"], fixtureFolder)).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    ["intrinsics.cu", "32"],
    ["groups.cu", "32"],
    ["native.cu", "native"],
  ] as const)("%s compiles to machine code as C++11 with --warp %s", (name, warp) => {
    const folder = scratchFolder();
    const flags = [...DEVICE_ONLY, "--offload-arch=gfx90a", "-std=c++11", "-O1", "-c"];
    expect(runHipcc([...flags, writePorted(folder, name, { warp })], folder)).toMatchObject({ status: 0, stderr: "" });
  });

  test("a C host gets a warp size of 32 from a device of 64 lanes", () => {
    const folder = scratchFolder();
    const flags = ["-std=c99", "-Wall", "-Wextra", "-D__HIP_PLATFORM_AMD__", writePorted(folder, "host.c")];
    expect(runInRocm("gcc", [...flags, "-o", "host"], folder)).toMatchObject({ status: 0, stderr: "" });
    expect(runInRocm("./host", [], folder).stdout).toBe("32 1 32 64 -1\n");
  });
});
