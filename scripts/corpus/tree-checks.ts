// Two promises about a whole tree, checked without any of the translator's own code.
import type { Snapshot } from "./snapshot.js";

const CUDA_SIGNS = [
  /cuda|nvidia|nvcc|nvrtc|nvtx|nccl|thrust|cu(blas|fft|rand|sparse|solver|dnn|tensor)|cooperative_groups/i,
  /\b(cu[A-Z]|CU[a-z_]|cub\s*(::|\/)|nv_|__nv|__half)|\.cuh?\b/,
  /<\s?<\s?<|__(global|device|host|shared|constant|managed|forceinline|align|syncthreads|syncwarp|shfl|ballot)/,
  /\b(threadIdx|blockIdx|blockDim|gridDim|warpSize|dim3|atomic[A-Z]\w+|(u?(char|short|int|long)|float|double)[1-4])\b/,
];

function mentionsCuda(path: string, content: Buffer): boolean {
  const text = content.toString("latin1");
  return /\.cuh?$/i.test(path) || CUDA_SIGNS.some((sign) => sign.test(text));
}

export function changedFilesWithoutCuda(input: Snapshot, output: Snapshot): string[] {
  // A file missing from the output is ignored build output, which is not copied.
  const changed = [...input.files].filter(
    (path) => output.files.has(path) && input.digest(path) !== output.digest(path),
  );
  return changed.filter((path) => !mentionsCuda(path, input.read(path) ?? Buffer.alloc(0)));
}

export function changedBySecondRun(input: Snapshot, first: Snapshot, second: Snapshot): string[] {
  // The translator's hidden record of a run describes that run, so it may differ.
  const isRecord = (path: string): boolean => path.startsWith(".") && !input.files.has(path);
  const paths = new Set([...first.files, ...second.files]);
  return [...paths].filter((path) => !isRecord(path) && first.digest(path) !== second.digest(path));
}
