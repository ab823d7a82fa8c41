import type { Rule } from "../rule.js";
import { directedRounding } from "./directed-rounding.js";

export const intrinsicRules: Rule[] = [directedRounding];
