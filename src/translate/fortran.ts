import { Draft } from "../text/draft.js";
import type { RuleInfo } from "../text/findings.js";

export const cudaFortran: RuleInfo = {
  id: "cuda-fortran",
  severity: "error",
  summary: "Reports CUDA Fortran, which is not translated yet",
  problem: "The file is copied as it is, and only NVIDIA's compilers take it.",
  advice: "Call HIP through hipfort and move the kernels to HIP C++, or use OpenMP offloading.",
};

const CUDA_FORTRAN =
  /^[ \t]*(?:use\b[ \t,:]*(?:cudafor|cublas(?:_v2|xt)?|cufft|curand|cusparse|cusolverdn|cutensor\w*|cudadevice)\b|attributes[ \t]*\([ \t]*(?:global|device)|!\$cuf\b)/im;

export function isFortran(path: string): boolean {
  return /\.(?:cuf|f|for|ftn|fpp|f77|f90|f95|f03|f08)$/i.test(path);
}

export function draftFortran(path: string, text: string): Draft {
  const draft = new Draft();
  const match = CUDA_FORTRAN.exec(text);
  if (match || /\.cuf$/i.test(path)) {
    const end = match ? match.index + match[0].length : 0;
    const start = end - (match?.[0].trimStart().length ?? 0);
    draft.report(cudaFortran, { start, end }, "CUDA Fortran is not translated yet");
    draft.count({
      name: "cudafor",
      category: "include",
      api: "CUDA RT API",
      converted: false,
      library: "CUDA Fortran",
    });
  }
  return draft;
}
