import type { Rule } from "../rule.js";

const HEADER = "rounding.h";

export const directedRounding: Rule = {
  id: "directed-rounding",
  severity: "warning",
  summary: "Reports arithmetic that rounds up, down or toward zero, which is emulated",
  problem:
    "HIP has no such arithmetic. The emulation gives CUDA's bits, but takes several instructions for one, and its " +
    "bounds do not hold under -ffast-math or -fgpu-flush-denormals-to-zero.",
  advice: "Build this file without those flags. Where speed matters and the last bit does not, use the plain operator.",
  example: { cuda: "high = __dadd_ru(high, step);", hip: "high = hipify::dadd_ru(high, step);" },
  apply(file, out) {
    const reported = new Set<string>();
    for (const reference of file.referencesWhere(({ support }) => support === HEADER)) {
      const { name } = reference;
      if (name.endsWith("_rn") || reported.has(name)) continue;
      if (!file.branches.isLive(reference.first)) continue;
      reported.add(name);
      out.report(
        reference,
        `HIP lacks ${name}: it is emulated, which is slower, and exact only without -ffast-math and flushed denormals`,
      );
    }
  },
};
