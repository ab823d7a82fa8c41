import { typeOf } from "../../model/expression-types.js";
import { callAt } from "../../scan/lists.js";
import { replace } from "../../text/edits.js";
import { useOf } from "../names/targets.js";
import type { Rule } from "../rule.js";

/** Each call to the position of its location. Prefetching has flags behind it, which must be 0. */
const CALLS = new Map([
  ["cudaMemAdvise", 3],
  ["cuMemAdvise", 3],
  ["cudaMemPrefetchAsync", 2],
  ["cuMemPrefetchAsync", 2],
]);
const NAMES = [...CALLS.keys()];

export const memoryLocation: Rule = {
  id: "memory-location",
  severity: "note",
  summary: "Passes a device number where CUDA 13 passes a memory location",
  problem: "CUDA 13 changed these calls and kept their names. HIP's take a device.",
  advice: "Nothing to do.",
  example: {
    cuda: "cudaMemAdvise(p, n, advice, where);",
    hip: "hipMemAdvise(p, n, advice, where.type == hipMemLocationTypeDevice ? where.id : hipCpuDeviceId);",
  },
  apply(file, out) {
    const { tokens } = file;
    for (const reference of file.referencesTo(NAMES)) {
      const position = CALLS.get(reference.name) ?? 0;
      const { hip } = reference.entry;
      const [location, next] = callAt(tokens, reference.last)?.args.slice(position) ?? [];
      if (!hip || !location || location.first !== location.last) continue;
      if (!file.isCudaType(typeOf(file, location), ["cudaMemLocation", "CUmemLocation"])) continue;
      const name = tokens.word(location.last);
      const device = `${name}.type == hipMemLocationTypeDevice ? ${name}.id : hipCpuDeviceId`;
      out.edit(
        replace(tokens.span({ first: location.first, last: (next ?? location).last }), device),
        replace(tokens.span(reference), hip),
      );
      out.own(reference);
      out.count(useOf(reference, hip));
    }
  },
};
