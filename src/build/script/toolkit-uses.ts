// Decides which mentions of the toolkit may come to name ROCm, whose folder may be /usr: those that are known to
// reach only a compiler, a linker or a search path, and the conditions that guard them.
import type { Span } from "../../text/edits.js";
import { BUILDS, Use } from "../reach.js";
import type { Family } from "./family.js";
import type { Flow } from "./flow.js";
import { HOST_VARIABLE, type Invocation, NVCC_VARIABLE } from "./invocations.js";
import { type Mention, mentionsIn } from "./mentions.js";
import type { Script } from "./script.js";
import { ToolkitVariables } from "./toolkit-variables.js";
import type { Variables } from "./variables.js";

const PATH_FLAG = /(?:^|[\s"'=,(])(?:-[IL]|--?(?:isystem|include-path|library-path|rpath(?:-link)?))[\s=,]*["']?$/;
const LOOKS_UP = /\b(?:which|type|hash|whereis|command +-[vV])(?: +-\w+)* +["']?$/;
const CUTS_TEXT = /subst\s+-|:-\w*%?=|\$\{\w+(?:\[.\])?(?:[#/]|:\d)|\b(?:sed|cut|awk|tr|perl|expr|grep +-\w*o)\b/;
const LOOK_BEHIND = 32;

export class ToolkitUses {
  readonly variables: ToolkitVariables;
  private readonly mentions = new Map<Script, Mention[]>();
  private readonly nvccMentions = new Map<Script, Mention[]>();
  private isHandledElsewhere?: boolean;
  private cutsText?: boolean;

  constructor(
    private readonly family: Family,
    variables: Variables,
    private readonly invocations: Invocation[],
    private readonly flow: Flow,
  ) {
    this.variables = new ToolkitVariables(family, variables);
  }

  mentionsIn(script: Script): Mention[] {
    const mentions = this.mentions.get(script) ?? mentionsIn(script, this.variables);
    this.mentions.set(script, mentions);
    return mentions;
  }

  nvccMentionsIn(script: Script): Mention[] {
    const mentions = this.nvccMentions.get(script) ?? this.mentionsIn(script).filter(({ kind }) => kind === "nvcc");
    this.nvccMentions.set(script, mentions);
    return mentions;
  }

  mayChange(script: Script, mention: Mention): boolean {
    const { variable, condition } = this.flow.destinationAt(script, mention.start);
    const uses = this.flow.usesAt(script, mention.start);
    const before = textBefore(script, mention);
    if (uses & Use.unknown) return !!(uses & Use.compiler) && mention.kind === "path" && this.staysFlag(before);
    if (mention.kind === "nvcc") {
      if (mention.text.includes("/") && this.variables.isOwn(mention.text.replaceAll('"', ""))) return false;
      const isLookedUp = mention.text.includes("/") || LOOKS_UP.test(before);
      if (condition && !isLookedUp) return this.comparesCompiler(script, condition);
      if (uses & BUILDS || namesCompiler(variable))
        return !isLookedUp || !(uses & Use.otherProgram) || namesCompiler(variable);
      return isLookedUp && this.guardsBuild(script, mention, uses);
    }
    // Such a variable keeps its value, and is replaced where it is used.
    if (variable !== undefined && this.variables.heldBy(variable) !== undefined) return false;
    if (PATH_FLAG.test(before) && !condition && !(uses & Use.message && variable === undefined)) return true;
    if (uses & Use.otherProgram) return false;
    return (uses & BUILDS) !== 0 || this.guardsBuild(script, mention, uses);
  }

  /** `-I/usr/include` names no file, so any program may get it, unless the script can take the flag off again. */
  private staysFlag(before: string): boolean {
    this.cutsText ??= this.family.isCut || this.family.scripts.some(({ text }) => CUTS_TEXT.test(text));
    return /(?:^|[\s"'=])-[IL]$/.test(before) && !this.cutsText;
  }

  /** As `ifeq ($(CC),nvcc)` does, which must follow the variable. */
  private comparesCompiler({ text }: Script, condition: Span[]): boolean {
    const [first] = condition;
    const names = text.slice(first?.start, first?.end).match(/(?<=\$[({]?)\w+/g) ?? [];
    return names.some((name) => (this.flow.usesOf(name) & (Use.compiler | Use.unknown)) === Use.compiler);
  }

  /** A build that asks whether CUDA is there has to ask for ROCm. A script that installs or removes CUDA does not. */
  private guardsBuild(script: Script, mention: Mention, uses: number): boolean {
    if (!(uses & Use.test) || uses & Use.otherProgram || this.choosesOwnValue(script, mention)) return false;
    this.isHandledElsewhere ??= this.family.scripts.some((one) =>
      this.mentionsIn(one).some(({ start, kind }) => kind !== "header" && this.flow.usesAt(one, start) & Use.unknown),
    );
    const last = this.invocations.findLast((one) => one.script === script);
    const buildsLater = last ? last.program.start > mention.start : this.invocations.length > 0;
    return !this.isHandledElsewhere && (script.dialect === "make" || buildsLater);
  }

  /** `ifndef CUDA_HOME` in front of an assignment to CUDA_HOME. */
  choosesOwnValue({ text }: Script, { text: written, end }: Mention): boolean {
    const name = /^"?\$*[({]?(\w+)/.exec(written)?.[1];
    const following = text
      .slice(end, end + 8 * LOOK_BEHIND)
      .split("\n", 3)
      .join("\n");
    return name !== undefined && new RegExp(`(?:^|[\\s;])${name}\\s*[:?]?=`).test(following);
  }
}

export function namesCompiler(variable = ""): boolean {
  return (
    NVCC_VARIABLE.test(variable.toUpperCase()) ||
    /_(?:CC|CXX|LD)$|^NVCC_(?:BIN|EXE|CMD)$/.test(variable) ||
    HOST_VARIABLE.test(variable)
  );
}

export function textBefore({ text }: Script, { start }: Span): string {
  return text.slice(Math.max(0, start - LOOK_BEHIND), start);
}
