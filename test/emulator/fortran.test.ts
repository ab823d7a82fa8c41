import { expect, it } from "vitest";
import { generatedProgram } from "../fortran/generator.js";
import { TOUR } from "../fortran/ported.js";
import { describeWithEmulator, madeAndRun, portedFolder } from "../helpers/emulator.js";

describeWithEmulator("CUDA Fortran", () => {
  it("passes its own checks", () => {
    expect(madeAndRun(portedFolder(TOUR), "./tour")).toContain("right");
  });

  it("computes in a kernel what gfortran computes on the host", () => {
    const files = { "a.cuf": generatedProgram(1, 40), Makefile: "a: a.cuf\n\tnvfortran -Mnofma -o a a.cuf\n" };
    expect(madeAndRun(portedFolder(files), "./a")).toBe("compared\n");
  });
});
