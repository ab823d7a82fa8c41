import type { Action } from "../files/plan.js";
import type { Skipped } from "../files/walk.js";
import type { GeneratedFile } from "../translate/support-files.js";
import type { Translation } from "../translate/translation.js";
import type { FileKind } from "../translate/translator.js";

/** One translated file. */
export interface FileResult extends Omit<Translation, "text" | "includes" | "layer"> {
  /** From the project's root. */
  path: string;
  /** As the user would write it. Findings carry this one. */
  shownPath: string;
  kind: FileKind;
  /** The new bytes. Absent where nothing changed. */
  content?: Uint8Array;
  /** The input and the output, for the files that change, have findings or hold CUDA, where `keepText` asks for them. */
  texts?: { before: string; after: string };
  seconds: number;
}

/** What the real compiler made of a port. */
export interface Verification {
  passed: boolean;
  /** The user's command. Without one, `sources` were compiled one by one, and nothing was linked. */
  build?: string;
  sources: number;
}

/** What a run made of its inputs. Every report is a view of this. */
export interface PortResult {
  root: string;
  files: FileResult[];
  /** The support files that they need. */
  generated: GeneratedFile[];
  /** What was left out of the port. */
  skipped: Skipped[];
  /** The folder that the actions' paths start from. */
  destination: string;
  /** What was done to the destination or, in a dry run, would be. */
  actions: Action[];
  /** The change to an output folder's manifest that goes with the actions. */
  bookkeeping: Action[];
  /** In a dry run: why a real one would write nothing. */
  refusals: string[];
  /** The output files in which hand edits and the new port disagree. Each has marks in git's style. */
  conflicts?: string[];
  /** Files that could not be read or written. */
  failures: string[];
  remarks: string[];
  /** Absent where no compiler was asked. */
  verification?: Verification;
  seconds: number;
}
