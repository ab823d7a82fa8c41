import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const TWINS = new Map([
  ["MPIX_CUDA_AWARE_SUPPORT", "MPIX_ROCM_AWARE_SUPPORT"],
  ["MPIX_Query_cuda_support", "MPIX_Query_rocm_support"],
]);

export const gpuAwareMpi: Rule = {
  id: "gpu-aware-mpi",
  severity: "note",
  summary: "Makes Open MPI's tests for CUDA-aware MPI ask for ROCm",
  problem: "They would go quietly false, and the program would copy through the host or stop.",
  advice: "Nothing to do with Open MPI 5 or later. Earlier releases have neither name for ROCm.",
  example: { cuda: "#if MPIX_CUDA_AWARE_SUPPORT", hip: "#if MPIX_ROCM_AWARE_SUPPORT" },
  apply({ tokens }, out) {
    // A file that asks for ROCm too has made its own choice.
    for (const token of tokens.hasAny([...TWINS.values()]) ? [] : tokens.findAny(TWINS.keys())) {
      const target = TWINS.get(tokens.word(token)) as string;
      out.edit(replace(tokens.span(token), target));
      out.report(token, `this now asks ${target}`);
    }
  },
};
