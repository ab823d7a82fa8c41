// Where each argument of a CMake command goes next: to a compiler, into a variable, to an unknown program…
import { Use } from "../reach.js";
import { assignmentOf, type Command } from "./parse.js";

export interface Destination {
  /** What is done with the argument there, as bits of `Use`. */
  uses: number;
  /** The variable that takes it. */
  variable?: string;
}

/** By the name of a function or macro of the project's. */
export type Parameters = ReadonlyMap<string, string[]>;

const UNKNOWN: Destination = { uses: Use.unknown };
const COMPILER: Destination = { uses: Use.compiler };
/** The file is read, or its name is handed on as a setting. */
const READ: Destination = { uses: Use.otherProgram };

const COMPILES =
  /^(?:(?:target_|cuda_)?(?:include_directories|link_directories|link_libraries)|(?:add|target)_(?:compile|link)_options|(?:cuda_)?add_(?:executable|library)|target_sources|cuda_(?:compile\w*|wrap_srcs)|check_\w+)$/;
const ONLY_READS =
  /^(?:add_definitions|(?:add|target)_compile_definitions|try_compile|try_run|include|add_subdirectory|add_dependencies|find_package_handle_standard_args)$/;
const ONLY_NAMES = /^(?:message|mark_as_advanced|unset|option|else|end\w+|function|macro|project|hipify_withhold)$/;
const RUNS = /^(?:add_custom_(?:command|target)|execute_process|exec_program|add_test|externalproject_add)$/;
const BUILD_PROPERTY =
  /(?:INCLUDE|LINK)_DIRECTORIES$|LINK_LIBRARIES$|(?:COMPILE|LINK)_(?:OPTIONS|FLAGS)|RPATH$|^IMPORTED_/;
const KEYWORD = /^[A-Z][A-Z_]+$/;
const A_COMPILER = /(?:^|\/)nvcc$|^\$\{(?:CMAKE_\w+_COMPILER|\w*NVCC(?:_EXECUTABLE)?)\}$/;
const COPIES = /^(?:copy|copy_if_different|copy_directory|echo)$/;

/** One for each argument. */
export function destinationsOf(command: Command, parameters: Parameters): Destination[] {
  const { name, args } = command;
  const texts = args.map(({ text }) => text);
  const all = (destination: Destination): Destination[] => texts.map(() => destination);
  const variable = resultOf(command);
  if (variable !== undefined) return all({ uses: name.startsWith("find_") ? Use.search : 0, variable });
  if (name === "add_definitions") return texts.map((text) => (/^-[IL]/.test(text) ? COMPILER : READ));
  if (name === "cmake_parse_arguments")
    return all({ uses: 0, variable: `${texts[texts[0] === "PARSE_ARGV" ? 2 : 0]}_*` });
  if (COMPILES.test(name)) return texts.map((text) => (text.startsWith("-D") ? READ : COMPILER));
  if (/^find_(?:package|dependency)$/.test(name)) return all({ uses: Use.search });
  if (/^(?:if|elseif|while)$/.test(name)) return all({ uses: Use.test });
  if (ONLY_NAMES.test(name)) return all({ uses: Use.message });
  if (ONLY_READS.test(name)) return all(READ);
  if (/^set_\w*propert(?:y|ies)$/.test(name)) return ofProperties(name, texts);
  if (RUNS.test(name)) return ofPrograms(texts);
  if (name === "configure_file") return texts.map((_, index) => (index === 0 ? READ : UNKNOWN));
  if (name === "install" || name === "file") {
    const destination = /^(?:FILES|PROGRAMS|DIRECTORY|COPY|INSTALL)$/.test(texts[0] ?? "")
      ? texts.indexOf("DESTINATION")
      : 0;
    return texts.map((_, index) => (index < destination ? READ : UNKNOWN));
  }
  const names = parameters.get(name);
  return names ? texts.map((_, index) => ({ uses: 0, variable: names[index] ?? "ARGN" })) : all(UNKNOWN);
}

/** The variable that a command computes from its other arguments. */
function resultOf(command: Command): string | undefined {
  const texts = command.args.map(({ text }) => text);
  const [first, second] = texts;
  const assigned = assignmentOf(command)?.variable;
  if (assigned !== undefined) return assigned;
  if (/^(?:find_(?:library|path|file|program)|get_\w+|foreach|separate_arguments)$/.test(command.name)) return first;
  if (command.name === "list") return /^(?:GET|JOIN|SUBLIST|FIND|LENGTH)$/.test(first ?? "") ? texts.at(-1) : second;
  if (command.name === "cmake_path")
    return first === "GET" || texts.includes("OUTPUT_VARIABLE") ? texts.at(-1) : second;
  if (command.name === "file")
    return /^GLOB/.test(first ?? "")
      ? second
      : /^(?:READ|STRINGS|REAL_PATH|TO_\w+)$/.test(first ?? "")
        ? texts[2]
        : undefined;
  if (command.name !== "string") return undefined;
  if (first === "REGEX") return texts[second === "REPLACE" ? 4 : 3];
  return first === "REPLACE" ? texts[3] : first === "CONCAT" ? second : first === "JOIN" ? texts[2] : texts.at(-1);
}

function ofProperties(name: string, texts: string[]): Destination[] {
  const first = texts.findIndex((text) => /^PROPERT(?:Y|IES)$/.test(text)) + 1;
  return texts.map((_, index) => {
    if (index <= first) return READ;
    const property = texts[name === "set_property" ? first : index - 1] ?? "";
    return BUILD_PROPERTY.test(property) ? COMPILER : /DEFINITIONS$/.test(property) ? READ : UNKNOWN;
  });
}

function ofPrograms(texts: string[]): Destination[] {
  let program = -1;
  let keyword = "";
  return texts.map((text, index) => {
    const [previous = "", next] = [texts[index - 1], texts[index + 1]];
    if (KEYWORD.test(text)) keyword = text;
    if (previous === "COMMAND") program = index;
    if (/^(?:DEPENDS|MAIN_DEPENDENCY)$/.test(keyword) || text.startsWith("-D")) return READ;
    if (keyword === "COMMENT") return { uses: Use.message };
    if (!/^(?:COMMAND|ARGS)$/.test(keyword) || previous === "-o") return UNKNOWN;
    if (A_COMPILER.test(texts[program] ?? "")) return COMPILER;
    // A variable there names a program to run, and only that.
    if (index === program && /^\$\{\w+\}$/.test(text)) return COMPILER;
    const isSource =
      texts[program + 1] === "-E" && COPIES.test(texts[program + 2] ?? "") && next && !KEYWORD.test(next);
    return isSource ? READ : UNKNOWN;
  });
}
