import type { AnalysedFile } from "../facts/analysed-file.js";
import { SOURCE_RULES } from "../rules/index.js";
import type { Place, Rule, RuleOptions, RuleOutput } from "../rules/rule.js";
import { Draft } from "../text/draft.js";
import type { Edit } from "../text/edits.js";

/** Each support header to the tokens that need it. */
export type Needs = Map<string, number[]>;

/** An error that a macro of an including file switches on. */
export interface Trap {
  rule: Rule;
  macro: string;
  message: string;
}

export function runRules(file: AnalysedFile, options: RuleOptions): { draft: Draft; needs: Needs; traps: Trap[] } {
  const { tokens, branches } = file;
  const draft = new Draft();
  const needs: Needs = new Map();
  const traps: Trap[] = [];
  const claimed = new Uint8Array(tokens.count);
  const firstOf = (at: Place): number => (typeof at === "number" ? at : at.first);
  const isLeftAlone = ({ start, end }: Edit): boolean =>
    tokens.chains.length > 0 &&
    branches.isLeftAlone(tokens.at(start)) &&
    branches.isLeftAlone(tokens.at(Math.max(start, end - 1)));
  const outputFor = (rule: Rule): RuleOutput => ({
    edit(...edits) {
      if (!edits.some(isLeftAlone)) draft.edit(rule, ...edits);
    },
    report(at, message, details) {
      if (branches.isLive(firstOf(at))) draft.report(rule, tokens.span(at), message, details);
    },
    reportWhereDefined: (macro, message) => void traps.push({ rule, macro, message }),
    claim: (at) => void claimed.fill(1, firstOf(at), (typeof at === "number" ? at : at.last) + 1),
    isClaimed: (token) => claimed[token] === 1,
    needs(header, token) {
      if (branches.isLeftAlone(token)) return;
      const known = needs.get(header);
      if (known) known.push(token);
      else needs.set(header, [token]);
    },
    count: (use) => draft.count(use),
  });
  for (const rule of SOURCE_RULES) rule.apply(file, outputFor(rule), options);
  return { draft, needs, traps };
}
