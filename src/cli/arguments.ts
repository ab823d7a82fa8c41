import { Command, InvalidArgumentError, Option } from "commander";
import { fromPeerArguments } from "../compat/arguments.js";
import type { PeerRequest } from "../compat/peer-flags.js";
import { OLDEST_ROCM } from "../mappings/releases.js";
import { readPackageFile } from "../package-root.js";

export type Format = "text" | "json" | "sarif" | "github";

/** The command line as it was read. An option that was not given is absent. */
export interface Arguments {
  inputs: string[];
  request: PeerRequest;
  output?: string;
  inPlace?: boolean;
  check?: boolean;
  diff?: boolean;
  failOn?: "error" | "warning";
  format?: Format;
  report?: string[];
  include?: string[];
  exclude?: string[];
  includeDir?: string[];
  p?: string;
  mappings?: string[];
  config?: string | false;
  jobs?: number;
  rename?: boolean;
  keepCuda?: boolean;
  offloadArch?: string[];
  warp?: "32" | "native";
  rocm?: string;
  roc?: boolean;
  hipKernelExecutionSyntax?: boolean;
  force?: boolean;
  baseline?: string;
  verify?: boolean;
  build?: string;
  fix?: boolean;
  notes?: boolean;
  printStats?: boolean;
  printStatsCsv?: boolean;
  oStats?: string;
}

const EXAMPLES = `
Examples:
  hipify-ts project                   how hard is this port? Writes nothing
  hipify-ts project -o project-hip    port sources and build files
  hipify-ts kernel.cu                 one file to stdout; - reads stdin
  hipify-ts explain cudaMallocHost    a CUDA name, an nvcc flag or a rule`;

const GPU = /^gfx[\da-f]+(?:-[a-z\d-]+)?(?::[a-z]+[+-])*$/;

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function gpus(value: string, earlier: string[] = []): string[] {
  const names = value.split(/[,;\s]+/).filter((name) => name !== "" && name !== "native");
  if (value !== "" && names.every((name) => GPU.test(name))) return [...earlier, ...names];
  throw new InvalidArgumentError("Give AMD GPU names, such as gfx90a or gfx90a,gfx942.");
}

function release(value: string): string {
  if (/^\d+(?:\.\d+){0,2}$/.test(value)) return value;
  throw new InvalidArgumentError(`Give a release number, such as ${OLDEST_ROCM} or 7.0.`);
}

function count(value: string): number {
  if (/^[1-9]\d{0,3}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

export function version(): string {
  return (JSON.parse(readPackageFile("package.json")) as { version: string }).version;
}

function createCommand(): Command {
  const choice = (flags: string, text: string, ...values: string[]): Option => new Option(flags, text).choices(values);
  return new Command("hipify-ts")
    .description("Turns a CUDA project into a HIP project, and says what is left for a person.")
    .argument("[input...]")
    .option("-o, --output <path>", "write the port to this folder or file")
    .addOption(new Option("--in-place", "rewrite the inputs").conflicts("output"))
    .option("--keep-cuda", "one tree for both vendors: make USE_HIP=1")
    .option("--check", "write nothing; exit 1 if a file would change")
    .option("--diff", "write nothing; print a patch")
    .option("--force", "replace edited outputs, and keep a backup")
    .option("--verify", "compile the port; exit 1 if that fails")
    .addOption(new Option("--build <command>", "verify by running this in the port").implies({ verify: true }))
    .addOption(
      new Option("--fix", "verify, and repair the input where possible")
        .implies({ verify: true })
        .conflicts(["check", "diff"]),
    )
    .option("--offload-arch <list>", "the default GPUs in build files", gpus)
    .addOption(choice("--warp <width>", "32 (the default) or native", "32", "native"))
    .option("--rocm <release>", `report what this release lacks (${OLDEST_ROCM})`, release)
    .addOption(new Option("--roc").hideHelp())
    .option("--hip-kernel-execution-syntax", "as in the peers; so is --roc")
    .option("--rename", "rename .cu files to .hip")
    .option("--include <glob>", "translate only these files", repeated)
    .option("--exclude <glob>", "copy these files untranslated", repeated)
    .option("-I, --include-dir <folder>", "look for includes here first", repeated)
    .option("-p <folder>", "read compile_commands.json there")
    .option("--mappings <file>", "add your own mappings", repeated)
    .option("--config <file>", "in place of hipify.config.json")
    .addOption(new Option("--no-config").hideHelp())
    .addOption(choice("--fail-on <level>", "exit 1 on an error, or on a warning too", "error", "warning"))
    .option("--baseline <file>", "count only findings that are not in it")
    .addOption(choice("--format <format>", "text, json, sarif or github", "text", "json", "sarif", "github"))
    .option("--report <file>", "write findings there; .html makes a page", repeated)
    .option("--notes", "also show the choices that were made for you")
    .option("--print-stats", "on stderr; --print-stats-csv writes a file")
    .addOption(new Option("--print-stats-csv").hideHelp())
    .addOption(new Option("--o-stats <file>").hideHelp())
    .addOption(choice("--compat <peer>", "the defaults of hipify-perl or hipify-clang", "perl", "clang"))
    .option("--jobs <count>", "how many cores to use", count)
    .version(version(), "--version", "print the version; -h or --help prints this")
    .addHelpOption(new Option("-h, --help").hideHelp())
    .configureHelp({ optionDescription: (option) => option.description })
    .addHelpText("after", EXAMPLES)
    .showHelpAfterError("(hipify-ts --help lists the options)")
    .exitOverride();
}

/** Throws commander's error, which it has already printed, for bad usage and after --help or --version. */
export function parseArguments(program: string, given: string[]): Arguments {
  const command = createCommand();
  const namesOf = (options: readonly Option[]): Set<string> =>
    new Set(options.flatMap(({ short, long }) => [short, long].flatMap((flag) => flag?.replace(/^-+/, "") ?? [])));
  const own = {
    all: namesOf(command.options).add("h"),
    takingValue: namesOf(command.options.filter(({ required }) => required)),
  };
  const { argv, request } = fromPeerArguments(program, given, own);
  command.parse(argv, { from: "user" });
  return { ...command.opts(), inputs: command.args, request };
}

export function usage(): string {
  return `${createCommand().helpInformation()}${EXAMPLES}\n`;
}
