import type { AnalysedFile } from "../../facts/analysed-file.js";
import type { Reference } from "../../facts/references.js";
import type { Rule } from "../rule.js";
import { targetOf, useOf } from "./targets.js";

export const unsupportedName: Rule = {
  id: "unsupported-name",
  severity: "error",
  summary: "Reports a CUDA name that HIP has no counterpart for",
  problem: "The name stays as it is, and hipcc does not know it.",
  advice: "Each finding names the nearest alternative.",
  example: { cuda: "nvmlDeviceGetPowerUsage(device, &power);", hip: "amdsmi_get_power_info(device, &info);" },
  apply(file, out, options) {
    for (const reference of file.referencesWhere((entry) => targetOf(entry, options) === undefined)) {
      const { name, entry } = reference;
      if (out.isClaimed(reference.last)) continue;
      if (isOnlyTested(file, reference) || (entry.guessed && !isLikelyCudas(file, reference))) continue;
      out.count(useOf(reference, undefined));
      const removal = entry.removed ? `, and CUDA ${entry.removed} removed it` : "";
      if (entry.hip !== undefined) {
        out.report(reference, `${name} has no form that works with --roc`, {
          advice: `Without --roc it becomes ${entry.hip}.`,
        });
        continue;
      }
      out.report(reference, `${name} (${entry.library}) has no HIP counterpart${removal}`, { advice: entry.advice });
    }
  },
};

/** `#ifdef NAME` builds, and is rightly false. */
function isOnlyTested({ tokens }: AnalysedFile, { first }: Reference): boolean {
  const directive = tokens.directiveOf(first);
  return !!directive && !directive.macro;
}

/** A name that only fits a family's pattern may belong to a library outside the tree. */
function isLikelyCudas({ surroundings }: AnalysedFile, { entry }: Reference): boolean {
  return surroundings.isCuda || surroundings.declares(entry.table);
}
