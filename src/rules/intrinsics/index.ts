import type { Rule } from "../rule.js";

export const intrinsicRules: Rule[] = [];
