// Gives a Makefile or script that stays CUDA's a branch for USE_HIP, which leads it to the stand-in toolkit.

import { supportFolderFrom } from "../../mappings/support-folder.js";
import { LineOrder, linesAt } from "../../rules/includes/placement.js";
import type { Draft } from "../../text/draft.js";
import type { Span } from "../../text/edits.js";
import { insert, wrap } from "../../text/edits.js";
import { lineStartAt } from "../../text/lines.js";
import { BUILDS, Use } from "../reach.js";
import { buildLeftover } from "../rules.js";
import { hipSwitch, STAND_IN, TOOLKIT_FILES, TOOLKIT_SCRIPT } from "../stand-in.js";
import type { Invocation } from "./invocations.js";
import { isSource, onlyCompiles } from "./invocations.js";
import type { Mention } from "./mentions.js";
import { afterOpeningComments } from "./prelude.js";
import type { Script } from "./script.js";
import type { ScriptPort } from "./script-port.js";
import { type ToolkitUses, textBefore } from "./toolkit-uses.js";
import { isSingleQuoted } from "./words.js";

const MAKE_FRAGMENT = "hip.mk";
const MARK = "# USE_HIP=1 builds for AMD GPUs";
const DEFINES = "HIPIFY_DEFINES";
/** What an earlier run put in front of a path. */
const REDIRECTED = new RegExp(String.raw`${STAND_IN}(?:(?::%=\S*)?\),|:-|\S*" \|\| echo |:%=%/bin/\))$`);

/** Returns the support files that the script needs. */
export function addSwitch(port: ScriptPort, draft: Draft): string[] {
  const { script, toolkit } = port;
  const overrides = script.dialect === "make" ? variablesToOverride(port) : new Map<string, string>();
  for (const mention of toolkit.mentionsIn(script).filter(namesToolkit)) redirect(port, mention, overrides, draft);
  defineOwnSwitches(port, draft);
  if (!needsSwitch(port)) return [];
  const lines = [...overrides].map(([name, below]) => `override ${name} := $(${STAND_IN})${below && `/${below}`}`);
  addBlock(port, lines, draft);
  return [...TOOLKIT_FILES, ...(script.dialect === "make" ? [MAKE_FRAGMENT] : [])];
}

function namesToolkit({ kind }: Mention): boolean {
  return kind === "nvcc" || kind === "path";
}

/** One branch serves all the files that are read together, so it goes where the toolkit is named. */
function needsSwitch(port: ScriptPort): boolean {
  const { script, toolkit, family, invocations, flow } = port;
  const isUsed = (one: Script, mention: Mention): boolean =>
    namesToolkit(mention) && (flow.usesAt(one, mention.start) & (BUILDS | Use.test | Use.otherProgram)) !== 0;
  const namesIt = (one: Script): boolean => toolkit.mentionsIn(one).some((mention) => isUsed(one, mention));
  if (script.text.includes(MARK) || namesIt(script)) return true;
  if (family.scripts.some(namesIt)) return false;
  const own = invocations.filter((one) => one.script === script);
  const linksCuda = toolkit.mentionsIn(script).some(({ kind }) => kind === "library-flag");
  return (
    linksCuda ||
    own.some(({ compiler }) => compiler === "gpu") ||
    (own.length > 0 && port.usesCuda() && port.sources().hostUnitsUseGpu)
  );
}

/** By name, to what follows the toolkit's folder. Only variables that nothing but the build uses are overridden. */
function variablesToOverride({ script, toolkit, variables, flow, family }: ScriptPort): Map<string, string> {
  const overrides = new Map<string, string>();
  const isPlain = (name: string): boolean => !(flow.usesOf(name) & Use.unknown);
  for (const mention of toolkit.mentionsIn(script).filter(namesToolkit)) {
    const leading = leadingVariable(mention);
    const { variable } = flow.destinationAt(script, mention.start);
    const name = leading ?? variable;
    if (name === undefined || !isPlain(name) || text(script, mention).includes(STAND_IN)) continue;
    const held = toolkit.variables.heldBy(name);
    const values = variables.of(name).filter(([{ value }, home]) => !text(home, value).includes(STAND_IN));
    const isDerived =
      values.length > 0 && values.every(([{ value }, home]) => followsVariable(toolkit, text(home, value)));
    const isCompiler =
      values.length > 0 &&
      values.every(([{ words }]) => words.length === 1 && /(?:^|\/)nvcc$/.test(words[0]?.text ?? ""));
    // Make before 4.4 does not give the new PATH to $(shell).
    const isAsked = family.scripts.some((one) => new RegExp(String.raw`\$[({]shell .*\$[({]${name}\b`).test(one.text));
    if (held !== undefined && !isDerived) overrides.set(name, held);
    else if (!leading && isCompiler && (mention.text.includes("/") || isAsked)) overrides.set(name, "bin/nvcc");
  }
  return overrides;
}

function text(script: Script, { start, end }: Span): string {
  return script.text.slice(start, end);
}

function leadingVariable({ text: written }: Pick<Mention, "text">): string | undefined {
  return /^"?\$[({]?(\w+)/.exec(written)?.[1];
}

function followsVariable(toolkit: ToolkitUses, value: string): boolean {
  return toolkit.variables.heldBy(leadingVariable({ text: value.trim() }) ?? "") !== undefined;
}

/** A path that no overridden variable covers chooses for itself. */
function redirect(port: ScriptPort, mention: Mention, overrides: Map<string, string>, draft: Draft): void {
  const { script, toolkit, flow } = port;
  const { variable = "" } = flow.destinationAt(script, mention.start);
  const before = textBefore(script, mention);
  const line = script.text.slice(lineStartAt(script.text, mention.start), mention.start);
  const leading = leadingVariable(mention);
  const isMake = script.dialect === "make";
  const isCovered =
    isMake &&
    (overrides.has(variable) ||
      (leading !== undefined &&
        !(flow.usesOf(leading) & Use.unknown) &&
        toolkit.variables.heldBy(leading) !== undefined));
  const isTail = /[)}`]$/.test(before) && mention.text.startsWith("/");
  if (
    isCovered ||
    isTail ||
    REDIRECTED.test(line) ||
    mention.text.includes(STAND_IN) ||
    !toolkit.mayChange(script, mention)
  )
    return;
  const below = mention.kind === "nvcc" ? "bin/nvcc" : (mention.below ?? "");
  if (!mention.text.includes("/") && !leading) {
    // The PATH leads to the stand-in everywhere else.
    if (isMake && /\$[({]shell\b/.test(line)) draft.edit(hipSwitch, insert(mention.start, `$(${STAND_IN}:%=%/bin/)`));
    return;
  }
  if (
    /\$\$/.test(mention.text) ||
    (!isMake && isSingleQuoted(script.text, mention.start - line.length, mention.start))
  ) {
    draft.report(buildLeftover, mention, `${mention.text} still names CUDA with USE_HIP`);
    return;
  }
  const tail = below && mention.text.endsWith(`/${below}`) ? below.length + 1 : 0;
  const root = { start: mention.start, end: mention.end - tail };
  const rest = tail === 0 && below ? `/${below}` : "";
  if (isMake) draft.edit(hipSwitch, wrap(root, `$(or $(${STAND_IN}${rest && `:%=%${rest}`}),`, ")"));
  else if (rest)
    draft.edit(hipSwitch, wrap(root, `$([ -n "\${${STAND_IN}:-}" ] && echo "$${STAND_IN}${rest}" || echo `, ")"));
  else draft.edit(hipSwitch, wrap(root, `\${${STAND_IN}:-`, "}"));
}

/** The macros that choose the project's own HIP code have to reach the host's compiler too. */
function defineOwnSwitches(port: ScriptPort, draft: Draft): void {
  const { script, invocations } = port;
  const compiles = (one: Invocation): boolean =>
    one.script === script && one.compiler === "host" && (onlyCompiles(one) || one.words.some(isSource));
  const lacking = invocations
    .filter(compiles)
    .filter(({ variables }) => !variables.has(DEFINES) && !(script.dialect === "make" && variables.has("CPPFLAGS")));
  if (lacking.length === 0 || !port.usesCuda() || port.sources().hipSwitches.size === 0) return;
  for (const { program } of lacking)
    draft.edit(hipSwitch, insert(program.end, script.dialect === "make" ? ` $(${DEFINES})` : ` \${${DEFINES}:-}`));
}

function addBlock({ script }: ScriptPort, overrides: string[], draft: Draft): void {
  const { text: all, dialect, path } = script;
  const folder = supportFolderFrom(path);
  const earlier = new RegExp(`${MAKE_FRAGMENT}\\r?\\n`).exec(all);
  if (all.includes(MARK)) {
    const added = overrides.filter((line) => !all.includes(line.slice(0, line.indexOf(":=") + 2)));
    if (earlier && added.length > 0)
      draft.edit(hipSwitch, linesAt(all, earlier.index + earlier[0].length, added, LineOrder.Support));
    return;
  }
  const lines =
    dialect === "make"
      ? [
          "ifneq ($(filter 1 ON,$(USE_HIP)),)",
          `include $(dir $(lastword $(MAKEFILE_LIST)))${folder}/${MAKE_FRAGMENT}`,
          ...overrides,
          "endif",
        ]
      : [
          `case "\${USE_HIP:-}" in 1 | ON)`,
          `  hip_settings=$(bash "$(dirname "\${BASH_SOURCE:-$0}")/${folder}/${TOOLKIT_SCRIPT}" --env) || exit`,
          '  eval "$hip_settings" ;;',
          "esac",
        ];
  draft.edit(
    hipSwitch,
    linesAt(all, afterOpeningComments(all, dialect === "shell"), [MARK, ...lines, ""], LineOrder.Support),
  );
}
