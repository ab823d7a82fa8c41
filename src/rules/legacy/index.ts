import type { Rule } from "../rule.js";

export const legacyRules: Rule[] = [];
