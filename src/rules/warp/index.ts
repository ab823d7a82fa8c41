import type { Rule } from "../rule.js";

export const warpRules: Rule[] = [];
