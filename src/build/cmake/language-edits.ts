// The word CUDA where it names the language, and the variables, properties and expressions that are built on it.
import { lookUp } from "../../mappings/read.js";
import type { Span } from "../../text/edits.js";
import { Use } from "../reach.js";
import { renamedSourcesIn } from "../renamed-sources.js";
import { buildCompiler, buildLeftover, buildToolkit } from "../rules.js";
import type { CmakePort } from "./cmake-port.js";
import { type Argument, assignmentOf, type Command, textSpan } from "./parse.js";
import { cmakeLanguage, cmakeModule } from "./rules.js";
import { cmakeTables } from "./tables.js";

const TAKES_LANGUAGE = /^(?:enable_language|check_(?:language|compiler_flag|linker_flag|source_(?:compiles|runs)))$/;
const HAS_PROPERTIES = /^[gs]et_\w*propert(?:y|ies)$/;
const RUNS_PROGRAMS = /^(?:add_custom_(?:command|target)|execute_process|exec_program|add_test)$/;
const VARIABLE = /(?<![\w-])(-D)?((?:CMAKE_CUDA|CUDAToolkit|OpenMP_CUDA)_\w+)/g;
const LANGUAGE_LIST = /(?<=\$<(?:COMPILE|LINK)_LANGUAGE:(?:\w+,)*|\$<STREQUAL:\$<COMPILE_LANGUAGE>,)CUDA\b/g;
const COMPILER_TEST = /\$<(?:((?:COMPILE|LINK)_LANG_AND_ID):CUDA,|CUDA_COMPILER_ID:)([\w,]+)>/g;
const NAMES_PATH = /_(?:COMPILER|ROOT|DIRECTORIES|DIRS)$/;
/** What has an effect only through the support modules. */
const LEFT_TO_SUPPORT = /^(?:CMAKE_)?CUDA_(?:SEPARABLE|PTX|CUBIN|FATBIN)_COMPILATION$/;

export function editLanguage(port: CmakePort): void {
  const languageLists = languageVariables(port);
  for (const command of port.commands) {
    const assignment = assignmentOf(command);
    // CMake refuses hipcc here, and finds ROCm's clang itself.
    if (assignment?.variable === "CMAKE_CUDA_COMPILER" && !/^(?:|NOTFOUND|OFF)$/.test(assignment.values[0]?.text ?? ""))
      port.removeCommands(cmakeLanguage, command, assignment.variable);
    const isList = languageLists.has(assignment?.variable ?? "");
    for (const [index, argument] of command.args.entries()) {
      if (argument.text.includes("CUDA") && (isList || namesLanguage(port, command, index)))
        editWord(port, command, argument);
      if (/cuda/i.test(argument.text)) editNames(port, command, argument);
    }
  }
}

/** The variables that end up in project() or enable_language(). */
function languageVariables(port: CmakePort): Set<string> {
  const languages = port
    .named("project", "enable_language")
    .flatMap((command) => command.args.filter((_, index) => namesLanguage(port, command, index)));
  return new Set(languages.flatMap(({ text }) => /^\$\{(\w+)\}$/.exec(text)?.[1] ?? []));
}

function namesLanguage(port: CmakePort, { name, args }: Command, index: number): boolean {
  const before = args[index - 1]?.text ?? "";
  if (name === "project") return index > 0 && !/^(?:DESCRIPTION|HOMEPAGE_URL|VERSION)$/.test(before);
  if (TAKES_LANGUAGE.test(name)) return index === 0 || name === "enable_language";
  if (HAS_PROPERTIES.test(name)) return /^(?:LINKER_)?LANGUAGE$/.test(before);
  const isEnabledList = (variable = ""): boolean =>
    port.commands.some(
      (other) => other.args[0]?.text === variable && other.args.some(({ text }) => text === "ENABLED_LANGUAGES"),
    );
  if (args[index + 1]?.text === "IN_LIST") return isEnabledList(args[index + 2]?.text);
  if (before === "MATCHES") return isEnabledList(args[index - 2]?.text.replace(/[${}]/g, ""));
  return name === "list" && args[0]?.text === "FIND" && index === 2 && isEnabledList(before);
}

function editWord(port: CmakePort, { name }: Command, argument: Argument): void {
  port.each(argument, /(?<=^|;)CUDA(?=;|$)/g, (_, at) => {
    port.replace(cmakeLanguage, at, "HIP", "CUDA language");
    port.needsSupport ||= !HAS_PROPERTIES.test(name) && !port.isPlain;
  });
}

function editNames(port: CmakePort, command: Command, argument: Argument): void {
  const { variables, properties } = cmakeTables();
  port.each(argument, VARIABLE, ([, flag = "", name = ""], at) => {
    const isExpanded = /[{@]/.test(port.text.charAt(at.start - 1));
    if (command.name === "message" && !isExpanded) return;
    const isRun =
      name === "CMAKE_CUDA_COMPILER" &&
      RUNS_PROGRAMS.test(command.name) &&
      isExpanded &&
      !argument.text.startsWith("-D");
    const isFlags = /^CMAKE_CUDA_FLAGS(?:_|$)/.test(name);
    const target = isRun ? "HIPIFY_NVCC" : isFlags ? name.replace("CUDA", "HIP") : lookUp(variables, name);
    if (target && isExpanded && NAMES_PATH.test(name) && port.flow.usesOf(command, argument) & Use.unknown) {
      withhold(port, command, name, at);
      return;
    }
    if (target) port.replace(isRun ? buildCompiler : cmakeLanguage, at, flag + target, name);
    port.needsSupport ||= (isFlags && !port.isPlain) || /^(?:HIPIFY|ROCM)_/.test(target ?? "");
  });
  port.each(argument, LANGUAGE_LIST, (_, at) => port.replace(cmakeLanguage, at, "HIP", "COMPILE_LANGUAGE:CUDA"));
  port.each(argument, COMPILER_TEST, ([, test, compilers = ""], at) => {
    // The flags for nvcc are the ones that get translated, so those for other CUDA compilers must not apply as well.
    const forNvcc = test ? `$<${test}:HIP,Clang>` : "$<HIP_COMPILER_ID:Clang>";
    port.replace(cmakeLanguage, at, compilers.includes("NVIDIA") ? forNvcc : "$<BOOL:OFF>", test ?? "CUDA_COMPILER_ID");
  });
  port.each(argument, /\$<CUDA_COMPILER_(ID|VERSION)>/g, ([, what], at) => {
    port.replace(cmakeLanguage, at, `\${HIPIFY_CUDA_${what === "ID" ? "COMPILER_ID" : what}}`);
    port.needsSupport = true;
  });
  port.each(argument, /\bcuda_std_(\d\d|(?=\$))/g, ([name, year], at) =>
    port.replace(cmakeLanguage, at, `hip_std_${year === "03" ? "98" : year}`, name),
  );
  const property = HAS_PROPERTIES.test(command.name) ? lookUp(properties, argument.text) : undefined;
  if (property && argument !== command.args[0])
    port.replace(cmakeLanguage, textSpan(argument), property, argument.text);
  port.needsSupport ||= LEFT_TO_SUPPORT.test(argument.text);
  if (argument.text === "CUDA_PTX_COMPILATION" && command.name.startsWith("set_"))
    port.draft.report(cmakeModule, argument, "this target's objects are AMD code objects named .o, not PTX text");
}

/** Renamed, the variable would name a part of ROCm. Left unset, `${NAME}/*` would be everything. */
function withhold(port: CmakePort, command: Command, name: string, at: Span): void {
  const line = `hipify_withhold(${name})`;
  if (!port.text.includes(line)) port.insertBefore(buildToolkit, command.opener ?? command, [line]);
  const message = `${name} is not pointed at ROCm: it is not known to reach only a compiler, a linker or a search path`;
  port.draft.report(buildLeftover, at, message);
  port.reported.add(at.end + "}".length);
  port.needsSupport = true;
}

/** CMake tests the compiler with the flags so far, long before the support module gets to them. */
export function translateEarlyFlags(port: CmakePort): void {
  const setting = port.commands.find((command) => assignmentOf(command)?.variable === "CMAKE_CUDA_FLAGS");
  for (const command of port.named("project", "enable_language")) {
    if (port.isPlain || !setting || command.start < setting.start || !command.args.some(({ text }) => text === "CUDA"))
      continue;
    port.insertBefore(cmakeLanguage, command, [`hipify_translate_flags(CMAKE_HIP_FLAGS "\${CMAKE_HIP_FLAGS}")`]);
  }
}

/** CMake picks a test program's language by its extension alone. */
export function editTryCommands(port: CmakePort): void {
  const cudaFiles = port.commands
    .map(assignmentOf)
    .flatMap((assignment) => (assignment?.values[0]?.text.endsWith(".cu") ? `\${${assignment.variable}}` : []));
  for (const { name, start, args } of port.named("try_compile", "try_run")) {
    const isCuda = args.some(({ text }) => text.endsWith(".cu") || cudaFiles.includes(text));
    if (!isCuda || !args[0] || port.context.options.rename) continue;
    const end = port.text.indexOf("(", start) + 1;
    port.replace(cmakeLanguage, { start, end }, `hipify_try(${name} `, name);
    port.needsSupport = true;
  }
}

export function editExtensions(port: CmakePort): void {
  for (const command of port.commands) {
    for (const argument of command.args) {
      const mayDestroy = (): boolean =>
        (RUNS_PROGRAMS.test(command.name) || command.name === "file") &&
        (port.flow.destinationOf(command, argument).uses & Use.unknown) !== 0;
      for (const extension of renamedSourcesIn(port.text, argument, mayDestroy, port.context, port.draft))
        port.replace(buildCompiler, extension, ".hip");
    }
  }
}
