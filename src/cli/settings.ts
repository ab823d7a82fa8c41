// Joins the command line, the config file and compile_commands.json. The command line wins.
import { dirname, join } from "node:path";
import { withoutExcluded } from "../compat/behaviour.js";
import { readCompileCommands } from "../config/compile-commands.js";
import { type Config, findConfig, readConfig } from "../config/config.js";
import { readMappings } from "../config/mappings.js";
import { commonFolder, inspect, isInside, pathFrom, realPath } from "../files/paths.js";
import { DEFAULT_PORT_OPTIONS, type PortOptions } from "../port/options.js";
import type { Arguments } from "./arguments.js";

export interface Settings {
  inputs: string[];
  options: PortOptions;
  /** Every file that was named, as an input, an output or a source of settings. */
  files: string[];
  failOn?: "error" | "warning";
}

function withoutUndefined<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}

export function settingsFrom(args: Arguments): Settings {
  const { request } = args;
  const path = args.config === false ? undefined : (args.config ?? findConfig(args.inputs[0]));
  const config: Config = path === undefined ? {} : readConfig(path);
  const database = args.p === undefined ? undefined : readCompileCommands(args.p);
  const fromConfig = args.inputs.length === 0 && !database;
  const inPlace = !!(args.inPlace || request.inPlace) && !request.noOutput;
  const mappings = [...(config.mappings ?? []), ...(args.mappings ?? [])];
  const chosen = withoutUndefined({
    output: inPlace || request.noOutput ? undefined : (args.output ?? (fromConfig ? config.output : undefined)),
    inPlace,
    dryRun: !!(args.check || args.diff || request.noOutput),
    force: args.force,
    backups: request.inPlace && request.peer !== "clang" ? ("always" as const) : undefined,
    include: args.include ?? config.include,
    exclude: [...(config.exclude ?? []), ...(args.exclude ?? [])],
    globsFrom: config.include || config.exclude ? config.folder : undefined,
    includeFolders: [...(args.includeDir ?? []), ...(database?.includeFolders ?? []), ...(config.includeFolders ?? [])],
    units: database?.units,
    mappings: mappings.length > 0 ? readMappings(...mappings) : undefined,
    offloadArch: args.offloadArch ?? config.offloadArch,
    warp: args.warp ?? config.warp,
    rocm: args.rocm ?? config.rocm,
    roc: args.roc ?? config.roc,
    keepCuda: args.keepCuda ?? config.keepCuda,
    rename: args.rename ?? config.rename,
    launchMacro: args.hipKernelExecutionSyntax ?? config.hipKernelExecutionSyntax,
    rules: config.rules,
    activeMacros: request.onlyActiveBranches && !request.allBranches ? request.defines : undefined,
    jobs: args.jobs,
    cacheFolder: cacheFolder(),
    keepText: args.report?.some((file) => /\.html?$/i.test(file)),
  });
  let inputs = fromConfig ? (config.input ?? []) : args.inputs;
  if (database && inputs.length === 0)
    inputs = request.peer ? database.units : [projectOf(database.units, database.includeFolders)];
  else if (inputs.every((input) => !inspect(realPath(input))?.isDirectory())) chosen.units = undefined;
  return {
    inputs: withoutExcluded(inputs, request),
    options: { ...DEFAULT_PORT_OPTIONS, ...chosen },
    files: [...inputs, ...mappings, ...[path, args.p, chosen.output].filter((file) => file !== undefined)],
    failOn: args.failOn ?? config.failOn,
  };
}

/** The current folder where it holds every unit, so that its headers and build files are ported too. */
function projectOf(units: string[], includeFolders: string[]): string {
  const common = commonFolder(units.map((unit) => dirname(realPath(unit))));
  const beside = includeFolders.map(realPath).filter((folder) => isInside(dirname(common), folder));
  return isInside(realPath("."), common) ? "." : pathFrom(".", commonFolder([common, ...beside]));
}

function cacheFolder(): string | undefined {
  const { HIPIFY_NO_CACHE, XDG_CACHE_HOME, HOME } = process.env;
  const caches = XDG_CACHE_HOME || (HOME && join(HOME, ".cache"));
  return caches && !HIPIFY_NO_CACHE ? join(caches, "hipify-ts", "results") : undefined;
}
