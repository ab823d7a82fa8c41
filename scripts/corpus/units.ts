// Which sources make up each program, and whether nvcc accepts the original.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mapInParallel, run } from "./process.js";

export type Unit = [source: string, flags: string[]];

/** Each program's units, or null where nvcc cannot compile the original. */
export type UnitTable = Record<string, Unit[] | null>;

export interface Program {
  /** Its folder, relative to the tree. */
  name: string;
  units: Unit[];
}

const COMPILER_CALL = /^\s*\S*(nvcc|g\+\+|gcc|c\+\+|cc)\s/;
const SHELL_WORD = /(?:[^\s"'\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/g;
const QUOTED = /\\(.)|"((?:[^"\\]|\\.)*)"|'([^']*)'/g;
const NVCC_FLAGS = "-w -arch=sm_80 -rdc=true -Xptxas -O0 --extended-lambda --expt-relaxed-constexpr".split(" ");

function shellWords(line: string): string[] {
  const unquote = (_: string, escaped?: string, double?: string, single?: string): string =>
    escaped ?? single ?? (double ?? "").replace(/\\(["\\])/g, "$1");
  return (line.match(SHELL_WORD) ?? []).map((word) => word.replace(QUOTED, unquote));
}

/** The sources in the output of `make -n`, with their -I, -D and -std flags, less those that name the toolkit. */
function unitsInPlan(plan: string, toolkit: string): Unit[] {
  const units = new Map<string, string[]>();
  for (const line of plan.replaceAll("\\\n", " ").split("\n")) {
    if (!COMPILER_CALL.test(line)) continue;
    const words = shellWords(line.replace(/(\s-[ID])\s+/g, "$1"));
    const flags = words
      .filter((word) => /^(-[ID].|--?std=)/.test(word) && !word.includes(toolkit))
      // Thrust and CUB need C++17, in CUDA 12 and in ROCm.
      .map((flag) => flag.replace(/^--std/, "-std").replace(/^-std=c\+\+(0.|11|14)$/, "-std=c++17"));
    for (const word of words) if (/\.(cu|cpp|cc|cxx|c)$/.test(word)) units.set(word, flags);
  }
  return [...units];
}

export function isC([source]: Unit): boolean {
  return source.endsWith(".c");
}

/** A Makefile may give one C++ standard to all its sources; a C unit does without it. */
export function flagsOf(unit: Unit): string[] {
  return unit[1].filter((flag) => !(isC(unit) && flag.startsWith("-std=c++")));
}

async function unitsThatNvccAccepts(folder: string, nvcc: string): Promise<Unit[] | null> {
  const toolkit = dirname(dirname(nvcc));
  const plan = await run(["make", "-nB", `CUDA_PATH=${toolkit}`], folder, 30);
  const units = unitsInPlan(plan.output, toolkit).filter(([source]) => existsSync(join(folder, source)));
  for (const unit of units) {
    const { status } = await run(
      [nvcc, ...NVCC_FLAGS, ...flagsOf(unit), "-c", unit[0], "-o", "/dev/null"],
      folder,
      120,
    );
    if (status !== 0) return null;
  }
  return units.length > 0 ? units : null;
}

export interface UnitSearch {
  tree: string;
  work: string;
  /** The JSON file that holds the table. */
  file: string;
  /** An absolute path. Without it the file is only read. */
  nvcc: string | undefined;
  jobs: number;
}

/** Reads the table, and adds the programs that it lacks if nvcc is at hand. */
export async function loadUnits(names: string[], { tree, work, file, nvcc, jobs }: UnitSearch): Promise<UnitTable> {
  const table: UnitTable = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  const unknown = names.filter((name) => table[name] === undefined);
  if (!nvcc || unknown.length === 0) return table;

  // Even `make -n` runs a Makefile's $(shell) calls, which may write files.
  const copy = join(work, "original");
  rmSync(copy, { recursive: true, force: true });
  cpSync(tree, copy, { recursive: true, verbatimSymlinks: true });
  await mapInParallel(unknown, jobs, async (name) => {
    table[name] = await unitsThatNvccAccepts(join(copy, name), nvcc);
    writeFileSync(file, JSON.stringify(table));
  });
  rmSync(copy, { recursive: true });
  return table;
}
