import type { Rule } from "../rule.js";
import { asmConstraint } from "./asm-constraint.js";
import { inlinePtx } from "./inline-ptx.js";
import { ptxSwitch } from "./ptx-switch.js";
import { unsupportedPtx } from "./unsupported-ptx.js";

export const ptxRules: Rule[] = [ptxSwitch, inlinePtx, unsupportedPtx, asmConstraint];
