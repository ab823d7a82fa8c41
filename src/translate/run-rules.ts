import { KeepRecord } from "../keep/record.js";
import type { AnalysedFile } from "../model/analysed-file.js";
import { SOURCE_RULES } from "../rules/index.js";
import type { Definition } from "../rules/names/definition.js";
import type { Place, Rule, RuleOptions, RuleOutput } from "../rules/rule.js";
import type { TokenRange } from "../scan/directives.js";
import { isWithin } from "../scan/directives.js";
import type { RuleChange } from "../text/draft.js";
import { Draft, type ReportDetails, type Use } from "../text/draft.js";
import type { Edit } from "../text/edits.js";
import type { RuleInfo } from "../text/findings.js";
import { addTo } from "../text/lists.js";
import { isStackOverflow } from "../text/user-error.js";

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
  /** Present where the project keeps CUDA's names. */
  record?: KeepRecord;
}

export const tooComplex: RuleInfo = {
  id: "too-complex",
  severity: "warning",
  summary: "Reports a rule that could not follow an expression of many thousand terms",
  problem: "The rule stopped there. The other rules ran on the whole file.",
  advice: "Look for what the rule does in the rest of the file: `hipify-ts explain RULE` says what that is.",
};

interface Deferred<At> {
  rule: Rule;
  at: At;
  translate?: () => void;
}

class Collector implements RuleOutput {
  readonly draft = new Draft();
  readonly needed: Needs = new Map();
  readonly traps: Trap[] = [];
  private readonly claims: Deferred<TokenRange>[] = [];
  private readonly defaults: Deferred<number>[] = [];

  constructor(
    private readonly file: AnalysedFile,
    public rule: Rule,
    readonly record?: KeepRecord,
  ) {}

  edit(...edits: Edit[]): void {
    const { tokens, branches } = this.file;
    if (branches.leavesSomeAlone && tokens.chains.length > 0 && edits.some((edit) => this.isLeftAlone(edit))) return;
    this.draft.edit(this.rule, ...edits);
    if (edits.length > 0) this.record?.noteChange(this.draft.changes.at(-1) as RuleChange, this.rule.keepCuda);
  }

  editForBoth(...edits: Edit[]): void {
    const before = this.draft.changes.length;
    this.edit(...edits);
    for (const change of this.draft.changes.slice(before)) this.record?.noteChange(change, "for-both");
  }

  define(site: TokenRange, definition: () => Definition | undefined, translate: () => void): void {
    if (this.record) this.record.within(site, definition(), translate);
    else translate();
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

  own(at: Place, translate?: () => void): void {
    this.claims.push({ rule: this.rule, at: typeof at === "number" ? { first: at, last: at } : at, translate });
  }

  unlessOwned(at: number, translate: () => void): void {
    this.defaults.push({ rule: this.rule, at, translate });
  }

  /** Runs when every rule has spoken, so that their order decides nothing. */
  settle(): void {
    const owned = new Uint8Array(this.claims.length > 0 ? this.file.tokens.count : 0);
    const width = ({ at }: Deferred<TokenRange>): number => at.last - at.first;
    for (const claim of this.claims.sort((a, b) => width(b) - width(a) || byRuleId(a, b))) {
      const tokens = owned.subarray(claim.at.first, claim.at.last + 1);
      if (tokens.includes(1)) continue;
      tokens.fill(1);
      this.run(claim.rule, claim.translate);
    }
    for (const { rule, at, translate } of this.defaults) if (!owned[at]) this.run(rule, translate);
    this.draft.changes.sort(byRuleId);
    this.draft.reports.sort(byRuleId);
  }

  run(rule: Rule, work: (() => void) | undefined): void {
    this.rule = rule;
    try {
      work?.();
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      this.draft.report(tooComplex, { start: 0, end: 0 }, `an expression is too long or deep for the rule ${rule.id}`);
    }
  }

  needs(header: string, token: number): void {
    if (this.file.branches.isLeftAlone(token)) return;
    if (this.record) this.record.noteNeed(header, token, this.rule.keepCuda === "generated");
    else addTo(this.needed, header, token);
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

function byRuleId(a: { rule: RuleInfo }, b: { rule: RuleInfo }): number {
  return a.rule.id < b.rule.id ? -1 : Number(a.rule.id !== b.rule.id);
}

export function runRules(file: AnalysedFile, options: RuleOptions, rules = SOURCE_RULES): RulesOutcome {
  const out = new Collector(
    file,
    rules[0] as Rule,
    options.keepCuda ? new KeepRecord(!!options.onlyRenamesDefined) : undefined,
  );
  for (const rule of rules) out.run(rule, () => rule.apply(file, out, options));
  out.settle();
  return { draft: out.draft, needs: out.needed, traps: out.traps, record: out.record };
}
