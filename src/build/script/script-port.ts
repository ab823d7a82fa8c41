import { posix } from "node:path";
import { Draft } from "../../text/draft.js";
import type { Edit, Span } from "../../text/edits.js";
import type { RuleInfo } from "../../text/findings.js";
import type { BuildContext, SourceNeeds } from "../context.js";
import type { FlagSettings } from "../flags.js";
import { type Family, familyOf } from "./family.js";
import { type Invocation, invocationsIn, PRELUDE_MARK, WRAPPER_VARIABLE } from "./invocations.js";
import type { Script } from "./script.js";
import { Variables } from "./variables.js";

/** The variables that a port may add to a script. */
export type Setting = "HIP_ARCH" | "ROCM_ROOT" | "ROCM_LIB" | typeof WRAPPER_VARIABLE;

const SIGNS_OF_CUDA =
  /\bnvcc\b|\bNVCC\b|-lcu(?:da|blas|fft|rand|sparse|solver)|\/cuda\b|\$[({]?CUDA_?(?:HOME|PATH|ROOT|INC|LIB)/;

/** One script while it is ported: what is known of it, and what has been decided. */
export class ScriptPort {
  readonly draft = new Draft();
  readonly family: Family;
  readonly variables: Variables;
  readonly invocations: Invocation[];
  readonly flagSettings: FlagSettings;
  /** Variables of the environment that are to name ROCm. */
  readonly pinned = new Set<string>();
  /** Whether the wrapper may be run from another folder. */
  wrapperTravels = false;
  /** By offset: the end of the furthest replacement over it. */
  private readonly replacedUpTo: Int32Array;
  private hasSignOfCuda?: boolean;

  constructor(
    readonly script: Script,
    readonly context: BuildContext,
  ) {
    this.replacedUpTo = new Int32Array(script.text.length);
    this.family = familyOf(script, context.files);
    this.variables = new Variables(this.family);
    this.invocations = invocationsIn(this.family, this.variables);
    this.flagSettings = {
      architecture: [`--offload-arch=${this.refer("HIP_ARCH")}`],
      needsCxx17: () => this.sources().needsCxx17,
    };
  }

  refer(setting: Setting): string {
    return this.script.dialect === "make" ? `$(${setting})` : `\${${setting}}`;
  }

  wrapper(travels = false): string {
    this.wrapperTravels ||= travels;
    const reference = this.refer(WRAPPER_VARIABLE);
    return this.script.dialect === "shell" && !travels ? `"${reference}"` : reference;
  }

  edit(rule: RuleInfo, ...edits: Edit[]): void {
    this.draft.edit(rule, ...edits);
    for (const edit of edits) this.keep(edit);
  }

  /** Later steps leave the span alone. */
  keep({ start, end }: Span): void {
    for (let at = start; at < end; at++) this.replacedUpTo[at] = Math.max(this.replacedUpTo[at] ?? 0, end);
  }

  isReplaced({ start, end }: Span): boolean {
    return end <= (this.replacedUpTo[start] ?? 0);
  }

  usesCuda(): boolean {
    const isSign = ({ text, code }: Script): boolean =>
      text.includes(PRELUDE_MARK) || code.some(({ start, end }) => SIGNS_OF_CUDA.test(text.slice(start, end)));
    this.hasSignOfCuda ??= this.family.scripts.some(isSign);
    return this.hasSignOfCuda;
  }

  /** A script in a folder of its own, such as make/, builds the sources above it. */
  sources(): SourceNeeds {
    for (let folder = posix.dirname(this.script.path); ; folder = posix.dirname(folder)) {
      const needs = this.context.sourcesIn(folder);
      if (needs.extensions.size > 0 || folder === ".") return needs;
    }
  }
}
