import { expectedTypeOf } from "../../model/expression-types.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const INDEX_VARIABLES = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

export const indexVariable: Rule = {
  id: "index-variable",
  severity: "note",
  summary: "Spells out threadIdx and its like where the whole of one becomes a uint3",
  problem: "In HIP they have types of their own, which convert only to dim3.",
  advice: "Nothing to do.",
  example: {
    cuda: "__global__ void where(uint3 *out) { *out = blockIdx; }",
    hip: "__global__ void where(uint3 *out) { *out = make_uint3(blockIdx.x, blockIdx.y, blockIdx.z); }",
  },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens } = file;
    for (const reference of file.referencesTo(INDEX_VARIABLES).filter(({ last }) => tokens.wordAfter(last) !== ".")) {
      const { name } = reference;
      if (expectedTypeOf(file, reference)?.name === "uint3")
        out.edit(replace(tokens.span(reference), `make_uint3(${name}.x, ${name}.y, ${name}.z)`));
    }
  },
};
