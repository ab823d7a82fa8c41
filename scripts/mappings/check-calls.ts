// Writes a call to every mapped function from its CUDA prototype, translates it, and lets hipcc judge the result.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { program } from "commander";
import { loadTable } from "../../src/mappings/tables.js";
import { translate } from "../../src/translate/translate-text.js";
import { type Recipe, readRecipeFile } from "./derive/recipe.js";
import { formatType, resolveAlias, type Signature } from "./read/model.js";
import { type CudaRelease, readCuda } from "./read/vendors.js";
import { addRelease } from "./releases.js";

const TABLES = ["complex", "runtime", "driver", "blas", "blaslt", "fft", "rand", "sparse", "solver", "rtc", "dnn"];
/** What the recipes read besides, but ROCm has no counterpart for. */
const LACKING = /egl|vdpau|cublasXt|Mg\.h/i;

const options = program
  .requiredOption("--cuda <version=folders>", "the CUDA release whose prototypes are called", addRelease)
  .option("--rocm <version>", "the release of hipcc's headers", "6.4")
  .option("--roc", "translate with --roc")
  .argument("[tables...]", "the tables to check", TABLES)
  .parse()
  .opts<{ cuda: [CudaRelease]; rocm: string; roc?: boolean }>();

/** The model keeps too little of templates, references and function pointers to write them back. */
function canWrite({ template, parameters }: Signature): boolean {
  return !template && parameters.every(({ type }) => !type.reference && /^(?!function$)[\w ]+$/.test(type.base));
}

/** One line for each number of arguments that CUDA accepts. */
function callsTo(name: string, { parameters }: Signature): string[] {
  const declared = parameters.map(({ type }, at) => `${formatType(type)} a${at}`).join(", ");
  const counts = [...parameters.keys()].filter((at) => parameters[at]?.defaultValue).concat(parameters.length);
  return counts.map(
    (count) => `(${declared}) { (void)${name}(${Array.from({ length: count }, (_, at) => `a${at}`)}); }`,
  );
}

function programFor(table: string, roc: boolean): string[] {
  const { headers = [] } = readRecipeFile<Recipe>(`names/${table}`).cuda ?? {};
  const release = readCuda(options.cuda[0], headers, false);
  const calls = Object.entries(loadTable(table).names)
    .filter(([, entry]) => entry.kind === "function" && entry.hip && !(roc && entry.roc === null))
    .flatMap(([name]) =>
      (resolveAlias(release, name)?.signatures ?? []).filter(canWrite).flatMap((s) => callsTo(name, s)),
    );
  const includes = ["cuda_runtime.h", ...headers.filter((header) => !LACKING.test(header))];
  const side = (call: string): string => (/\(void\)(curand(4?\(|_)|skipahead)/.test(call) ? "__device__ " : "");
  return [
    ...includes.map((header) => `#include <${header}>`),
    ...calls.map((call, at) => `${side(call)}void call${at}${call}`),
  ];
}

function compilerErrors(code: string): string[] {
  const folder = mkdtempSync(join(tmpdir(), "hipify-calls-"));
  try {
    writeFileSync(join(folder, "calls.hip"), code);
    const flags = ["--offload-arch=gfx90a", "--cuda-host-only", "-fsyntax-only", "-w", "-ferror-limit=0", "calls.hip"];
    const done = spawnSync(process.env.HIPCC ?? "hipcc", flags, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
    if (done.error) throw done.error;
    return done.stderr.split("\n").filter((line) => /: (fatal )?error: /.test(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const table of program.processedArgs[0] as string[]) {
  const settings = { roc: options.roc ?? false, rocm: options.rocm };
  const lines = programFor(table, settings.roc);
  const { findings } = translate(lines.join("\n"), settings);
  const reported = new Set(findings.filter(({ severity }) => severity === "error").map(({ line }) => line));
  const silent = lines.filter((_, at) => !reported.has(at + 1));
  const errors = compilerErrors(translate(silent.join("\n"), settings).text);
  const calls = silent.filter((line) => !line.startsWith("#")).length;
  console.log(`${table}: ${calls} calls compiled, ${errors.length} errors; ${reported.size} more are reported`);
  for (const error of errors) console.error(`  ${error}`);
  if (errors.length > 0) process.exitCode = 1;
}
