import type { AnalysedFile } from "../model/analysed-file.js";
import type { TokenRange } from "../scan/directives.js";
import type { ReportDetails, Use } from "../text/draft.js";
import type { Edit } from "../text/edits.js";
import type { RuleInfo } from "../text/findings.js";
import type { Definition } from "./names/definition.js";

export interface RuleOptions {
  /** `32` keeps CUDA's 32 lanes on every GPU; `native` takes the hardware's width. */
  warp: "32" | "native";
  /** Prefer the roc* libraries to the hip* ones. */
  roc: boolean;
  /** Turn `<<<…>>>` into hipLaunchKernelGGL. */
  launchMacro: boolean;
  /** The ROCm release that the port is for. Whatever is newer is reported. */
  rocm: string;
  /** `.cu` files become `.hip`, so includes of them must follow. */
  rename: boolean;
  /** The result is one file on its own, not a part of a ported tree. */
  inlineSupport: boolean;
  /** The sources keep CUDA's names, and go on building with nvcc alone. */
  keepCuda: boolean;
  /** Another tool renames them, so a definition can do no more than give HIP's name. */
  onlyRenamesDefined?: boolean;
  /** The GPUs that the port is for. Empty where they are not known. */
  offloadArch: string[];
}

/** A token's index, or a range of tokens. */
export type Place = number | TokenRange;

/** Where a rule puts its edits and findings. Code that no AMD build compiles gets no findings, and HIP code no edits. */
export interface RuleOutput {
  /** The edits of one call are applied together or not at all. */
  edit(...edits: Edit[]): void;
  /** The same, for edits that nvcc takes too. */
  editForBoth(...edits: Edit[]): void;
  /** The severity and the advice default to the rule's. */
  report(at: Place, message: string, details?: ReportDetails): void;
  /** Reports an error in each file that includes this one and defines the macro. */
  reportWhereDefined(macro: string, message: string): void;
  /**
   * Takes tokens away from the general rules, such as renaming, and runs `translate` for them.
   * Where two rules want one token, the rule that asks for the wider range gets it.
   */
  own(at: Place, translate?: () => void): void;
  /** For general rules: runs `translate` unless some rule owns the token. */
  unlessOwned(token: number, translate: () => void): void;
  /** Where the project keeps CUDA's names, the definition takes the place of the edits that `translate` makes. */
  define(site: TokenRange, definition: () => Definition | undefined, translate: () => void): void;
  /** Includes a support header in front of this token. */
  needs(header: string, token: number): void;
  /** Like `needs`, if `test` passes. The test is skipped where an earlier token already needs the header. */
  needsIf(header: string, token: number, test: () => boolean): void;
  count(use: Use): void;
}

export interface Rule extends RuleInfo {
  /**
   * What becomes of its edits where the project keeps CUDA's names: nvcc takes them too, or the generated headers
   * do their work. By default, the lines stand twice, under `#ifdef`.
   */
  keepCuda?: "for-both" | "generated";
  apply(file: AnalysedFile, out: RuleOutput, options: RuleOptions): void;
}
