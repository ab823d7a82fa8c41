import type { AnalysedFile } from "../facts/analysed-file.js";
import { SOURCE_RULES } from "../rules/index.js";
import type { Place, Rule, RuleOptions, RuleOutput } from "../rules/rule.js";
import { isWithin } from "../scan/directives.js";
import { Draft, type ReportDetails, type Use } from "../text/draft.js";
import type { Edit } from "../text/edits.js";
import type { RuleInfo } from "../text/findings.js";
import { addTo } from "../text/lists.js";

/** Each support header to the tokens that need it. */
export type Needs = Map<string, number[]>;

/** An error that a macro of an including file switches on. */
export interface Trap {
  rule: Rule;
  macro: string;
  message: string;
}

export interface RulesOutcome {
  draft: Draft;
  needs: Needs;
  traps: Trap[];
}

export const tooComplex: RuleInfo = {
  id: "too-complex",
  severity: "warning",
  summary: "Reports a rule that could not follow an expression of many thousand terms",
  problem: "The rule stopped there. The other rules ran on the whole file.",
  advice: "Look for what the rule does in the rest of the file: `hipify-ts explain RULE` says what that is.",
};

class Collector implements RuleOutput {
  readonly draft = new Draft();
  readonly needed: Needs = new Map();
  readonly traps: Trap[] = [];
  private readonly claimed: Uint8Array;

  constructor(
    private readonly file: AnalysedFile,
    public rule: Rule,
  ) {
    this.claimed = new Uint8Array(file.tokens.count);
  }

  edit(...edits: Edit[]): void {
    const { tokens, branches } = this.file;
    if (branches.leavesSomeAlone && tokens.chains.length > 0 && edits.some((edit) => this.isLeftAlone(edit))) return;
    this.draft.edit(this.rule, ...edits);
  }

  private isLeftAlone({ start, end }: Edit): boolean {
    const { tokens, branches } = this.file;
    return branches.isLeftAlone(tokens.at(start)) && branches.isLeftAlone(tokens.at(Math.max(start, end - 1)));
  }

  report(at: Place, message: string, details?: ReportDetails): void {
    const { tokens, branches } = this.file;
    if (branches.isLive(typeof at === "number" ? at : at.first))
      this.draft.report(this.rule, tokens.span(at), message, details);
  }

  reportWhereDefined(macro: string, message: string): void {
    this.traps.push({ rule: this.rule, macro, message });
  }

  claim(at: Place): void {
    if (typeof at === "number") this.claimed[at] = 1;
    else this.claimed.fill(1, at.first, at.last + 1);
  }

  isClaimed(token: number): boolean {
    return this.claimed[token] === 1;
  }

  needs(header: string, token: number): void {
    if (!this.file.branches.isLeftAlone(token)) addTo(this.needed, header, token);
  }

  needsIf(header: string, token: number, test: () => boolean): void {
    const { tokens } = this.file;
    const earlier = this.needed.get(header)?.at(-1) ?? Infinity;
    const isThere = earlier <= token && isWithin(tokens.branchOf(token), tokens.branchOf(earlier));
    if (!isThere && test()) this.needs(header, token);
  }

  count(use: Use): void {
    this.draft.count(use);
  }
}

export function runRules(file: AnalysedFile, options: RuleOptions): RulesOutcome {
  const out = new Collector(file, SOURCE_RULES[0] as Rule);
  for (const rule of SOURCE_RULES) {
    out.rule = rule;
    try {
      rule.apply(file, out, options);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      out.draft.report(tooComplex, { start: 0, end: 0 }, `an expression is too long or deep for the rule ${rule.id}`);
    }
  }
  return { draft: out.draft, needs: out.needed, traps: out.traps };
}
