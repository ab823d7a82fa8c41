import type { FileFacts } from "../../facts/file-facts.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { valueTypeOf } from "../../model/expression-types.js";
import { sideOf } from "../../model/sides.js";
import type { Call } from "../../scan/lists.js";
import type { Rule } from "../rule.js";
import { callsOf } from "./calls.js";

export const minMax: Rule = {
  id: "min-max",
  severity: "note",
  summary: "Supplies CUDA's overloads of min and max where a call may need them",
  problem:
    "In device code HIP takes two integers of different types as doubles. In host code it turns floats and 64-bit " +
    "integers into int, without a word.",
  advice: "Nothing to do. The calls stay as they are.",
  example: {
    cuda: "__global__ void clamp(int *v, int last) { v[min(threadIdx.x, last)] = 0; }",
    hip: '#include "hipify_support/min_max.h"\n\n__global__ void clamp(int *v, int last) { v[min(threadIdx.x, last)] = 0; }',
  },
  apply(file, out) {
    if (!file.isSeenByNvcc()) return;
    // A plain header cannot tell that nvcc reads it, so the file that includes it asks on its behalf.
    const isPlain = (one: FileFacts): boolean => one.callsMinMax && !one.isDeviceSource && one !== file.facts;
    const includesPlainCaller = file.language === "cuda" && file.surroundings.files.some(isPlain);
    if (includesPlainCaller && file.surroundings.macro("max").length === 0) out.needs("min_max.h", 0);
    for (const call of callsOf(file, ["min", "max"])) out.needsIf("min_max.h", call.name, () => mayDiffer(file, call));
  },
};

function mayDiffer(file: AnalysedFile, { name, open, args }: Call): boolean {
  const [first, second] = args;
  if (!first || !second || args.length > 2 || open !== name + 1) return false;
  const isOnDevice = sideOf(file, name) === "device";
  const right = valueTypeOf(file, second);
  // Beside a float, CUDA accepts only a float or a double, and HIP has those for the device.
  if (isOnDevice && isFloating(right)) return false;
  const left = valueTypeOf(file, first);
  const isSame = left !== undefined && left === right;
  if (isOnDevice) return !isSame && !isFloating(left);
  return !isSame || !/^(?:int|(?:unsigned )?(?:char|short)|u?(?:int|float)[2-4])$/.test(left);
}

function isFloating(type: string | undefined): boolean {
  return type === "float" || type === "double";
}
