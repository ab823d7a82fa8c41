// Arithmetic on .f16 and .bf16, alone and in pairs.

import type { InstructionSet, Translator } from "../step.js";
import { helper } from "../values.js";

/** A function of the format's struct in support/ptx/ptx_half.h. */
function member(name: string, sourceCount: number, neutral?: RegExp): Translator {
  return (step) => {
    if (neutral) step.ignore(neutral);
    const type = step.type();
    step.write(0, helper(`${step.types[0]}::${name}`, step.sources(...Array(sourceCount).fill(type)), type));
  };
}

export const halfInstructions: InstructionSet = {
  add: member("add", 2, /^rn$/),
  sub: member("sub", 2, /^rn$/),
  mul: member("mul", 2, /^rn$/),
  fma: member("fma", 3, /^rn$/),
  min: member("minimum", 2),
  max: member("maximum", 2),
  neg: member("neg", 1),
  abs: member("absolute", 1),
  ex2: member("ex2_approx", 1, /^(?:approx|ftz)$/),
  tanh: member("tanh_approx", 1, /^approx$/),
};
