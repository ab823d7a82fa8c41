// Translates a tree of CUDA programs and counts those that the AMD compiler accepts.
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { findRocm } from "../rocm.js";
import { type Bench, compileProgram } from "./compile.js";
import { makeProgram } from "./make.js";
import { Memory } from "./memory.js";
import { mapInParallel } from "./process.js";
import { Snapshot } from "./snapshot.js";
import { countedList, failuresByKind, failuresWithoutFinding, totalLine, verdictLine } from "./summary.js";
import { filesWithErrorFindings, OWN_TRANSLATOR, translateTree } from "./translator.js";
import { changedBySecondRun, changedFilesWithoutCuda } from "./tree-checks.js";
import { loadUnits, type Program } from "./units.js";

interface Options {
  programs: string;
  work: string;
  units?: string;
  only?: RegExp;
  syntaxOnly?: boolean;
  make?: boolean;
  jobs: number;
  treeChecks: boolean;
  translator: string;
}

async function selectPrograms(tree: string, options: Options): Promise<{ programs: Program[]; leftOut: string }> {
  const { work, jobs, only } = options;
  const names = (readFileSync(options.programs, "utf8").match(/\S+/g) ?? []).filter((name) => only?.test(name) ?? true);
  const nvcc = process.env.NVCC && resolve(process.env.NVCC);
  const table = await loadUnits(names, { tree, work, jobs, nvcc, file: options.units ?? join(work, "units.json") });
  const programs = names.map((name) => ({ name, units: table[name] ?? [] })).filter(({ units }) => units.length > 0);
  const unknown = names.filter((name) => table[name] === undefined).length;
  const rejected = names.length - programs.length - unknown;
  return { programs, leftOut: `Not counted: ${rejected} that nvcc rejects, ${unknown} skipped for want of $NVCC` };
}

async function checkTree(input: Snapshot, output: Snapshot, { work, translator }: Options): Promise<string[]> {
  const again = join(work, "again");
  await translateTree(translator, output.root, again);
  const changed = changedBySecondRun(input, output, new Snapshot(again));
  if (changed.length === 0) rmSync(again, { recursive: true });
  return [
    ...countedList("Files that a second run changes", changed),
    ...countedList("Files with no CUDA in them that changed", changedFilesWithoutCuda(input, output)),
  ];
}

async function scoreCorpus(treeArgument: string, given: Options): Promise<void> {
  const rocm = findRocm();
  if (!rocm) throw new Error("no hipcc found: set $HIPCC, or run scripts/install-rocm");
  mkdirSync(given.work, { recursive: true });
  const options = { ...given, work: realpathSync(given.work), translator: resolve(given.translator) };
  const { work, make, syntaxOnly = false } = options;
  const input = new Snapshot(realpathSync(treeArgument));
  if (`${work}/`.startsWith(`${input.root}/`) || input.root.startsWith(`${work}/`)) {
    throw new Error("the tree and --work must not lie inside one another");
  }
  const { programs, leftOut } = await selectPrograms(input.root, options);

  const findings = await translateTree(options.translator, input.root, join(work, "out"));
  writeFileSync(join(work, "findings.txt"), findings);
  const output = new Snapshot(join(work, "out"));
  const treeReport = options.treeChecks ? await checkTree(input, output, options) : [];

  const bench: Bench = { rocm, output, memory: new Memory(join(work, "logs"), output) };
  const verdicts = await mapInParallel(programs, options.jobs, async (program) => {
    const steps = await (make ? makeProgram(bench, program) : compileProgram(bench, program, syntaxOnly));
    const verdict = { name: program.name, steps };
    console.log(verdictLine(verdict));
    return verdict;
  });

  const unreported = failuresWithoutFinding(verdicts, filesWithErrorFindings(findings, input));
  const summary = [
    ...failuresByKind(verdicts),
    "",
    ...treeReport,
    ...countedList("Programs that fail with no error finding", unreported),
    leftOut,
    `Ran ${bench.memory.stepsRun} of ${verdicts.flatMap(({ steps }) => steps).length} steps; logs are in ${work}/logs`,
    totalLine(verdicts, make ? "build" : syntaxOnly ? "pass the syntax check" : "compile"),
  ].join("\n");
  writeFileSync(join(work, "summary.txt"), `${summary}\n`);
  console.log(`\n${summary}`);
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

const ENVIRONMENT = `
Environment:
  HIPCC       the AMD compiler (default: hipcc on PATH, else that of scripts/install-rocm)
  ROCM_ENTER  a command that runs gcc and make where ROCm is installed (default: "enter" beside hipcc, if any)
  NVCC        the path of nvcc, to add programs that the units file lacks`;

await new Command("corpus")
  .description("Translates a tree of CUDA programs and counts those that the AMD compiler accepts.")
  .argument("<tree>", "the folder to translate")
  .requiredOption("--programs <file>", "the programs' folders, relative to the tree, one a line")
  .requiredOption("--work <folder>", "holds the output, findings, logs and remembered results")
  .option("--units <file>", "JSON cache of each program's sources and flags (default: units.json in --work)")
  .option("--only <regex>", "judge only the programs whose name matches", (text) => new RegExp(text))
  .addOption(new Option("--syntax-only", "stop before code generation").conflicts("make"))
  .option("--make", "judge by running make in the output")
  .option("--jobs <count>", "programs built at a time", positiveInteger, 2)
  .option("--no-tree-checks", "skip the second translation and the comparison of files with no CUDA")
  .option("--translator <script>", "another build of hipify-ts", OWN_TRANSLATOR)
  .addHelpText("after", ENVIRONMENT)
  .action(scoreCorpus)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`corpus: ${error.message}`);
    process.exitCode = 2;
  });
