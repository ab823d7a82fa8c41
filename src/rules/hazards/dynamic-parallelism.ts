import type { AnalysedFile } from "../../facts/analysed-file.js";
import type { Rule } from "../rule.js";

export const dynamicParallelism: Rule = {
  id: "dynamic-parallelism",
  severity: "error",
  summary: "Reports launches and runtime calls in device code",
  problem: "HIP has no device runtime: a kernel cannot launch a kernel, or use streams and events.",
  advice:
    "Have the kernel write the work into a queue and launch it from the host, or call it as a __device__ function.",
  example: {
    cuda: "__global__ void parent(int *n) { child<<<1, *n>>>(); }",
    hip: "hipMemcpy(&count, n, sizeof count, hipMemcpyDeviceToHost);\nchild<<<1, count>>>();",
  },
  apply(file, out) {
    for (const { open, kernel } of file.launches) {
      if (runsOnlyOnDevice(file, open.first))
        out.report(kernel ?? open, "a kernel cannot be launched from device code in HIP");
    }
    for (const reference of file.references) {
      const { name, entry } = reference;
      const isRuntimeCall =
        entry.kind === "function" && entry.hip && !entry.support && /^(?:cuda|cublas)[A-Z]/.test(name);
      if (isRuntimeCall && runsOnlyOnDevice(file, reference.first))
        out.report(reference, `${name} cannot be called from device code in HIP`);
    }
  },
};

function runsOnlyOnDevice(file: AnalysedFile, token: number): boolean {
  const around = file.outline.functionAt(token);
  return !!around && file.isDeviceCode(token) && !file.isMarked(around, "__host__");
}
