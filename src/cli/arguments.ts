import { Command, InvalidArgumentError, Option } from "commander";
import { OLDEST_ROCM } from "../mappings/releases.js";
import { readPackageFile } from "../package-root.js";

/** The command line as commander reads it. An option that was not given is absent. */
export interface Arguments {
  inputs: string[];
  output?: string;
  inPlace?: boolean;
  check?: boolean;
  failOn?: "error" | "warning";
  include?: string[];
  exclude?: string[];
  includeDir?: string[];
  rename?: boolean;
  offloadArch?: string[];
  warp?: "32" | "native";
  rocm?: string;
  roc?: boolean;
  hipKernelExecutionSyntax?: boolean;
  force?: boolean;
  notes?: boolean;
  printStats?: boolean;
  printStatsCsv?: boolean;
  oStats?: string;
}

const EXAMPLES = `
Examples:
  hipify-ts project                 how hard is this port? (writes nothing)
  hipify-ts project -o project-hip  port the whole tree
  hipify-ts kernel.cu               one file to stdout; - reads stdin`;

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function gpus(value: string, earlier: string[] = []): string[] {
  const names = value.split(/[,;\s]+/).filter(Boolean);
  if (names.length > 0 && names.every((name) => /^gfx[\da-f]+(?:-[a-z\d-]+)?(?::[a-z]+[+-])*$/.test(name)))
    return [...earlier, ...names];
  throw new InvalidArgumentError("Give AMD GPU names, such as gfx90a or gfx90a,gfx942.");
}

function release(value: string): string {
  if (/^\d+(?:\.\d+){0,2}$/.test(value)) return value;
  throw new InvalidArgumentError(`Give a release number, such as ${OLDEST_ROCM} or 7.0.`);
}

export function version(): string {
  return (JSON.parse(readPackageFile("package.json")) as { version: string }).version;
}

/** Throws commander's error, which it has already printed, for bad usage and after --help or --version. */
export function parseArguments(argv: string[]): Arguments {
  const command = new Command("hipify-ts")
    .description("Turns a CUDA project into a HIP project, and says what is left for a person.")
    .argument("<input...>", "folders or files")
    .option("-o, --output <path>", "write the port to this folder or file")
    .addOption(new Option("--in-place", "rewrite the inputs").conflicts("output"))
    .option("--check", "write nothing; exit 1 if a file would change")
    .addOption(new Option("--fail-on <level>", "exit 1 on such a finding").choices(["error", "warning"]))
    .option("--include <glob>", "translate only these files", repeated)
    .option("--exclude <glob>", "copy these files untranslated", repeated)
    .option("-I, --include-dir <folder>", "look for includes here first", repeated)
    .option("--rename", "rename .cu files to .hip")
    .option("--offload-arch <list>", "the default GPUs in build files", gpus)
    .addOption(new Option("--warp <width>", "keep 32 lanes, or widen").choices(["32", "native"]))
    .option("--rocm <release>", `report what this release lacks (${OLDEST_ROCM})`, release)
    .option("--roc", "prefer the roc* libraries")
    .option("--hip-kernel-execution-syntax", "launch with hipLaunchKernelGGL")
    .option("--force", "overwrite outputs that were edited by hand")
    .option("--notes", "also show the choices that were made for you")
    .option("--print-stats", "statistics on stderr")
    .option("--print-stats-csv", "statistics in a CSV file")
    .option("--o-stats <file>", "the name of that CSV file")
    .version(version(), "--version")
    .addHelpText("after", EXAMPLES)
    .showHelpAfterError("(hipify-ts --help lists the options)")
    .exitOverride();
  command.parse(argv, { from: "user" });
  return { ...command.opts(), inputs: command.args };
}
