import type { AnalysedFile } from "../../model/analysed-file.js";
import { pointeeOf, typeOf } from "../../model/expression-types.js";
import type { Call } from "../../scan/lists.js";
import type { Rule } from "../rule.js";
import { callsOf } from "./calls.js";

interface Gap {
  functions: RegExp;
  /** The types that HIP's functions do not take. */
  types: RegExp;
  /** Whether a value of unknown type may be one of them. */
  isPossible(file: AnalysedFile): boolean;
}

const SIXTEEN_BIT_HEADER = /^cuda_(?:fp16|bf16|fp8)\.h/;
const TAKEN_BY_HIP = /^(?:float|double|int|unsigned (?:int|long|long long))$/;

const GAPS: Gap[] = [
  {
    functions: /^atomicAdd/,
    types: /^(?:(?:__)?(?:nv_)?(?:half|bfloat16)2?|float[24])$/,
    isPossible: ({ surroundings, tokens }) =>
      [...surroundings.headers].some((header) => SIXTEEN_BIT_HEADER.test(header)) ||
      tokens.hasAny(["half", "half2", "__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"]),
  },
  {
    functions: /^atomicCAS$/,
    types: /^unsigned short$/,
    isPossible: ({ tokens }) => tokens.hasAny(["short", "ushort", "uint16_t"]),
  },
  {
    functions: /^atomic(?:And|Or|Xor)/,
    types: /^long long$/,
    isPossible: ({ tokens }) =>
      tokens.find("long").some((at) => tokens.word(at + 1) === "long" && tokens.word(at - 1) !== "unsigned"),
  },
];

const FUNCTIONS = ["Add", "And", "Or", "Xor"]
  .flatMap((name) => [`atomic${name}`, `atomic${name}_system`])
  .concat("atomicCAS");

export const atomicOverload: Rule = {
  id: "atomic-overload",
  severity: "note",
  summary: "Supplies the atomic functions for half, bfloat16, vectors and other types that HIP leaves out",
  problem: "HIP has these functions, but not for every type that CUDA has them for, so the call does not compile.",
  advice: "Nothing to do. The 16-bit forms are compare-and-swap loops, which are slow where many threads meet.",
  example: {
    cuda: "__global__ void add(__half *sum, __half value) { atomicAdd(sum, value); }",
    hip: '#include "hipify_support/atomics.h"\n\n__global__ void add(__half *sum, __half value) { atomicAdd(sum, value); }',
  },
  apply(file, out) {
    const calls = callsOf(file, FUNCTIONS);
    const possible = new Set(GAPS.filter((gap) => calls.length > 0 && gap.isPossible(file)));
    for (const call of calls) {
      const gap = GAPS.find(({ functions }) => functions.test(file.tokens.word(call.name)));
      if (gap) out.needsIf("atomics.h", call.name, () => mayFallInto(file, call, gap, possible.has(gap)));
    }
  },
};

function mayFallInto(file: AnalysedFile, { args: [address, value] }: Call, gap: Gap, isPossible: boolean): boolean {
  if (!address || !value) return false;
  const type = pointeeOf(file, address);
  if (TAKEN_BY_HIP.test(type?.name ?? "")) return false;
  if (isPossible || [type, typeOf(file, value)].some((one) => one?.meanings.some((name) => gap.types.test(name))))
    return true;
  // Whoever includes a header chooses the arguments of its templates.
  return gap === GAPS[0] && file.language !== "cuda" && type?.meanings.length === 0;
}
