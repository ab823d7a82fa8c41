// Code that nvcc takes, and that clang refuses or compiles differently.

import type { Rule } from "../rule.js";
import { autoRestrict } from "./auto-restrict.js";
import { deductionGuide } from "./deduction-guide.js";
import { dependentBase } from "./dependent-base.js";
import { devicePass } from "./device-pass.js";
import { externShared } from "./extern-shared.js";
import { finalReturn } from "./final-return.js";
import { hostCall } from "./host-call.js";
import { hostMath } from "./host-math.js";
import { oldVote } from "./old-vote.js";
import { pragmaInMacro } from "./pragma-in-macro.js";
import { redeclaredSpace } from "./redeclared-space.js";
import { toolkitInternals } from "./toolkit-internals.js";
import { unconstructed } from "./unconstructed.js";
import { variableLengthCast } from "./variable-length-cast.js";

export const dialectRules: Rule[] = [
  autoRestrict,
  redeclaredSpace,
  devicePass,
  deductionGuide,
  hostMath,
  dependentBase,
  externShared,
  variableLengthCast,
  unconstructed,
  finalReturn,
  hostCall,
  pragmaInMacro,
  toolkitInternals,
  oldVote,
];
