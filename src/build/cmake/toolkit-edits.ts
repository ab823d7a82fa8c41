// The toolkit's packages, targets, libraries, programs and folders.
import { posix } from "node:path";
import { buildTables, type LibraryMapping } from "../../mappings/build-tables.js";
import { headerMapping } from "../../mappings/headers.js";
import { lookUp } from "../../mappings/read.js";
import type { Span } from "../../text/edits.js";
import { lineEndAt } from "../../text/lines.js";
import { buildUse } from "../context.js";
import { Use } from "../reach.js";
import { buildCompiler, buildLeftover, buildToolkit, nvidiaProgram, unsupportedLibrary } from "../rules.js";
import type { CmakePort } from "./cmake-port.js";
import { type Argument, type Command, textSpan } from "./parse.js";
import { cmakeTables, libraryNamed, packageOf } from "./tables.js";

const FINDERS: Record<string, string> = {
  CUDA: "hipify_find_cuda",
  CUDAToolkit: "hipify_find_toolkit",
  Thrust: "hipify_find_toolkit",
  CUB: "hipify_find_toolkit",
  CCCL: "hipify_find_toolkit",
};
const FIND_MODULE = /(?:^|\/)Find(CUDA|CUDAToolkit)(?:\/select_compute_arch)?(?:\.cmake)?$/;
const TARGET = /\b(?:CUDA|CCCL|CUB|Thrust|OpenMP)::\w+(?![\w$])/g;
const COPIES_FILES = /^(?:add_custom_(?:command|target)|configure_file|file|install)$/;
const LINKS = /^(?:target_)?link_libraries$/;

export function editToolkit(port: CmakePort): void {
  const found = new Map<string, Command[]>();
  for (const command of port.commands) {
    editSearch(port, command);
    if (command.name === "message" || port.isEdited(command.nameSpan)) continue;
    for (const [index, argument] of command.args.entries()) {
      editTargets(port, command, argument, found);
      if (COPIES_FILES.test(command.name)) reportHeaders(port, argument);
      if (index > 0 || command.name === "link_libraries") checkLibraries(port, command, argument);
      if (command.args[index - 1]?.text === "COMMAND") editProgram(port, argument);
    }
  }
}

function editSearch(port: CmakePort, command: Command): void {
  const { name, args, nameSpan } = command;
  const first = args[0]?.text ?? "";
  const searched = /^find_(?:package|dependency)$/.test(name)
    ? first
    : name === "include"
      ? FIND_MODULE.exec(first)?.[1]
      : "";
  const finder = lookUp(FINDERS, searched ?? "");
  if (finder && port.travels) {
    const lines = packagesInProject(port).map((one) => `${name === "include" ? "find_package" : name}(${one})`);
    port.replace(buildToolkit, command, lines.join(lineEndAt(port.text, command.start)), searched);
  } else if (finder) {
    const options = args.map(({ text }) => text).filter((text) => text === "REQUIRED" || text === "QUIET");
    if (port.isPlain) {
      port.replace(buildToolkit, command, `find_package(${["hip", ...options].join(" ")})`, searched);
      return;
    }
    const atRisk = port.flow.foundPathsAtRisk();
    const withheld = atRisk.length > 0 ? `${port.lineBreakAt(command)}hipify_withhold(${atRisk.join(" ")})` : "";
    port.replace(buildToolkit, command, `${finder}(${options.join(" ")})${withheld}`, searched);
    const scope = searched === "CUDA" ? enclosingFunction(command) : undefined;
    if (scope) port.insertBefore(buildToolkit, scope, ["hipify_enable_hip()"]);
    port.needsSupport = true;
  } else if (name === "thrust_create_target") {
    port.replace(buildToolkit, nameSpan, "hipify_thrust_target", name);
    port.needsSupport = true;
  } else if (args[0] && port.flow.usesOf(command, args[0]) & Use.unknown) {
    if (name === "find_library") reportSearchedLibraries(port, command);
  } else if (name === "find_program" && args.slice(1).some(({ text }) => text === "nvcc")) {
    if (first === "CMAKE_CUDA_COMPILER") port.removeCommands(buildCompiler, command, "nvcc");
    else port.replace(buildCompiler, command, `set(${first} "\${HIPIFY_NVCC}")`, "nvcc");
    port.needsSupport = true;
  } else if (/^find_(?:library|path|file)$/.test(name)) editSearchedNames(port, command);
}

/** The result may be removed or overwritten, so the search must not come to find one of ROCm's. */
function reportSearchedLibraries(port: CmakePort, { args }: Command): void {
  for (const argument of args.slice(1).filter(({ text }) => libraryNamed(text))) {
    const message = `${argument.text} still names CUDA: ${args[0]?.text} is not known to reach only a linker`;
    port.draft.report(buildLeftover, argument, message);
  }
}

function enclosingFunction({ parent }: Command): Command | undefined {
  return parent && (enclosingFunction(parent) ?? (parent.name === "function" ? parent : undefined));
}

function editSearchedNames(port: CmakePort, command: Command): void {
  const rest = command.args.slice(1);
  const end = rest.findIndex(({ text }) => /^(?:HINTS|PATHS?|PATH_SUFFIXES|DOC)$/.test(text));
  const isListed = rest.some(({ text }) => /^NAMES?$/.test(text));
  for (const argument of isListed ? rest.slice(0, end < 0 ? undefined : end) : rest.slice(0, 1)) {
    const name = argument.text.replace(/^lib(.*)\.(?:a|so[.\d]*)$/, "$1");
    const library = command.name === "find_library" ? libraryNamed(name) : undefined;
    const target = library?.hip === "" ? "amdhip64" : (library ?? headerMapping(name))?.hip;
    if (target && target !== name) {
      port.replace(buildToolkit, textSpan(argument), target, name);
      port.needsSupport = true;
    } else if (library && !target) {
      reportLibrary(port, argument, name, library);
      if (port.travels) continue;
      port.replace(buildToolkit, command.nameSpan, "hipify_find_missing_library");
      port.needsSupport = true;
    }
  }
}

/** What those who use the installed project must find: the packages behind the targets that its build links. */
function packagesInProject({ flow }: CmakePort): string[] {
  const names = [...flow.texts.values()].flatMap((text) => text.match(/(?<=\bCUDA::)\w+/g) ?? []);
  return [...new Set(["hip", ...names.flatMap((name) => packageOf(libraryNamed(name) ?? {})?.package ?? []).sort()])];
}

function editTargets(port: CmakePort, command: Command, argument: Argument, found: Map<string, Command[]>): void {
  // A project that defines such a target itself does so only where the real one is missing.
  port.each(argument, TARGET, ([name], at) => {
    const asksForFile =
      command.name.startsWith("get_") || /\$<TARGET_\w*FILE\w*:$/.test(port.text.slice(argument.start, at.start));
    if (asksForFile && port.flow.usesOf(command, argument) & Use.unknown) {
      const message = `${name} still names CUDA: its file is not known to reach only a linker`;
      port.draft.report(buildLeftover, at, message, { severity: "error" });
      return;
    }
    const library = name.startsWith("CUDA::") ? libraryNamed(name.slice("CUDA::".length)) : undefined;
    if (library?.hip === "" && asksForMissingTarget(port, command, name, at)) return;
    const rocm = library && packageOf(library);
    const target = lookUp(cmakeTables().targets, name) ?? rocm?.target;
    if (target) port.replace(buildToolkit, at, target, name);
    else if (name.startsWith("CUDA::")) {
      port.needsSupport = true;
      if (library?.hip === undefined) reportLibrary(port, at, name, library);
    }
    if (rocm && rocm.package !== "hip") findPackage(port, command, rocm.package, found);
  });
  port.needsSupport ||= /\bCUDA::\w*\$/.test(argument.text);
}

/** ROCm has no NVML, so `if(TARGET CUDA::nvml)` must be false, unless the file would then define that target itself. */
function asksForMissingTarget({ commands, text }: CmakePort, command: Command, name: string, at: Span): boolean {
  const isTested = /^(?:else)?if$/.test(command.name) || text.endsWith("$<TARGET_EXISTS:", at.start);
  return isTested && !commands.some((one) => one.name === "add_library" && one.args[0]?.text === name);
}

/** Right before the first use in each block, so that a library behind an option stays optional. */
function findPackage(port: CmakePort, user: Command, name: string, found: Map<string, Command[]>): void {
  const command = user.opener ?? user;
  const earlier = found.get(name) ?? [];
  for (let block: Command | undefined = command; block; block = block.parent) {
    const { parent } = block;
    if (earlier.some((other) => other.parent === parent)) return;
  }
  found.set(name, [...earlier, command]);
  port.insertBefore(buildToolkit, command, [`find_package(${name} ${LINKS.test(user.name) ? "REQUIRED" : "QUIET"})`]);
}

/** Plain names may be the project's own targets, which only CMake can tell, so the support module translates them. */
function checkLibraries(port: CmakePort, command: Command, argument: Argument): void {
  const isLinked = LINKS.test(command.name);
  port.each(argument, /(?<=^|[\s;:])(-l)?([\w-]+)(?=$|[\s;>])|\$\{CUDA_(\w+?)_LIBRARY\}/g, (match, at) => {
    const [written, flag, plain, variable] = match;
    const library = isLinked || flag || variable ? libraryNamed(variable ?? plain ?? "") : undefined;
    if (!library || port.text.charAt(at.start - 2) === ":") return;
    if (!flag && !variable && isOwnTarget(port, written)) return;
    if (library.hip === undefined) reportLibrary(port, at, written, library);
    else port.needsSupport ||= !variable;
  });
}

function isOwnTarget({ flow }: CmakePort, name: string): boolean {
  const definition = new RegExp(`(?:add_library|project)\\s*\\(\\s*${name}[\\s)]`, "i");
  return [...flow.texts.values()].some((text) => definition.test(text));
}

function reportLibrary(port: CmakePort, at: Span, name: string, library?: LibraryMapping): void {
  const advice = library?.advice ?? "Remove it, with the code that calls it.";
  port.draft.report(unsupportedLibrary, at, `ROCm has no counterpart of ${name}`, { advice });
  port.draft.count(buildUse(name, false));
  port.reported.add(at.end);
}

function reportHeaders(port: CmakePort, argument: Argument): void {
  port.each(argument, /\$\{\w*CUDA\w*INCLUDE\w*\}\/([\w/]+\.h(?:pp)?)\b/g, ([, header = ""], at) => {
    const mapping = headerMapping(header);
    if (!mapping || mapping.hip === header) return;
    const advice = mapping.hip ? `HIP's header is ${mapping.hip}. Use that, or remove the step.` : "Remove the step.";
    port.draft.report(unsupportedLibrary, at, `this step reads CUDA's ${header}, which ROCm does not have`, { advice });
    port.reported.add(at.end);
  });
}

function editProgram(port: CmakePort, argument: Argument): void {
  const name = posix.basename(argument.text);
  const known = buildTables().programs.get(name);
  if (known) {
    const severity = known.stopsBuild ? "error" : "warning";
    port.draft.report(nvidiaProgram, argument, `${name} is not on an AMD machine`, { severity, advice: known.advice });
  }
}
