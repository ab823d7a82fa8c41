import type { Position } from "./lines.js";

/** `error`: it will not build or work as it is. `warning`: it builds but may differ. `note`: a choice made for you. */
export type Severity = "error" | "warning" | "note";

/** What every report and `explain` know about a rule. */
export interface RuleInfo {
  id: string;
  severity: Severity;
  /** One line: what the rule does or finds. */
  summary: string;
  /** What goes wrong with AMD's compiler or hardware. */
  problem: string;
  /** How to repair it. */
  advice: string;
  /** CUDA code, and what it becomes through the rule or by hand. */
  example?: { cuda: string; hip: string };
}

export interface Finding extends Position {
  rule: string;
  severity: Severity;
  message: string;
  advice: string;
  /** What it is about: one of CUDA's names, a header, or else the text that it points at. */
  subject: string;
  /** The input line that the finding points into. */
  sourceLine: string;
  /** How many characters of that line it covers. */
  length: number;
}
