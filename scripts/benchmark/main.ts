// Times hipify-ts beside its peers on a folder of CUDA sources, and prints the ratios.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import glob from "fast-glob";
import { GENERATED, generate } from "./generated.js";

interface Options {
  file: string;
  perl?: string;
  clang?: string;
  torch?: string;
  runs: string;
}

interface Measure {
  seconds: number;
  megabytes: number;
}

/** A label, and the text for a size in bytes. */
type LargeFile = [string, (size: number) => string];

const BIN = fileURLToPath(new URL("../../bin/hipify-ts.js", import.meta.url));
const SOURCES = "**/*.{cu,cuh,c,cc,cpp,cxx,h,hh,hpp,hxx,inc,inl,tcc,txx}";
const MEGABYTE = 2 ** 20;
const PEAK_MEMORY =
  'process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));';

const scratch = mkdtempSync(join(tmpdir(), "hipify-bench-"));
const at = (name: string): string => join(scratch, name);

/** The median of several runs. `prepare` is not timed. */
function measure(command: string[], runs: number, prepare?: () => void): Measure {
  const all = Array.from({ length: runs }, (): Measure => {
    rmSync(at("out"), { recursive: true, force: true });
    prepare?.();
    const started = performance.now();
    const done = spawnSync(command[0] as string, command.slice(1), {
      cwd: scratch,
      stdio: ["ignore", "ignore", "ignore", "pipe"],
    });
    if (done.status !== 0) throw new Error(`${command.slice(0, 4).join(" ")} exited with ${done.status}`);
    return { seconds: (performance.now() - started) / 1000, megabytes: Number(String(done.output[3])) / 1024 };
  });
  return all.sort((a, b) => a.seconds - b.seconds)[runs >> 1] as Measure;
}

function row(label: string, { seconds, megabytes }: Measure, base?: Measure): void {
  const memory = megabytes > 0 ? `${megabytes.toFixed(0)} MB` : "";
  const ratio = base ? `${(seconds / base.seconds).toFixed(2)} times` : "";
  console.log(`  ${label.padEnd(34)}${seconds.toFixed(3).padStart(8)} s${memory.padStart(9)}${ratio.padStart(14)}`);
}

function benchmark(tree: string, options: Options): void {
  const runs = Number(options.runs);
  const sources = glob.sync(SOURCES, { cwd: tree });
  for (const name of sources) cpSync(join(tree, name), at(`tree/${name}`));
  writeFileSync(at("peak.cjs"), PEAK_MEMORY);
  const ours = (...args: string[]): string[] => [process.execPath, "--require", at("peak.cjs"), BIN, ...args];
  const words = (command: string): string[] => command.split(" ");
  const bytes = sources.reduce((sum, name) => sum + statSync(join(tree, name)).size, 0);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, the median of ${runs} runs`);

  console.log(`A tree of ${sources.length} files, ${(bytes / MEGABYTE).toFixed(1)} MB`);
  const one = measure(ours("tree", "-o", "out"), runs);
  const copy = (): void => cpSync(at("tree"), at("out"), { recursive: true });
  const copies = sources.map((name) => `out/${name}`);
  row("hipify-ts", one);
  if (options.perl)
    row(
      "hipify-perl -quiet-warnings",
      measure([...words(options.perl), "-inplace", "-quiet-warnings", ...copies], Math.min(runs, 3), copy),
      one,
    );
  if (options.torch)
    row("hipify_torch", measure([...words(options.torch), "--project-directory", at("out")], runs, copy), one);
  for (let count = 0; count < 10; count++) cpSync(at("tree"), at(`ten/${count}`), { recursive: true });
  row("hipify-ts, ten copies", measure(ours("ten", "-o", "out"), Math.min(runs, 3)), one);
  row("hipify-ts, with build files, dry", measure(ours(resolve(tree)), Math.min(runs, 3)), one);

  console.log(`One file, ${options.file}`);
  const file = resolve(tree, options.file);
  const start = measure([process.execPath, "-e", "0"], runs * 5);
  row("node -e 0", start);
  row("hipify-ts", measure([process.execPath, BIN, file], runs * 5), start);
  if (options.perl)
    row("hipify-perl -quiet-warnings", measure([...words(options.perl), "-quiet-warnings", file], runs), start);
  if (options.clang) row("hipify-clang", measure([...words(options.clang), file, "-o", at("out")], runs), start);

  console.log("Files of 20 MB, and how they compare with 5 MB");
  const repeated =
    (text: string) =>
    (size: number): string =>
      text.repeat(Math.ceil(size / text.length));
  const kernels = sources.filter((name) => name.endsWith(".cu")).sort();
  const largeFiles: LargeFile[] = [
    ["that file, repeated", repeated(readFileSync(file, "utf8"))],
    ["every .cu file, joined", repeated(kernels.map((name) => readFileSync(join(tree, name), "utf8")).join("\n"))],
    ...Object.entries(GENERATED).map(([label, generated]): LargeFile => [label, (size) => generate(generated, size)]),
  ];
  for (const [label, textOf] of largeFiles) {
    const [small, large] = [5, 20].map((size) => {
      writeFileSync(at("large.cu"), textOf(size * MEGABYTE));
      return measure(ours("large.cu", "-o", "out"), Math.min(runs, 3));
    });
    row(label, large as Measure, small);
  }
}

try {
  new Command("benchmark")
    .argument("<tree>", "a folder of CUDA sources")
    .requiredOption("--file <path>", "one source in it, for the start-up time and the large file")
    .option("--perl <command>", "hipify-perl")
    .option("--clang <command>", "hipify-clang, with the flags that it needs")
    .option("--torch <command>", "hipify_torch's command line")
    .option("--runs <count>", "how often to run each", "5")
    .action(benchmark)
    .parse();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
