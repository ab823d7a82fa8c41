import { typeOf } from "../../model/expression-types.js";
import { callAt } from "../../scan/lists.js";
import { replace, wrap } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const DATA_TYPE = /^CUDA_[RC]_(16F|32F|64F|32I)$/;

export const computeType: Rule = {
  id: "gemm-compute-type",
  severity: "note",
  summary: "Turns a data type that cublasGemmEx is given as its compute type into a compute type",
  problem: "cuBLAS still takes the form of CUDA 10. hipBLAS does not.",
  advice: "Nothing to do.",
  example: { cuda: "cublasGemmEx(…, CUDA_R_32F, algo);", hip: "hipblasGemmEx(…, HIPBLAS_COMPUTE_32F, algo);" },
  apply(file, out, options) {
    const { tokens } = file;
    const calls = options.roc
      ? []
      : file.referencesTo(["cublasGemmEx", "cublasGemmBatchedEx", "cublasGemmStridedBatchedEx"]);
    for (const { last } of calls) {
      const args = callAt(tokens, last)?.args ?? [];
      const type = args.length > 2 && !file.ownership.declarationAt(last) ? args.at(-2) : undefined;
      if (!type) continue;
      const written = tokens.source(type);
      const precision = DATA_TYPE.exec(written)?.[1];
      const isComputeType =
        written.startsWith("CUBLAS_COMPUTE_") || file.isCudaType(typeOf(file, type), ["cublasComputeType_t"]);
      if (precision) {
        out.own(type, () => out.edit(replace(tokens.span(type), `HIPBLAS_COMPUTE_${precision}`)));
      } else if (!isComputeType && file.language !== "c") {
        out.edit(wrap(tokens.span(type), "hipify::compute_type(", ")"));
        out.needs("compute_type.h", type.first);
      }
    }
  },
};
