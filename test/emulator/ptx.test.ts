import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithEmulator, emulated, portedFolder, textsOf } from "../helpers/emulator.js";
import { FORMS } from "../ptx/forms.js";
import { programFor } from "../ptx/program.js";
import { differences, summarise } from "../ptx/results.js";

const recorded = JSON.parse(readFileSync("fixtures/ptx/nvidia.json", "utf8"));

/** The emulator gets these wrong at any level of optimisation. See docs/checks.md. */
const BEYOND_THE_EMULATOR = /^(?:div|rcp)\.|^cvt\.\w+\.[su]64\.f64|^sub\.r[zmp].*f32|^sqrt\.approx\.ftz/;
/** NVIDIA's flushes subnormal numbers, and AMD's does not. See docs/ptx.md. */
const KNOWN_TO_DIFFER = "atom.global.add.f32";

function differingAt(level: string, forms: typeof FORMS) {
  const harness = textsOf("fixtures/ptx/values.h", "fixtures/ptx/driver.h");
  const folder = portedFolder({ ...harness, "forms.cu": programFor(forms) });
  emulated(folder, level, "forms.cu")("results.bin");
  const results = summarise(readFileSync(join(folder, "results.bin")), undefined, forms);
  return forms.filter((form) => differences(results, recorded, [form]).length > 0);
}

describeWithEmulator("the C++ that PTX becomes", () => {
  it("gives the values that an NVIDIA GPU gave", () => {
    // The emulator ignores some modifiers of instructions, which only optimised code uses.
    const suspects = differingAt("-O2", FORMS).filter(
      ({ ptx }) => !BEYOND_THE_EMULATOR.test(ptx) && !ptx.includes(KNOWN_TO_DIFFER),
    );
    expect(suspects.length).toBeLessThan(FORMS.length / 10);
    expect(differingAt("-O0", suspects).map(({ ptx }) => ptx)).toEqual([]);
  });
});
