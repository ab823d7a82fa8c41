// Judges a program by compiling each of its units.
import { join } from "node:path";
import type { Rocm } from "../rocm.js";
import type { Memory, Step, StepResult } from "./memory.js";
import { run } from "./process.js";
import type { Snapshot } from "./snapshot.js";
import { ARCH } from "./translator.js";
import { flagsOf, isC, type Program, type Unit } from "./units.js";

export interface Bench {
  rocm: Rocm;
  output: Snapshot;
  memory: Memory;
}

const HEADER_LINE = /^\.+ (.+)\n/gm;
const GCC_GUARD_HINTS = /^Multiple include guards may be useful for:\n(\S+\n)*/m;

function compileStep(program: Program, unit: Unit, syntaxOnly: boolean): Step {
  const compiler = isC(unit)
    ? ["gcc", "-x", "c", "-D__HIP_PLATFORM_AMD__"]
    : ["hipcc", "-x", "hip", `--offload-arch=${ARCH}`];
  const goal = syntaxOnly ? ["-fsyntax-only"] : ["-o", "/dev/null"];
  return {
    id: join(program.name, `${unit[0].replaceAll("/", "_")}${syntaxOnly ? ".syntax" : ""}`),
    command: [...compiler, "-O1", "-w", ...flagsOf(unit), "-c", unit[0], ...goal],
  };
}

async function compileUnit(bench: Bench, program: Program, unit: Unit, syntaxOnly: boolean): Promise<StepResult> {
  const { rocm, output, memory } = bench;
  const full = memory.recall(compileStep(program, unit, false));
  if (full) return full;
  const syntax = memory.recall(compileStep(program, unit, true));
  if (syntax && (syntaxOnly || syntax.error)) return syntax;

  const step = compileStep(program, unit, syntaxOnly);
  const compiler = isC(unit) ? [...rocm.enter, "gcc"] : [rocm.hipcc];
  // Unlike -MD, -H lists the headers of both the device pass and the host pass, and survives a missing header.
  const outcome = await run([...compiler, "-H", ...step.command.slice(1)], join(output.root, program.name), 300);
  const headers = [...outcome.output.matchAll(HEADER_LINE)].map((match) => match[1] ?? "");
  const files = new Set([unit[0], ...headers].flatMap((path) => output.nameOf(program.name, path) ?? []));
  const messages = outcome.output.replace(HEADER_LINE, "").replace(GCC_GUARD_HINTS, "");
  return memory.record(step, { status: outcome.status, output: messages }, [...files]);
}

export async function compileProgram(bench: Bench, program: Program, syntaxOnly: boolean): Promise<StepResult[]> {
  const results: StepResult[] = [];
  for (const unit of program.units) results.push(await compileUnit(bench, program, unit, syntaxOnly));
  return results;
}
