import type { Rule } from "../rule.js";

export const unclearDialect: Rule = {
  id: "warp-unclear-dialect",
  severity: "warning",
  summary: "Reports warp code in a file that may be CUDA or HIP",
  problem: "CUDA's warps have 32 lanes and HIP's may have 64. The file names neither, and the files around it are HIP.",
  advice: "Include <cuda_runtime.h> in it if it is CUDA, or <hip/hip_runtime.h> if it is HIP, and port it again.",
  apply({ dialect: { doubtful, isHip } }, out) {
    if (doubtful)
      out.report(
        doubtful,
        `${doubtful.name} is taken for ${isHip ? "HIP's, and left as it is" : "CUDA's, with 32 lanes"}`,
      );
  },
};
