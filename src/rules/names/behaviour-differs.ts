import type { Rule } from "../rule.js";

export const behaviourDiffers: Rule = {
  id: "behaviour-differs",
  severity: "warning",
  summary: "Reports a name whose HIP counterpart does not do quite the same",
  problem: "The code builds, but its results or its speed may differ.",
  advice: "Check whether the program relies on the difference that the finding names.",
  apply(file, out, { offloadArch }) {
    const reported = new Set<string>();
    for (const reference of file.referencesWhere(({ caveat, hip }) => caveat && hip !== undefined)) {
      const { name, entry } = reference;
      const gpu = /^On (gfx\w+),/.exec(entry.caveat ?? "")?.[1];
      const concernsOtherGpu = gpu && offloadArch.length > 0 && !offloadArch.some((one) => one.startsWith(gpu));
      if (concernsOtherGpu || !file.branches.isLive(reference.first)) continue;
      out.unlessOwned(reference.last, () => {
        // A caveat says what differs, and may go on to say what to do.
        const [difference, advice] = (entry.caveat ?? "").split(/(?<=\.) (?=[A-Z])(.*)/);
        if (!reported.has(name)) out.report(reference, `${name}: ${difference}`, { subject: name, advice });
        reported.add(name);
      });
    }
  },
};
