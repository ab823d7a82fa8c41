// A project of one short file needs no support modules: a few lines of CMake's own do their work.
import { insert } from "../../text/edits.js";
import { NARROWING } from "../flags.js";
import type { CmakePort } from "./cmake-port.js";
import { assignmentOf, type Command } from "./parse.js";
import { cmakeLanguage } from "./rules.js";

const PLAIN_COMMAND =
  /^(?:cmake_minimum_required|project|enable_language|set|option|if|else|endif|message|find_package|file|add_(?:executable|library|test|definitions|compile_definitions)|(?:target_)?include_directories|target_(?:sources|link_libraries|compile_(?:definitions|features|options))|set_(?:property|target_properties)|enable_testing|install)$/;
/** What the modules would translate, set or watch for. */
const NEEDS_MODULES =
  /CUDAToolkit_|\$\{CUDA|_FLAGS\b[^)]*(?:\$\{(?!CMAKE_\w+_FLAGS\})|\s-f|"-f|-pthread)|-Werror|rdc|openmp|\b(?:COMPILE|LINK)_(?:FLAGS|OPTIONS)\b|LANGUAGE\s+CUDA|\$<[^\n]*\.cu\b/i;
const LISTS_SOURCES = /^(?:add_executable|add_library|target_sources)$/;
const SET_BY_CMAKE = /^(?:CMAKE_)?PROJECT_NAME$|_(?:SOURCE|LIST)_DIR$/;

export function mayBePlain({ text, commands, context, flow, isPorted }: CmakePort): boolean {
  const { path, options } = context;
  const enablesCuda = commands.some(
    ({ name, args }) => /^(?:project|enable_language)$/.test(name) && args.some((one) => one.text === "CUDA"),
  );
  if (path !== "CMakeLists.txt" || isPorted || !enablesCuda || options.roc || NEEDS_MODULES.test(text)) return false;
  const own = new Set(commands.map(sourceListOf));
  const isPlain = ({ name, args, parent }: Command): boolean => {
    const first = args[0]?.text ?? "";
    if (name === "find_package") return /^(?:CUDAToolkit|Threads)$/.test(first);
    if (name === "file")
      return (
        /^GLOB/.test(first) &&
        (!args.some(isCudaFile) || args.slice(2).every((one) => isCudaFile(one) || one.text === "CONFIGURE_DEPENDS")) &&
        !args.some((one) => /\*$/.test(one.text))
      );
    if (name === "enable_language") return !parent;
    const variables = LISTS_SOURCES.test(name) ? args.flatMap((one) => one.text.match(/(?<=\$\{)\w+/g) ?? []) : [];
    return PLAIN_COMMAND.test(name) && variables.every((one) => own.has(one) || SET_BY_CMAKE.test(one));
  };
  if (flow.texts.size > 1 || !commands.every(isPlain)) return false;
  const { needsCxx17, hostUnitsUseGpu, tables } = context.sourcesIn(".");
  const targets = commands.filter(({ name }) => /^add_(?:executable|library)$/.test(name));
  // HIP's own target gives the host compiler what its headers need.
  const servesHostUnits = targets.length === 1 && text.includes("CUDA::cudart");
  const linksOneLibrary =
    new Set(text.match(/CUDA::(?!cudart|cuda_driver)\w+/g)).size === [...tables].filter(isLibrary).length;
  return targets.length > 0 && !needsCxx17 && (!hostUnitsUseGpu || servesHostUnits) && linksOneLibrary;
}

/** Where the sources use a library that the file does not name, another of CUDA's targets brought it along. */
function isLibrary(table: string): boolean {
  return !/^(?:runtime|driver|device|complex)/.test(table);
}

export function addPlainSettings(port: CmakePort): void {
  const { commands, context } = port;
  const project = commands.find(({ name }) => name === "project" || name === "enable_language");
  if (project) port.insertBefore(cmakeLanguage, project, settings(port), -1);
  for (const command of context.options.rename ? [] : commands) {
    const files = command.args.filter(isCudaFile).map(({ start, end }) => port.text.slice(start, end));
    if (files.length === 0 || !(LISTS_SOURCES.test(command.name) || sourceListOf(command))) continue;
    const names = command.name === "file" ? `\${${sourceListOf(command)}}` : files.join(" ");
    const lineEnd = command.end + (/^[ \t]*#(?!\[)[^\r\n]*/.exec(port.text.slice(command.end))?.[0].length ?? 0);
    // CMake takes only .hip files for HIP, and would leave these out without a word.
    const line = `set_source_files_properties(${names} PROPERTIES LANGUAGE HIP)`;
    port.draft.edit(cmakeLanguage, insert(lineEnd, port.lineBreakAt(command) + line));
  }
}

function settings({ context, text }: CmakePort): string[] {
  const { offloadArch } = context.options;
  const narrowing = context.sourcesIn(".").mayNarrow() ? ` ${NARROWING}` : "";
  return [
    "# Settings for HIP",
    `set(HIP_ARCH "$ENV{HIP_ARCH}" CACHE STRING "The AMD GPUs to build for")`,
    "if(HIP_ARCH AND NOT CMAKE_HIP_ARCHITECTURES)",
    `  string(REPLACE "," ";" CMAKE_HIP_ARCHITECTURES "\${HIP_ARCH}")`,
    ...(offloadArch.length > 0
      ? [
          `elseif(NOT CMAKE_HIP_ARCHITECTURES AND NOT "\${CMAKE_HIP_PLATFORM}$ENV{HIP_PLATFORM}" MATCHES nvidia)`,
          `  set(CMAKE_HIP_ARCHITECTURES ${offloadArch.join(" ")})`,
        ]
      : []),
    "endif()",
    ...(text.includes("CUDAToolkit") ? ["list(APPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} /opt/rocm)"] : []),
    "# Kernels are optimised in every build type, as they were with CUDA.",
    `add_compile_options("$<$<COMPILE_LANG_AND_ID:HIP,Clang>:SHELL:-Xarch_device -O3${narrowing}>")`,
    'add_compile_options("$<$<COMPILE_LANG_AND_ID:HIP,NVIDIA>:--extended-lambda;--expt-relaxed-constexpr>")',
    "",
  ];
}

function isCudaFile({ text }: { text: string }): boolean {
  return text.endsWith(".cu");
}

/** The variable that a command may fill with sources. */
function sourceListOf(command: Command): string | undefined {
  return command.name === "file" ? command.args[1]?.text : assignmentOf(command)?.variable;
}
