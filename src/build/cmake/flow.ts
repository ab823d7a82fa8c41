// What is done in the end with each variable of a project's CMake files, and which ones hold a toolkit path.
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { addTo } from "../../text/lists.js";
import { buildKindOf } from "../kinds.js";
import { Reach, Use } from "../reach.js";
import { belowToolkit, joinBelow, TOOLKIT_VARIABLE } from "../toolkit-layout.js";
import { type Destination, destinationsOf } from "./destinations.js";
import { type Argument, assignmentOf, type Command, parseCmake } from "./parse.js";

/** CMake's own output, and copies of the modules that the port no longer loads. */
export const NOT_THE_PROJECTS =
  /(?:^|\/)(?:CMakeFiles\/|hipify_support\/|cmake_install\.cmake$|FindCUDA(?:Toolkit)?(?:\.cmake$|\/))/;
/** What FindCUDA and FindCUDAToolkit set to a folder or a library. */
export const FOUND_PATH =
  /^(?:CUDA_TOOLKIT_(?:ROOT_DIR|TARGET_DIR|INCLUDE)|CUDA_INCLUDE_DIRS|CUDA_(?:\w+_)?LIBRAR(?:Y|IES)|CUDAToolkit_(?:\w+_DIRS?|LIBRARY_ROOT))$/;
const FOUND_ROOT = /^CUDA(?:_TOOLKIT_(?:ROOT|TARGET)_DIR|Toolkit_(?:LIBRARY_ROOT|TARGET_DIR|ROOT_DIR))$/;
const FOR_COMPILERS =
  /^(?:CMAKE_\w*FLAGS\w*|CUDA_NVCC_FLAGS\w*|CMAKE_REQUIRED_\w+|CMAKE_\w+_STANDARD_(?:LIBRARIES|INCLUDE_DIRECTORIES))$/;
const SEARCH_PATH = /^(?:CMAKE_(?:PREFIX|LIBRARY|INCLUDE|PROGRAM)_PATH|CMAKE_\w*RPATH|ENV\{(?:LD_LIBRARY_)?PATH\})$/;
/** These take the names of variables, where others take their values. */
const TAKES_NAMES = /^(?:if|elseif|while|foreach|list|cmake_path)$/;
const LONGEST_CHAIN = 12;

const known = new WeakMap<ProjectFiles, CmakeFlow>();

/** Variables pass from directory to directory and into functions, so a name counts as one variable everywhere. */
export class CmakeFlow {
  private readonly reach = new Reach();
  private readonly parameters = new Map<string, string[]>();
  private readonly values = new Map<string, string[]>();
  private readonly destinations = new WeakMap<Command, Map<Argument, Destination>>();
  private readonly referenced = new Set<string>();
  private readonly held = new Map<string, string | undefined>();

  private constructor(readonly texts: Map<string, string>) {
    const commands = [...texts.values()].flatMap(parseCmake);
    for (const command of commands) {
      const [first, ...rest] = command.args.map(({ text }) => text);
      if (first && /^(?:function|macro)$/.test(command.name)) this.parameters.set(first.toLowerCase(), rest);
      const { variable, values = [], adds } = assignmentOf(command) ?? {};
      if (variable) addTo(this.values, variable, [...(adds ? [""] : []), ...values.map(({ text }) => text)].join(";"));
    }
    for (const name of this.values.keys()) {
      if (FOR_COMPILERS.test(name)) this.reach.add(name, Use.compiler);
      if (SEARCH_PATH.test(name)) this.reach.add(name, Use.search);
    }
    for (const command of commands) for (const argument of command.args) this.readReferences(command, argument);
  }

  /** `text` stands in for the file at `path`, which may not be saved. */
  static of(files: ProjectFiles, path: string, text: string): CmakeFlow {
    let flow = known.get(files);
    if (!flow) {
      const paths = files.list().filter((one) => buildKindOf(one) === "cmake" && !NOT_THE_PROJECTS.test(one));
      flow = new CmakeFlow(new Map(paths.map((one) => [one, files.read(one) ?? ""])));
      known.set(files, flow);
    }
    return flow.texts.get(path) === text ? flow : new CmakeFlow(new Map([...flow.texts, [path, text]]));
  }

  destinationOf(command: Command, argument: Argument): Destination {
    let byArgument = this.destinations.get(command);
    if (!byArgument) {
      const all = destinationsOf(command, this.parameters);
      byArgument = new Map(command.args.map((one, index) => [one, all[index] as Destination]));
      this.destinations.set(command, byArgument);
    }
    return byArgument.get(argument) ?? { uses: Use.unknown };
  }

  /** As bits of `Use`. */
  usesOf(command: Command, argument: Argument): number {
    const { uses, variable } = this.destinationOf(command, argument);
    return uses | this.reach.of(variable);
  }

  /** The results of the find modules that may be removed or overwritten. */
  foundPathsAtRisk(): string[] {
    return [...this.referenced].filter((name) => FOUND_PATH.test(name) && this.reach.of(name) & Use.unknown).sort();
  }

  /** What follows the toolkit's folder in a path that is absolute or starts with a variable. */
  below(path: string, depth = 0): string | undefined {
    const [reference, isEnvironment, name = ""] = /^\$(ENV)?\{(\w+)\}/.exec(path) ?? [];
    if (!reference) return belowToolkit(path);
    const start = isEnvironment ? (TOOLKIT_VARIABLE.test(name) ? "" : undefined) : this.heldBy(name, depth);
    const rest = path.slice(reference.length);
    return start !== undefined && /^(?:\/|$)/.test(rest) ? joinBelow(start, rest) : undefined;
  }

  /** The path that a variable holds wherever it is set. */
  heldBy(name: string, depth = 0): string | undefined {
    if (FOUND_ROOT.test(name)) return "";
    if (depth > LONGEST_CHAIN || SEARCH_PATH.test(name)) return undefined;
    if (!this.held.has(name)) {
      this.held.set(name, undefined);
      const paths = (this.values.get(name) ?? []).map((value) =>
        /[\s;]/.test(value) ? undefined : this.below(value, depth + 1),
      );
      if (paths.every((path) => path === paths[0]) && paths[0] !== "bin/nvcc") this.held.set(name, paths[0]);
    }
    return this.held.get(name);
  }

  private readReferences(command: Command, argument: Argument): void {
    const { uses, variable } = this.destinationOf(command, argument);
    const names = [...(argument.text.match(/(?<=\$\{|@)\w+(?=[}@])/g) ?? [])];
    if (TAKES_NAMES.test(command.name) && /^\w+$/.test(argument.text)) names.push(argument.text);
    if (command.name === "cmake_parse_arguments") names.push("ARGN");
    // `${LIBS_${system}}` may be any variable that starts so.
    for (const start of argument.text.match(/(?<=\$\{)\w+(?=\$)/g) ?? [])
      names.push(...[...this.values.keys()].filter((name) => name.startsWith(start)));
    for (const name of names) {
      this.referenced.add(name);
      this.reach.add(/^ARGV\d*$/.test(name) ? "ARGN" : name, uses, variable);
      // cmake_parse_arguments() sets every variable with its prefix.
      if (name.includes("_")) this.reach.add(name.replace(/_.*/, "_*"), uses, variable);
    }
  }
}
