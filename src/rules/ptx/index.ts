import type { Rule } from "../rule.js";

export const ptxRules: Rule[] = [];
