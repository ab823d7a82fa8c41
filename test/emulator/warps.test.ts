import { expect, it } from "vitest";
import { describeWithEmulator, emulated, portedFolder, textsOf } from "../helpers/emulator.js";
import { fixture } from "../support/wavefront/ported.js";

function programOf(name: string, options = {}) {
  const folder = portedFolder(textsOf("fixtures/warp/probe.h", `fixtures/warp/${name}.cu`), options);
  return emulated(folder, "-O2", "-ffp-contract=off", `${name}.cu`);
}

describeWithEmulator("warps on 64 lanes", () => {
  it.each(["intrinsics", "unsynchronised", "groups", "cub"])("%s.cu gives NVIDIA's values", (name) => {
    expect(programOf(name)()).toBe(fixture(`${name}.txt`));
  });

  it("tell a widened port from a right one", () => {
    expect(programOf("unsynchronised", { warp: "native" })()).not.toBe(fixture("unsynchronised.txt"));
  });

  it("span the whole wavefront with --warp native", () => {
    const probes = programOf("native", { warp: "native" })("values").trim().split("\n");
    expect(probes).toHaveLength(7);
    for (const probe of probes) expect(probe).toMatch(/^\w+( 1){128} \w+$/);
  });
});
