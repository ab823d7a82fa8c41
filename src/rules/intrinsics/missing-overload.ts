import type { AnalysedFile } from "../../model/analysed-file.js";
import { pointeeOf, valueTypeOf } from "../../model/expression-types.js";
import { sideOf } from "../../model/sides.js";
import type { Call } from "../../scan/lists.js";
import type { Rule } from "../rule.js";
import { callsOf } from "./calls.js";

/** Functions that a support header has overloads of, and whether a call may need one. */
interface Gap {
  names: string[];
  /** The default is overloads.h. */
  header?: string;
  mayNeed(file: AnalysedFile, call: Call): boolean;
}

const BEYOND_C = ["rsqrt", "rcbrt", "sinpi", "cospi", "erfinv", "erfcinv", "erfcx", "normcdf", "normcdfinv"];
const DOUBLE_ONLY = [...BEYOND_C, "exp10", "j0", "j1", "jn", "y0", "y1", "yn", "cyl_bessel_i0", "cyl_bessel_i1"];
const LOADED_BY_HIP = /^(?:float|double|(?:unsigned )?(?:char|short|int|long)|u?int[24]|float[24])$/;
const NOT_LOADED_BY_HIP = ["ushort4", "__nv_bfloat16", "__nv_bfloat162", "nv_bfloat16", "nv_bfloat162"];

function lastType(file: AnalysedFile, { args }: Call): string | undefined {
  const last = args.at(-1);
  return last && valueTypeOf(file, last);
}

function lastPointee(file: AnalysedFile, { args }: Call): string | undefined {
  const last = args.at(-1);
  return last && pointeeOf(file, last)?.name;
}

const GAPS: Gap[] = [
  {
    names: DOUBLE_ONLY,
    mayNeed: (file, call) => sideOf(file, call.name) !== "host" && lastType(file, call) !== "double",
  },
  {
    names: [...BEYOND_C, "sincospi"].flatMap((name) => [name, `${name}f`]),
    header: "overloads_host.h",
    mayNeed: (file, call) => sideOf(file, call.name) !== "device",
  },
  { names: ["sincos", "sincospi"], mayNeed: (file, call) => lastPointee(file, call) !== "double" },
  { names: ["__tanhf"], mayNeed: () => true },
  { names: ["__ffs"], mayNeed: (file, call) => /long/.test(lastType(file, call) ?? "") },
  { names: ["__ffsll"], mayNeed: (file, call) => !lastType(file, call)?.endsWith("long long") },
  {
    names: ["__ldg"],
    mayNeed: (file, call) =>
      (file.surroundings.headers.has("cuda_bf16.h") || file.tokens.hasAny(NOT_LOADED_BY_HIP)) &&
      !LOADED_BY_HIP.test(lastPointee(file, call) ?? ""),
  },
];

export const missingOverload: Rule = {
  id: "missing-overload",
  severity: "note",
  summary: "Supplies the overloads of mathematical functions, __ffs and __ldg that HIP leaves out",
  problem:
    "HIP computes rsqrt and others in double for a float, has them for the device only, and rejects sincos on " +
    "floats and __ffsll on a uint64_t.",
  advice: "Nothing to do. The calls stay as they are.",
  example: {
    cuda: "__device__ void turn(float angle, float *s, float *c) { sincos(angle, s, c); }",
    hip: '#include "hipify_support/overloads.h"\n\n__device__ void turn(float angle, float *s, float *c) { sincos(angle, s, c); }',
  },
  apply(file, out) {
    if (!file.isSeenByNvcc()) return;
    for (const { names, header = "overloads.h", mayNeed } of GAPS) {
      for (const call of callsOf(file, names)) {
        // `y0(top)` in a constructor's list, or `float y0(1)`, is no call.
        const isInArguments = file.tokens.word(file.tokens.enclosing(call.name)) === "(";
        const isInCode = isInArguments || file.tokens.directiveOf(call.name) || file.outline.functionAt(call.name);
        const before = file.tokens.previous(call.name);
        const isDeclared = /^(?:float|double|int|auto)$/.test(file.tokens.word(before));
        if (isInCode && !isDeclared) out.needsIf(header, call.name, () => mayNeed(file, call));
      }
    }
  },
};
