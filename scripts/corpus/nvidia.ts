// Builds self-checking programs twice for an NVIDIA GPU: the original, and its port on HIP's NVIDIA back end.
// The folder that it fills runs on any machine with such a GPU, through compare.sh.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { mapInParallel, run } from "./process.js";
import { flagsOf, type Unit } from "./units.js";

interface Options {
  programs: string;
  units: string;
  nvcc: string;
  hip: string;
  into: string;
  arch: string;
}

/** The arguments that `make run` would give the program. */
async function argumentsOf(folder: string): Promise<string> {
  const { output } = await run(["make", "-n", "run"], folder, 30);
  return /^\s*\.\/\S+(.*)$/m.exec(output)?.[1]?.trim() ?? "";
}

async function build(original: string, port: string, options: Options): Promise<void> {
  const table = JSON.parse(readFileSync(options.units, "utf8")) as Record<string, Unit[] | null>;
  const names = readFileSync(options.programs, "utf8").match(/\S+/g) ?? [];
  const sides = { original: [original], port: [port, "-D__HIP_PLATFORM_NVIDIA__", `-I${resolve(options.hip)}`] };
  await mapInParallel(names, 2, async (name) => {
    const units = table[name] ?? [];
    const folder = resolve(options.into, name.replaceAll("/", "_"));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "arguments"), await argumentsOf(join(original, name)));
    for (const [side, [tree = "", ...flags]] of Object.entries(sides)) {
      const common = [
        "-w",
        "-O2",
        `-arch=${options.arch}`,
        "-cudart=shared",
        "--extended-lambda",
        "--expt-relaxed-constexpr",
      ];
      const sources = units.map(([source]) => source);
      const command = [resolve(options.nvcc), ...common, ...new Set(units.flatMap(flagsOf)), ...flags, ...sources];
      const { status, output } = await run(
        [...command, "-Xlinker=-s", "-lcuda", "-o", join(folder, side)],
        join(tree, name),
        600,
      );
      console.log(
        status === 0 ? `built\t${name}\t${side}` : `FAIL\t${name}\t${side}\t${/.*error.*/i.exec(output)?.[0]}`,
      );
    }
  });
  copyFileSync(new URL("compare.sh", import.meta.url), join(options.into, "compare.sh"));
}

await new Command("nvidia")
  .argument("<original>", "the CUDA tree")
  .argument("<port>", "its port")
  .requiredOption("--programs <file>", "the programs' folders, one a line")
  .requiredOption("--units <file>", "each program's sources and flags, as main.ts caches them")
  .requiredOption("--nvcc <path>", "nvcc")
  .requiredOption("--hip <folder>", "the include folder of HIP's NVIDIA back end")
  .requiredOption("--into <folder>", "where the programs go")
  .option("--arch <name>", "the GPU", "sm_90")
  .action(build)
  .parseAsync();
