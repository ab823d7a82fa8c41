// Gives the host compiler's commands what they need for HIP's headers and libraries.

import { libraryMapping } from "../../mappings/build-tables.js";
import { insert } from "../../text/edits.js";
import { lineEndAt } from "../../text/lines.js";
import { picked } from "../../text/lists.js";
import { cxxFileIn, reportHostUnits } from "../host-units.js";
import { Use } from "../reach.js";
import { buildCompiler } from "../rules.js";
import { append, compilesWith, keptWarnings, OBJECT } from "./command-parts.js";
import { HOST_VARIABLE, type Invocation, isSource, onlyCompiles } from "./invocations.js";
import type { ScriptPort } from "./script-port.js";
import { Variables } from "./variables.js";

export const PLATFORM = "-D__HIP_PLATFORM_AMD__";

export function checkHostUnits(port: ScriptPort, own: Invocation[]): void {
  if (!port.usesCuda()) return;
  const toHipcc = port.invocations.flatMap(({ compiler, words }) =>
    compiler === "gpu" ? picked(words, cxxFileIn) : [],
  );
  for (const { compiler, program, words } of own) {
    const given = compiler === "host" ? picked(words, cxxFileIn) : [];
    if (given.length > 0) reportHostUnits(port.draft, program, given, toHipcc, port.sources());
  }
}

function hostFlags(port: ScriptPort): string {
  return `${port.refer("HIP_PLATFORM_FLAG")} -I${port.refer("ROCM_ROOT")}/include`;
}

export function editHostCommand(port: ScriptPort, invocation: Invocation): void {
  const { program, words } = invocation;
  const compiles = onlyCompiles(invocation) || words.some(isSource);
  if (!port.usesCuda() || /^\$[({]COMPILE\./.test(program.text) || words.includes("-")) return;
  const added = [];
  if (compiles && !words.includes(PLATFORM) && port.sources().hostUnitsUseGpu)
    added.push(hostFlags(port), ...keptWarnings(port, invocation));
  // hipcc knows where ROCm's libraries are. The host's linker was told of CUDA's, or found them by itself.
  const linksCuda =
    !onlyCompiles(invocation) && words.some((word) => word.startsWith("-l") && libraryMapping(word.slice(2))?.hip);
  if (linksCuda && !searchesRocm(port, invocation)) added.push(`-L${port.refer("ROCM_ROOT")}/lib`);
  if (linksOpenMp(port, invocation)) append(port, invocation, openMpRuntime(port));
  if (added.length > 0) port.edit(buildCompiler, insert(program.end, ` ${added.join(" ")}`));
}

/** Whether one of the command's -L flags is pointed at ROCm. */
function searchesRocm({ toolkit, flow }: ScriptPort, { words, variables }: Invocation): boolean {
  const isRewritten = [...variables].every(
    (name) => toolkit.variables.heldBy(name) !== undefined || !(flow.usesOf(name) & Use.unknown),
  );
  const isToolkits = (word: string): boolean => /^lib/.test(toolkit.variables.below(word.replace(/^-L|"/g, "")) ?? "");
  return isRewritten && words.some((word) => word.startsWith("-L") && (word.includes("ROCM_") || isToolkits(word)));
}

/** Make's built-in rules for C and C++ take CPPFLAGS. */
export function prepareImplicitHostRules(port: ScriptPort): void {
  const { script, family, invocations } = port;
  const links = invocations.some((one) => one.script === script && !onlyCompiles(one));
  if (!links || !port.usesCuda() || family.scripts.some(({ text }) => /CPPFLAGS.*HIP_PLATFORM_(?:AMD|FLAG)/.test(text)))
    return;
  const { extensions, hostUnitsUseGpu } = port.sources();
  const isImplicit =
    (extensions.has("c") && !compilesWith(port, /\.c$/)) ||
    (["cc", "cpp"].some((kind) => extensions.has(kind)) && !compilesWith(port, /\.c(?:c|pp)$/));
  if (!isImplicit || !hostUnitsUseGpu) return;
  const { text } = script;
  const lineEnd = lineEndAt(text, text.length);
  const lines = [
    ...(text.endsWith("\n") ? [] : [""]),
    "",
    "# For the files that Make's built-in rules compile",
    `override CPPFLAGS += ${hostFlags(port)}`,
    "",
  ];
  port.edit(buildCompiler, insert(text.length, lines.join(lineEnd)));
}

/** OpenMP code from hipcc calls LLVM's runtime, which serves GCC's code too. */
function linksOpenMp({ invocations }: ScriptPort, link: Invocation): boolean {
  const usesOpenMp = ({ compiler, words }: Invocation): boolean =>
    compiler === "gpu" && words.some((word) => word.includes("-fopenmp"));
  const linksObjects = !onlyCompiles(link) && (link.isComputed || link.words.some((word) => OBJECT.test(word)));
  return linksObjects && !link.words.includes("-lomp") && invocations.some(usesOpenMp);
}

function openMpRuntime(port: ScriptPort): string {
  const folder = `${port.refer("ROCM_ROOT")}/lib/llvm/lib`;
  return `-L${folder} -Wl,-rpath,${folder} -lomp`;
}

/** With the host's compiler in the variable, the wrapper passes the command on as it is. */
export function prepareEither(port: ScriptPort, invocation: Invocation): void {
  if (onlyCompiles(invocation) && !invocation.words.includes(PLATFORM) && port.sources().hostUnitsUseGpu)
    port.edit(buildCompiler, insert(invocation.program.end, ` ${hostFlags(port)}`));
}

/** `CXX = nvcc` under a condition leaves Make's own CXX on the other branch. */
export function mayRunHost({ script, variables }: ScriptPort, { compiler, isEither, program }: Invocation): boolean {
  const name = Variables.nameIn(script, program.text) ?? "";
  return (
    isEither ||
    (compiler === "gpu" && HOST_VARIABLE.test(name) && variables.of(name).every(([{ isCertain }]) => !isCertain))
  );
}
