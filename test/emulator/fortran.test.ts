import { expect, it } from "vitest";
import { generatedProgram } from "../fortran/generator.js";
import { TOUR } from "../fortran/ported.js";
import { describeWithEmulator, madeAndRun, portedFolder } from "../helpers/emulator.js";

describeWithEmulator("CUDA Fortran", () => {
  it("passes its own checks", () => {
    expect(madeAndRun(portedFolder(TOUR), "./tour")).toContain("right");
  });

  it("computes in a kernel what gfortran computes on the host", () => {
    const program = generatedProgram(1, 40);
    // See docs/checks.md for the level, and for the emulator's remainders of doubles.
    const Makefile = "a: a.cuf\n\tHIPCC_COMPILE_FLAGS_APPEND=-O1 nvfortran -Mnofma -o a a.cuf\n";
    const output = madeAndRun(portedFolder({ "a.cuf": program, Makefile }), "./a");
    const takesRemainder = (name: string) =>
      /4d0, (?:1\.5|0\.75)d0\)/.test(program.split(`function ${name}(`)[1].split("end function")[0]);
    expect(output).toMatch(/compared\n$/);
    expect((output.match(/\bf\d+/g) ?? []).filter((name) => !takesRemainder(name))).toEqual([]);
  });
});
