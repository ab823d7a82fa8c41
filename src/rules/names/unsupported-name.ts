import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Reference } from "../../model/references.js";
import type { Rule, RuleOutput } from "../rule.js";
import { targetOf, useOf } from "./targets.js";

export const unsupportedName: Rule = {
  id: "unsupported-name",
  severity: "error",
  summary: "Reports a CUDA name that HIP has no counterpart for",
  problem: "The name stays as it is, and hipcc does not know it.",
  advice: "Each finding names the nearest alternative.",
  example: { cuda: "nvjpegCreateSimple(&handle);", hip: "rocJpegCreate(ROCJPEG_BACKEND_HARDWARE, 0, &handle);" },
  apply(file, out, options) {
    for (const reference of file.referencesWhere((entry) => targetOf(entry, options) === undefined)) {
      if (isOnlyTested(file, reference) || (reference.entry.guessed && !isLikelyCudas(file, reference))) continue;
      out.unlessOwned(reference.last, () => reportName(reference, out));
    }
  },
};

function reportName(reference: Reference, out: RuleOutput): void {
  const { name, entry } = reference;
  out.count(useOf(reference, undefined));
  const removal = entry.removed ? `, and CUDA ${entry.removed} removed it` : "";
  const [message, advice] =
    entry.hip === undefined
      ? [`${name} (${entry.library}) has no HIP counterpart${removal}`, entry.advice]
      : [`${name} has no form that works with --roc`, `Without --roc it becomes ${entry.hip}.`];
  out.report(reference, message, { advice, subject: name });
}

/** `#ifdef NAME` builds, and is rightly false. */
function isOnlyTested({ tokens }: AnalysedFile, { first }: Reference): boolean {
  const directive = tokens.directiveOf(first);
  return !!directive && !directive.macro;
}

/** A name that only fits a family's pattern may belong to a library outside the tree. */
function isLikelyCudas({ surroundings }: AnalysedFile, { entry }: Reference): boolean {
  return surroundings.isCuda || surroundings.declares(entry.table);
}
