import type { Rule } from "../rule.js";
import { atomicOverload } from "./atomic-overload.js";
import { directedRounding } from "./directed-rounding.js";
import { hostConversion } from "./host-conversion.js";
import { minMax } from "./min-max.js";
import { missingOverload } from "./missing-overload.js";
import { oldIntrinsic } from "./old-intrinsic.js";
import { resultType } from "./result-type.js";

export const intrinsicRules: Rule[] = [
  directedRounding,
  oldIntrinsic,
  hostConversion,
  resultType,
  minMax,
  atomicOverload,
  missingOverload,
];
