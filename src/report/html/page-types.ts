// What the page's scripts read. They are type-checked against this file.

export type PageSeverity = "error" | "warning" | "note";

export interface PageFinding {
  line: number;
  column: number;
  length: number;
  severity: PageSeverity;
  rule: string;
  message: string;
  subject: string;
  /** An index into the page's advice. */
  advice: number;
  /** An index into the causes of the overview. A note has none. */
  cause?: number;
}

export interface PageFile {
  path: string;
  kind: string;
  state: "fix" | "check" | "automatic" | "unchanged";
  changedLines: number;
  /** Each library to the names of it that the file uses. */
  libraries: Record<string, string[]>;
  findings: PageFinding[];
  /** A PageSource as JSON, deflated, in base 64. It is unpacked when the file is opened. */
  source?: string;
}

export interface PageSource {
  before: string;
  changes: { at: number; removed: number; added: string[] }[];
}

export interface PageData {
  files: PageFile[];
  advice: string[];
  /** A rule's id to what goes wrong on AMD, and to the advice that this text goes with. */
  rules: Record<string, { problem: string; advice: string }>;
}
