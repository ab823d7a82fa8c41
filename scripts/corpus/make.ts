// Judges a program by its own Makefile.
import { dirname, join } from "node:path";
import type { Bench } from "./compile.js";
import type { StepResult } from "./memory.js";
import { run } from "./process.js";
import type { Snapshot } from "./snapshot.js";
import type { Program } from "./units.js";

/** A word that could name a file, in an include line or in a recipe. */
const FILE_NAME = /[\w.+-][\w./+-]*/g;
const INCLUDE_LINE = /^[ \t]*#[ \t]*include\b.*/gm;
const MAKEFILE = /makefile[^/]*$|\.(mk|make|config)$/i;

/** The program's folder and all that its files name, in every branch: make cannot list what it reads. */
function filesInReach(output: Snapshot, { name, units }: Program): string[] {
  const includeFlags = units.flatMap(([, flags]) => flags.filter((flag) => flag.startsWith("-I")));
  const folders = new Set([name, ...includeFlags.map((flag) => join(name, flag.slice(2)))]);
  const reached = new Set([...output.files].filter((file) => file.startsWith(`${name}/`)));
  for (const [source] of units) reached.add(join(name, source));
  for (const file of reached) {
    const text = output.read(file)?.toString("latin1") ?? "";
    const mentions = MAKEFILE.test(file) ? text : (text.match(INCLUDE_LINE) ?? []).join("\n");
    for (const word of new Set(mentions.match(FILE_NAME))) {
      for (const folder of [dirname(file), ...folders]) {
        const path = join(folder, word);
        if (output.files.has(path)) reached.add(path);
      }
    }
  }
  return [...reached];
}

export async function makeProgram({ rocm, output, memory }: Bench, program: Program): Promise<StepResult[]> {
  const step = { id: join(program.name, "make"), command: ["make", "-B"] };
  const files = filesInReach(output, program);
  const remembered = memory.recall(step);
  if (remembered && String(remembered.files) === String(files)) return [remembered];
  // A build may overwrite files that came with the program, so their digests are taken first.
  for (const file of files) output.digest(file);
  const outcome = await run([...rocm.enter, ...step.command], join(output.root, program.name), 600);
  return [memory.record(step, outcome, files)];
}
