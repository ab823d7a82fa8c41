// Fences, the block's barrier, and the ways a thread stops.

import type { InstructionSet, Step, Translator } from "../step.js";
import { Unsupported } from "../unsupported.js";
import { binary, call, integer, PREDICATE, S32, U32 } from "../values.js";

type Scope = "cta" | "gpu" | "sys";

export function takeScope(step: Step): Scope {
  const scope = step.take("cta", "cluster", "gl", "gpu", "sys");
  return scope === "cta" || scope === "sys" ? scope : "gpu";
}

export function fenceFor(scope: Scope): string {
  return { cta: "__threadfence_block()", gpu: "__threadfence()", sys: "__threadfence_system()" }[scope];
}

const fence: Translator = (step) => {
  step.take("sc", "acq_rel", "acquire", "release");
  step.run(fenceFor(takeScope(step)));
};

function requireWholeBlock(step: Step, position: number, operandCount: number): void {
  const barrier = step.operand(position);
  if (barrier.kind === "integer" && barrier.value === 0n && step.operandCount === operandCount) return;
  throw new Unsupported("it is a named barrier, or one for a part of the block");
}

const barrier: Translator = (step) => {
  if (step.take("warp")) {
    step.require("sync");
    step.frame.requireNarrowWarp();
    return step.run(call("hipify::syncwarp", [step.pass(0, U32)], U32));
  }
  step.ignore(/^(?:cta|aligned)$/);
  if (step.require("sync", "red") === "sync") {
    requireWholeBlock(step, 0, 1);
    return step.run("__syncthreads()");
  }
  requireWholeBlock(step, 1, 3);
  const operation = step.require("popc", "and", "or");
  const result = call(`__syncthreads_${operation === "popc" ? "count" : operation}`, [step.read(2, PREDICATE)], S32);
  step.write(0, operation === "popc" ? result : binary(result, "!=", integer(0, S32), PREDICATE));
};

const exit: Translator = (step) => {
  if (!step.frame.statement.inKernel) throw new Unsupported("it ends the thread from outside the kernel's own body");
  step.run("return");
};

export const synchronizeInstructions: InstructionSet = {
  membar: fence,
  fence,
  bar: barrier,
  barrier,
  exit,
  trap: (step) => step.run("hipify::trap()"),
  brkpt: (step) => step.run("hipify::brkpt()"),
  nanosleep: (step) => step.run(call("hipify::nanosleep", [step.read(0, U32)], U32)),
};
