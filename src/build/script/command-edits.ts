// Visits each compiler command, and gives those that run hipcc the flags that they lack.

import { insert, replace } from "../../text/edits.js";
import { flagAt } from "../flags.js";
import { buildCompiler } from "../rules.js";
import { append, keptWarnings, OBJECT, objectBehindSource } from "./command-parts.js";
import {
  checkHostUnits,
  editHostCommand,
  mayRunHost,
  prepareEither,
  prepareImplicitHostRules,
} from "./host-commands.js";
import { type Invocation, isSource, onlyCompiles } from "./invocations.js";
import type { ScriptPort } from "./script-port.js";
import { namesCompiler } from "./toolkit-uses.js";
import { reasonToWrap, wrap, wrapImplicitCompilers } from "./wrapped-commands.js";

const SEPARABLE = /^--?(?:dc|device-c|rdc|relocatable-device-code|fgpu-rdc)(?:=true)?$/;

/** What the build's other commands mean for each one. */
interface Linking {
  hasSeparable: boolean;
  linksByHost: boolean;
}

export function editCommands(port: ScriptPort): void {
  const own = port.invocations.filter(({ script }) => script === port.script);
  const wrappedVariables = wrapImplicitCompilers(port);
  const linking: Linking = {
    hasSeparable: port.invocations.some(isSeparable),
    linksByHost: port.invocations.some(
      (one) => one.compiler === "host" && !onlyCompiles(one) && one.words.some((word) => OBJECT.test(word)),
    ),
  };
  for (const invocation of own.filter(({ isWrapped }) => !isWrapped)) {
    if (invocation.compiler === "host") editHostCommand(port, invocation);
    else if (![...invocation.variables].some((name) => wrappedVariables.has(name)))
      editGpuCommand(port, invocation, linking);
  }
  for (const invocation of own.filter((one) => mayRunHost(port, one))) prepareEither(port, invocation);
  for (const invocation of own) {
    linkTracing(port, invocation);
    defineSwitches(port, invocation);
  }
  checkHostUnits(port, own);
  if (port.script.dialect === "make") prepareImplicitHostRules(port);
}

function isSeparable({ compiler, words }: Invocation): boolean {
  return compiler === "gpu" && words.some((word) => SEPARABLE.test(word));
}

function editGpuCommand(port: ScriptPort, invocation: Invocation, { hasSeparable, linksByHost }: Linking): void {
  const { program, args, words, lists } = invocation;
  const asksVersion = words.some((word) => /^(?:--version|-V)$/.test(word));
  if ((args.length === 0 && !words.some(isSource)) || (asksVersion && !words.some(isSource))) {
    if (asksVersion && /\|/.test(port.script.text.slice(args.at(-1)?.end).split("\n", 1)[0] ?? ""))
      wrap(port, invocation, "its output is parsed");
    return;
  }
  const keepsNvcc = variableKeepingNvcc(port, invocation);
  const isNvccAlone = port.variables.expandProgram(port.script, program).lists.every((list) => list.words.length <= 1);
  if (keepsNvcc && isNvccAlone && !invocation.isEither && !invocation.mayBeOther)
    port.edit(buildCompiler, replace(program, "hipcc"));
  const reason =
    keepsNvcc && !port.isReplaced(program) ? `${keepsNvcc} still names nvcc` : reasonToWrap(port, invocation);
  if (reason) {
    wrap(port, invocation, reason);
    return;
  }
  const isArchitecture = (list: string[], index: number): boolean =>
    list[index]?.startsWith("--offload-arch") || flagAt(list, index, true)?.flag.action === "architecture";
  const hasGpu = lists.some(
    (list) => list.isCertain && list.words.some((_, index) => isArchitecture(list.words, index)),
  );
  const linksSeparable = !onlyCompiles(invocation) && !isSeparable(invocation) && hasSeparable;
  const compiles = words.some(isSource) || onlyCompiles(invocation);
  const added = [
    ...(!hasGpu && (compiles || linksSeparable || isSeparable(invocation)) ? port.flagSettings.architecture : []),
    ...(linksSeparable ? ["-fgpu-rdc"] : []),
    // g++ links position-independent programs, and AMD's clang does not compile for them unasked.
    ...(linksByHost &&
    onlyCompiles(invocation) &&
    !words.some((word) => /-fPI[CE]|^--?(?:ptx|cubin|fatbin|genco)$/i.test(word))
      ? ["-fPIC"]
      : []),
  ];
  if (compiles) added.push(...keptWarnings(port, invocation));
  if (added.length > 0) port.edit(buildCompiler, insert(program.end, ` ${added.join(" ")}`));
  // hipcc takes every file behind a source for another source.
  const object = objectBehindSource(port, invocation);
  if (object && object !== "hidden" && !words.includes("none"))
    port.edit(buildCompiler, insert(object.start, "-x none "));
}

/** A variable that is also used for something unknown keeps its value, so the command has to step around it. */
function variableKeepingNvcc(
  { script, variables, toolkit, family }: ScriptPort,
  { program }: Invocation,
): string | undefined {
  return [...variables.expandProgram(script, program).variables].find((name) =>
    variables
      .of(name)
      .some(([{ value }, home]) =>
        toolkit
          .nvccMentionsIn(home)
          .some(
            (mention) =>
              value.start <= mention.start &&
              mention.end <= value.end &&
              !(family.callers.includes(home) ? namesCompiler(name) : toolkit.mayChange(home, mention)),
          ),
      ),
  );
}

/** NVTX 3 is all headers, and ROCTX is a library. */
function linkTracing(port: ScriptPort, invocation: Invocation): void {
  const { words } = invocation;
  const links = !onlyCompiles(invocation) && words.some((word) => OBJECT.test(word) || isSource(word));
  const isOtherStep = words.some((word) => /^--?(?:lib|dlink|device-link|lnvToolsExt|lroctx64)$/.test(word));
  if (!links || isOtherStep || !port.usesCuda() || !port.sources().tables.has("nvtx")) return;
  append(port, invocation, "-lroctx64");
}

function defineSwitches(port: ScriptPort, invocation: Invocation): void {
  const { words, program } = invocation;
  if (!port.usesCuda() || !(onlyCompiles(invocation) || words.some(isSource))) return;
  const certain = invocation.lists.flatMap((list) => (list.isCertain ? list.words : []));
  const lacking = [...port.sources().hipSwitches].filter(
    (name) => !certain.some((word) => word.split("=")[0] === `-D${name}`),
  );
  if (lacking.length > 0) port.edit(buildCompiler, insert(program.end, lacking.map((name) => ` -D${name}`).join("")));
}
