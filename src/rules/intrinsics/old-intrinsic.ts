import { sideOf } from "../../model/sides.js";
import { callAt } from "../../scan/lists.js";
import { supply } from "../names/targets.js";
import type { Rule } from "../rule.js";

/** The old name to today's, and its number of arguments. A conversion with a second one names a rounding mode. */
const SUCCESSORS: Record<string, [string, number]> = {
  saturate: ["__saturatef", 1],
  mul24: ["__mul24", 2],
  umul24: ["__umul24", 2],
  float_as_int: ["__float_as_int", 1],
  float_as_uint: ["__float_as_uint", 1],
  int_as_float: ["__int_as_float", 1],
  uint_as_float: ["__uint_as_float", 1],
  syncthreads_and: ["__syncthreads_and", 1],
  syncthreads_or: ["__syncthreads_or", 1],
  syncthreads_count: ["__syncthreads_count", 1],
  float2int: ["__float2int_rz", 1],
  float2uint: ["__float2uint_rz", 1],
  double2int: ["__double2int_rz", 1],
  double2uint: ["__double2uint_rz", 1],
  double2ll: ["__double2ll_rz", 1],
  double2ull: ["__double2ull_rz", 1],
  int2float: ["__int2float_rn", 1],
  uint2float: ["__uint2float_rn", 1],
  int2double: ["__int2double_rn", 1],
  uint2double: ["__uint2double_rn", 1],
  ll2double: ["__ll2double_rn", 1],
  ull2double: ["__ull2double_rn", 1],
  dadd: ["__dadd_rn", 2],
  dsub: ["__dsub_rn", 2],
  dmul: ["__dmul_rn", 2],
};

const OLD_NAMES = Object.keys(SUCCESSORS);

export const oldIntrinsic: Rule = {
  id: "old-intrinsic",
  severity: "note",
  summary: "Gives the intrinsics that old CUDA spelled without underscores their present names",
  problem: "HIP has only the present names.",
  advice: "Nothing to do.",
  example: {
    cuda: "__device__ int whole(float x) { return float2int(x); }",
    hip: "__device__ int whole(float x) { return __float2int_rz(x); }",
  },
  apply(file, out) {
    for (const reference of file.referencesTo(OLD_NAMES)) {
      const [successor, arity] = SUCCESSORS[reference.name] as [string, number];
      const entry = file.names.get(successor);
      if (!entry?.hip || sideOf(file, reference.last) === "host") continue;
      if (callAt(file.tokens, reference.last)?.args.length !== arity) continue;
      supply(file, out, reference, entry.hip, entry.support);
    }
  },
};
