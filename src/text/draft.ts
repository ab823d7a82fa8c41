import type { Edit, Span } from "./edits.js";
import type { RuleInfo, Severity } from "./findings.js";

/** One occurrence of something of CUDA's, for the statistics. */
export interface Use {
  name: string;
  /** hipify-clang's category and API. */
  category: string;
  api: string;
  converted: boolean;
  target?: string;
  library?: string;
  /** The first ROCm release with the target, where that is later than the oldest supported one. */
  since?: string;
}

export interface ReportDetails {
  severity?: Severity;
  advice?: string;
  /** What the finding is about. The default is the text that it points at. */
  subject?: string;
}

export interface RuleChange {
  rule: RuleInfo;
  edits: Edit[];
}

export interface RuleReport extends ReportDetails {
  rule: RuleInfo;
  span: Span;
  message: string;
}

/** What the rules have made of one file, in any language, before it is applied. */
export class Draft {
  readonly changes: RuleChange[] = [];
  readonly reports: RuleReport[] = [];
  readonly uses: Use[] = [];

  /** The edits of one call are applied together or not at all. */
  edit(rule: RuleInfo, ...edits: Edit[]): void {
    if (edits.length > 0) this.changes.push({ rule, edits });
  }

  report(rule: RuleInfo, span: Span, message: string, details: ReportDetails = {}): void {
    this.reports.push({
      rule,
      span,
      message,
      severity: details.severity,
      advice: details.advice,
      subject: details.subject,
    });
  }

  count(use: Use): void {
    this.uses.push(use);
  }
}
