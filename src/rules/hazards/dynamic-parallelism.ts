import type { NameEntry } from "../../mappings/tables.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { runsOnlyOnDevice } from "../../model/sides.js";
import type { Rule } from "../rule.js";
import { functionsAround, obstacleTo, queueChildren } from "./child-launches.js";

/** What device_runtime.h declares for device code. */
const ON_DEVICE =
  /^(?:cuda|hip)(?:Malloc|Free|StreamCreateWithFlags|StreamDestroy|(?:Get|PeekAt)LastError|GetErrorString)$/;

/** What child_launch.h queues like a launch. */
const QUEUED = /^(?:cuda|hip)MemcpyAsync$/;
/** Not the functions for complex numbers. */
const HIP_CALL = /^hip(?:blas)?(?!C[a-z]+$|Complex|Conj)[A-Z]/gm;

export const dynamicParallelism: Rule = {
  id: "dynamic-parallelism",
  severity: "error",
  summary: "Queues launches from device code for the host, and reports those that cannot wait",
  problem: "HIP has no device runtime: a kernel cannot launch a kernel, wait for one, or use events.",
  advice:
    "Have the kernel write the work into a queue and launch it from the host, or call it as a __device__ function.",
  example: {
    cuda: "__global__ void child() {}\n__global__ void parent(int *n) { child<<<1, *n>>>(); }",
    hip: "__global__ void child() {}\n__global__ void parent(int *n) { HIPIFY_CHILD(child)(1, *n)(); }",
  },
  apply(file, out) {
    const calls = (file.isSeenByNvcc() ? file.referencesWhere(isRuntimeCall) : []).filter(({ first }) =>
      runsOnlyOnDevice(file, first),
    );
    const lacking = calls.filter(({ name }) => !ON_DEVICE.test(name) && !QUEUED.test(name));
    const copies = calls.filter(({ name }) => QUEUED.test(name));
    for (const { name, first } of calls) if (ON_DEVICE.test(name)) out.needs("device_runtime.h", first);
    const children = file.launches.filter(({ open }) => runsOnlyOnDevice(file, open.first));
    const parents = functionsAround(file, [...children.map(({ open }) => open), ...copies]);
    const waits = lacking.length > 0 || (parents.size > 0 && callsHipOnDevice(file));
    const obstacle = waits ? "the file waits on the device" : obstacleTo(file, children, parents);
    if (!obstacle) {
      for (const { first } of copies) out.needs("child_launch.h", first);
      if (parents.size > 0) queueChildren(file, children, parents, out);
      return;
    }
    for (const call of [...lacking, ...copies])
      out.report(call, `${call.name} cannot be called from device code in HIP`);
    for (const { open, kernel } of children)
      out.report(kernel ?? open, `a kernel cannot be launched from device code in HIP, and ${obstacle}`);
  },
};

/** The same calls, as an earlier run has renamed them. */
function callsHipOnDevice(file: AnalysedFile): boolean {
  const { tokens } = file;
  const names = tokens.namesMatching(HIP_CALL).filter((name) => !ON_DEVICE.test(name) && !QUEUED.test(name));
  return tokens.findAny(names).some((token) => tokens.wordAfter(token) === "(" && runsOnlyOnDevice(file, token));
}

function isRuntimeCall({ kind, hip, support }: NameEntry, name: string): boolean {
  return kind === "function" && !!hip && !support && /^(?:cuda|cublas)[A-Z]/.test(name);
}
