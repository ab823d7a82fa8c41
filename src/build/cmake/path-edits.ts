// The toolkit's folders and nvcc: rewritten where they reach only a compiler or a search, and reported elsewhere.
import { headerMapping } from "../../mappings/headers.js";
import type { Span } from "../../text/edits.js";
import { BUILDS, Use } from "../reach.js";
import { buildCompiler, buildLeftover, buildToolkit, rocmAtRisk } from "../rules.js";
import { LIBRARY_FILE, rocmPathOf } from "../toolkit-layout.js";
import type { CmakePort } from "./cmake-port.js";
import { FOUND_PATH } from "./flow.js";
import type { Argument, Command } from "./parse.js";
import { libraryNamed } from "./tables.js";

const CANDIDATE = /(?:(?<=-[IL])(?=[/$])|(?<![\w.+*/}-])(?!-[IL]))(?:[\w.+*/-]|\$(?:ENV)?\{\w+\})+/g;
const MAY_MENTION = /nv|cu|nccl|npp|\$/i;
const NVCC = /^(?:(?:\/|\$\{\w*CUDA|\$ENV).*\/)?nvcc$/;

export interface CmakeMention extends Span {
  text: string;
  command: Command;
  argument: Argument;
  uses: number;
  /** What follows the toolkit's folder, for a path in it. */
  below?: string;
}

export function editPaths(port: CmakePort): void {
  const mentions = mentionsIn(port);
  const isHandledElsewhere = mentions.some(({ uses }) => uses & Use.unknown);
  for (const mention of mentions) {
    if (port.isEdited(mention) || port.reported.has(mention.end)) continue;
    if (port.travels || mention.argument.kind === "bracket" || !editMention(port, mention, isHandledElsewhere))
      reportLeftover(port, mention);
  }
}

export function mentionsIn(port: CmakePort): CmakeMention[] {
  const mentions: CmakeMention[] = [];
  for (const command of port.commands) {
    for (const argument of command.args.filter(({ text }) => MAY_MENTION.test(text))) {
      port.each(argument, CANDIDATE, ([text], at) => {
        const below = port.flow.below(text);
        const uses = port.flow.usesOf(command, argument);
        if (below !== undefined || namesCuda(text)) mentions.push({ ...at, text, command, argument, uses, below });
        else if (port.isPorted && uses & Use.unknown && /^\$\{ROCM_(?:ROOT|LIB|INCLUDE)\}/.test(text))
          port.draft.report(rocmAtRisk, at, `${text} reaches a command that is no compiler`);
      });
    }
  }
  return mentions;
}

function namesCuda(text: string): boolean {
  const library = LIBRARY_FILE.exec(text)?.[1] ?? /^-l(\w+)$/.exec(text)?.[1];
  const header = /(?:^|\/)((?:cu|nv|nccl|npp)\w*\.h)$/.exec(text)?.[1];
  return (
    NVCC.test(text) || isFoundPath(text) || Boolean(library ? libraryNamed(library) : header && headerMapping(header))
  );
}

function isFoundPath(text: string): boolean {
  return FOUND_PATH.test(/^\$\{(\w+)\}/.exec(text)?.[1] ?? "");
}

/** False where the mention is left as it is, and needs a finding. */
function editMention(port: CmakePort, mention: CmakeMention, isHandledElsewhere: boolean): boolean {
  const { text, command, argument, uses, below } = mention;
  const point = (target: string, name: string): true => {
    port.replace(name === "nvcc" ? buildCompiler : buildToolkit, mention, target, name);
    port.needsSupport = true;
    return true;
  };
  if (uses & Use.unknown) return false;
  if (NVCC.test(text) || below === "bin/nvcc") {
    const isLookedFor = text.includes("/") && uses & Use.test && !isHandledElsewhere;
    return Boolean(uses & Use.compiler || isLookedFor) && point(`\${HIPIFY_NVCC}`, "nvcc");
  }
  // The support module sets these, and translates the libraries that a target links.
  if (isFoundPath(text) && !/\/lib64\b/.test(text)) return true;
  if (below === undefined) return (uses & Use.compiler) !== 0 && !text.endsWith(".h");
  const { variable } = port.flow.destinationOf(command, argument);
  if (variable !== undefined && port.flow.heldBy(variable) !== undefined) return false;
  const target = rocmPathOf(below);
  const isGuard = uses & Use.test && !isHandledElsewhere;
  if (!target || uses & Use.otherProgram || !(uses & BUILDS || isGuard)) return false;
  return point(`\${${target.from === "root" ? "ROCM_ROOT" : "ROCM_LIB"}}${target.rest}`, "toolkit folder");
}

function reportLeftover(port: CmakePort, mention: CmakeMention): void {
  const { text, command, argument, uses } = mention;
  const { variable = "" } = port.flow.destinationOf(command, argument);
  const isKeptValue = mention.below !== undefined && port.flow.heldBy(variable) !== undefined;
  const isIdle = (uses & ~Use.message) === 0;
  if ((isKeptValue || isIdle) && text.startsWith("$")) return;
  const reason = isKeptValue
    ? `${variable} keeps its value, and the build's uses of it are replaced`
    : isIdle
      ? "it is only printed, or not used"
      : "it is not known to reach only a compiler, a linker or a search path";
  const message = isFoundPath(text)
    ? `${text} is not pointed at ROCm: ${reason}`
    : `${text} still names CUDA: ${reason}`;
  port.draft.report(buildLeftover, mention, message, { severity: isKeptValue || isIdle ? "note" : "warning" });
}
