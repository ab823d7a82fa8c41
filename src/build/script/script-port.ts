import { posix } from "node:path";
import { Draft } from "../../text/draft.js";
import type { Edit, Span } from "../../text/edits.js";
import type { RuleInfo } from "../../text/findings.js";
import type { BuildContext, SourceNeeds } from "../context.js";
import type { FlagSettings } from "../flags.js";
import { type Family, familyOf } from "./family.js";
import { Flow } from "./flow.js";
import type { FORTRAN_WRAPPER_VARIABLE } from "./invocations.js";
import { type Invocation, invocationsIn, PRELUDE_MARK, WRAPPER_VARIABLE } from "./invocations.js";
import type { Script } from "./script.js";
import { ToolkitUses } from "./toolkit-uses.js";
import { Variables } from "./variables.js";
import { isSingleQuoted } from "./words.js";

/** The variables that a port may add to a script. */
export type Setting =
  | "HIP_ARCH"
  | "ROCM_ROOT"
  | "ROCM_LIB"
  | "HIP_PLATFORM_FLAG"
  | typeof WRAPPER_VARIABLE
  | typeof FORTRAN_WRAPPER_VARIABLE;

const SIGNS_OF_CUDA =
  /\bnvcc\b|\bNVCC\b|-lcu(?:da|blas|fft|rand|sparse|solver)|\/cuda\b|\$[({]?CUDA_?(?:HOME|PATH|ROOT|INC|LIB)/;

/** One script while it is ported: what is known of it, and what has been decided. */
export class ScriptPort {
  readonly draft = new Draft();
  readonly family: Family;
  readonly variables: Variables;
  readonly invocations: Invocation[];
  readonly flagSettings: FlagSettings;
  readonly flow: Flow;
  readonly toolkit: ToolkitUses;
  /** Whether the wrapper may be run from another folder. */
  wrapperTravels = false;
  /** By offset: the end of the furthest replacement over it. */
  private readonly replacedUpTo: Int32Array;
  private readonly names = new Map<Setting, string>();
  private hasSignOfCuda?: boolean;

  constructor(
    readonly script: Script,
    readonly context: BuildContext,
  ) {
    this.replacedUpTo = new Int32Array(script.text.length);
    this.family = familyOf(script, context.files);
    this.variables = new Variables(this.family);
    this.invocations = invocationsIn(this.family, this.variables);
    this.flow = new Flow(this.family, this.invocations);
    this.toolkit = new ToolkitUses(this.family, this.variables, this.invocations, this.flow);
    this.flagSettings = {
      architecture: [`--offload-arch=${this.refer("HIP_ARCH")}`],
      needsCxx17: () => this.sources().needsCxx17,
    };
  }

  /** A variable of the project's own keeps its name and its value. */
  nameOf(setting: Setting): string {
    let name = this.names.get(setting);
    if (!name) {
      const written = new RegExp(`\\b${setting}\\b`);
      const isTaken = ({ text }: Script): boolean =>
        text.includes(`HIPIFY_${setting}`) || (!text.includes(PRELUDE_MARK) && written.test(text));
      name = setting.startsWith("ROCM_") && this.family.scripts.some(isTaken) ? `HIPIFY_${setting}` : setting;
      this.names.set(setting, name);
    }
    return name;
  }

  refer(setting: Setting): string {
    return this.script.dialect === "make" ? `$(${this.nameOf(setting)})` : `\${${this.nameOf(setting)}}`;
  }

  wrapper(travels = false): string {
    this.wrapperTravels ||= travels;
    const reference = this.refer(WRAPPER_VARIABLE);
    return this.script.dialect === "shell" && !travels ? `"${reference}"` : reference;
  }

  edit(rule: RuleInfo, ...edits: Edit[]): void {
    this.draft.edit(rule, ...edits.map((edit) => this.expandingVariables(edit)));
    for (const edit of edits) this.keep(edit);
  }

  /** The shell expands nothing in single quotes, so a variable has to step out of them. */
  private expandingVariables(edit: Edit): Edit {
    const { dialect, text, code } = this.script;
    const [piece] = edit.pieces;
    if (dialect !== "shell" || typeof piece !== "string" || !piece.includes("${")) return edit;
    const command = code.findLast(({ start }) => start < edit.start);
    if (!command || command.end < edit.start || !isSingleQuoted(text, command.start, edit.start)) return edit;
    return { ...edit, pieces: [piece.replace(/"?(\$\{\w+\})"?/g, `'"$1"'`)] };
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
    this.hasSignOfCuda ??= [...this.family.scripts, ...this.family.callers].some(isSign);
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
