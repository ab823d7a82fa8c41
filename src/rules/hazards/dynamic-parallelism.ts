import { runsOnlyOnDevice } from "../../model/sides.js";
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
    if (!file.isSeenByNvcc()) return;
    const runtimeCalls = file.referencesWhere(
      ({ kind, hip, support }, name) => kind === "function" && hip && !support && /^(?:cuda|cublas)[A-Z]/.test(name),
    );
    for (const reference of runtimeCalls) {
      if (runsOnlyOnDevice(file, reference.first))
        out.report(reference, `${reference.name} cannot be called from device code in HIP`);
    }
  },
};
