import type { AnalysedFile } from "../../facts/analysed-file.js";
import type { Reference } from "../../facts/references.js";
import { replace } from "../../text/edits.js";
import { useOf } from "../names/targets.js";
import type { RuleOutput } from "../rule.js";

/** Gives one use of a name another target than its table's, from a support header if one is named. */
export function supply(file: AnalysedFile, out: RuleOutput, reference: Reference, hip: string, header?: string): void {
  if (out.isClaimed(reference.last)) return;
  out.claim(reference);
  out.count(useOf(reference, hip));
  if (hip !== reference.name) out.edit(replace(file.tokens.span(reference), hip));
  if (header) out.needs(header, reference.first);
}
