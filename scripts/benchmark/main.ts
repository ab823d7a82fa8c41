// Times hipify-ts beside its peers on a folder of CUDA sources, and prints the ratios.
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import glob from "fast-glob";
import { GENERATED, generate, REPOSITORY_FILES, writeRepository } from "./generated.js";

interface Options {
  file: string;
  perl?: string;
  clang?: string;
  torch?: string;
  runs: string;
}

interface Contestant {
  label: string;
  command: string[];
  /** Not timed. */
  prepare?: () => void;
  /** Starts from the output and the cache of the one before it. */
  isRerun?: boolean;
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

function timeOnce({ command, prepare, isRerun }: Contestant): Measure {
  if (!isRerun) for (const name of ["out", "cache"]) rmSync(at(name), { recursive: true, force: true });
  prepare?.();
  const started = performance.now();
  const done = spawnSync(command[0] as string, command.slice(1), {
    cwd: scratch,
    env: { ...process.env, XDG_CACHE_HOME: at("cache"), HIPIFY_NO_CACHE: "" },
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  if (done.status !== 0) throw new Error(`${command.slice(0, 4).join(" ")} exited with ${done.status}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(String(done.output[3])) / 1024 };
}

/** Each one's median. They take turns, so that a slow minute of the machine falls on all of them. */
function race(contestants: Contestant[], runs: number): Measure[] {
  const rounds = Array.from({ length: runs }, () => contestants.map(timeOnce));
  return contestants.map(
    (_, index) =>
      rounds.map((round) => round[index] as Measure).sort((a, b) => a.seconds - b.seconds)[runs >> 1] as Measure,
  );
}

function compareWithFirst(contestants: Contestant[], runs: number): void {
  const measures = race(contestants, runs);
  for (const [index, { label }] of contestants.entries())
    row(label, measures[index] as Measure, index > 0 ? measures[0] : undefined);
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
  const peer = (label: string, command: string | undefined, args: string[], prepare?: () => void): Contestant[] =>
    command ? [{ label, command: [...command.split(" "), ...args], prepare }] : [];
  const bytes = sources.reduce((sum, name) => sum + statSync(join(tree, name)).size, 0);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, the median of ${runs} runs`);

  console.log(`A tree of ${sources.length} files, ${(bytes / MEGABYTE).toFixed(1)} MB`);
  const copy = (): void => cpSync(at("tree"), at("out"), { recursive: true });
  const change = (): void => appendFileSync(at(`tree/${options.file}`), "// changed\n");
  const copies = sources.map((name) => `out/${name}`);
  for (let count = 0; count < 10; count++) cpSync(at("tree"), at(`ten/${count}`), { recursive: true });
  compareWithFirst(
    [
      { label: "hipify-ts", command: ours("tree", "-o", "out") },
      { label: "again, after one file changed", command: ours("tree", "-o", "out"), prepare: change, isRerun: true },
      ...peer("hipify-perl -quiet-warnings", options.perl, ["-inplace", "-quiet-warnings", ...copies], copy),
      ...peer("hipify_torch", options.torch, ["--project-directory", at("out")], copy),
      { label: "hipify-ts, ten copies", command: ours("ten", "-o", "out") },
      { label: "hipify-ts, with build files, dry", command: ours(resolve(tree)) },
    ],
    runs,
  );

  console.log(`One file, ${options.file}`);
  const file = resolve(tree, options.file);
  compareWithFirst(
    [
      { label: "node -e 0", command: [process.execPath, "-e", "0"] },
      { label: "hipify-ts", command: [process.execPath, BIN, file] },
      ...peer("hipify-perl -quiet-warnings", options.perl, ["-quiet-warnings", file]),
      ...peer("hipify-clang", options.clang, [file, "-o", at("out")]),
    ],
    runs * 3,
  );

  console.log(`A hook that is given three files of ${REPOSITORY_FILES}`);
  const hook = { label: "hipify-ts --diff", command: ours("--diff", ...writeRepository(at("repository"))) };
  compareWithFirst([hook], runs);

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
    const sizes = [5, 20].map((size): Contestant => {
      writeFileSync(at(`${size}.cu`), textOf(size * MEGABYTE));
      return { label, command: ours(`${size}.cu`, "-o", "out") };
    });
    const [small, large] = race(sizes, runs);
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
