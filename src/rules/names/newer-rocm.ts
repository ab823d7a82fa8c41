import { compareReleases } from "../../mappings/releases.js";
import type { Place, Rule } from "../rule.js";

export const newerRocm: Rule = {
  id: "newer-rocm",
  severity: "error",
  summary: "Reports a name or header that only a later ROCm release has",
  problem: "It is translated, but the release that the port is for does not declare it.",
  advice: "Build with that release or a later one, and say so with --rocm.",
  apply(file, out, { rocm }) {
    const check = (at: Place, name: string, since: string | undefined): void => {
      if (since && compareReleases(since, rocm) > 0) out.report(at, `${name} needs ROCm ${since}; ${rocm} lacks it`);
    };
    for (const { token, mapping } of file.facts.includes) check(token, mapping?.hip ?? "", mapping?.since);
    for (const reference of file.referencesWhere(({ since }) => since)) {
      const { hip, since } = reference.entry;
      if (hip) out.unlessOwned(reference.last, () => check(reference, hip, since));
    }
  },
};
