// Arithmetic on .f32 and .f64.

import type { InstructionSet, Step, Translator } from "../step.js";
import { binary, call, F32, helper, PREDICATE, type Type, unary, type Value } from "../values.js";

export const ROUNDINGS = ["rn", "rz", "rm", "rp"] as const;

/** PTX's rounding modifier to the suffix of CUDA's intrinsics. */
const SUFFIXES = { rn: "rn", rz: "rz", rm: "rd", rp: "ru" };

export const flushed = (value: Value): Value => helper("flush_subnormal", [value], value.type);

/** A translator that applies `.ftz` and `.sat` around the operation. */
function arithmetic(sourceCount: number, operation: (step: Step, ...sources: Value[]) => Value): Translator {
  return (step) => {
    const flush = step.take("ftz") ? flushed : (value: Value) => value;
    const sources = Array.from({ length: sourceCount }, (_, index) => flush(step.read(index + 1, step.type())));
    const result = flush(operation(step, ...sources));
    step.write(0, step.take("sat") ? helper("saturate_unit", [result], result.type) : result);
  };
}

/** The operations that C++ itself rounds once, to nearest, whatever the compiler's flags. */
function inPlainCpp(operation: string, sources: Value[], type: Type): Value | undefined {
  if (operation === "fma") return call(type === F32 ? "::fmaf" : "::fma", sources, type);
  if (type === F32) return undefined;
  if (operation === "sqrt") return call("::sqrt", sources, type);
  if (operation === "rcp") sources = [{ text: "1.0", type }, ...sources];
  return /^(?:div|rcp)$/.test(operation) ? sources.reduce((a, b) => binary(a, "/", b)) : undefined;
}

/** The function of support/intrinsics/rounding.h, which rounds as told and is never fused with its neighbours. */
function rounded(step: Step, operation: string, sources: Value[], rounding = step.require(...ROUNDINGS)): Value {
  const single = step.type() === F32;
  const plain = rounding === "rn" && inPlainCpp(operation, sources, step.type());
  if (plain) return plain;
  const name = operation === "fma" ? (single ? "fmaf" : "fma") : (single ? "f" : "d") + operation;
  return call(`hipify::${name}_${SUFFIXES[rounding]}`, sources, step.type());
}

/** Without a rounding modifier PTX allows fusing, as C++ does. */
function basic(operator: string): Translator {
  return arithmetic(2, (step, a, b) => {
    const rounding = step.take(...ROUNDINGS);
    return rounding ? rounded(step, step.opcode, [a, b], rounding) : binary(a, operator, b);
  });
}

/** An `.approx` form where the instruction asks for it, and else the exactly rounded one. */
function approximate(sourceCount: number, hasExactForm: boolean): Translator {
  const exact = arithmetic(sourceCount, (step, ...sources) =>
    step.take("full") ? rounded(step, "div", sources, "rn") : rounded(step, step.opcode, sources),
  );
  return (step) => {
    if (!(hasExactForm ? step.take("approx") : step.require("approx"))) return exact(step);
    const type = step.type();
    const name = `${step.opcode}_approx${step.take("ftz") ? "_ftz" : ""}`;
    const sources = Array.from({ length: sourceCount }, (_, index) => step.read(index + 1, type));
    step.write(0, helper(name, sources, type));
  };
}

/** A product can round up from the subnormal range, where flushing the rounded result is not enough. */
function product(name: string, sourceCount: number, general: Translator): Translator {
  return (step) => {
    if (!step.has("ftz") || step.has("rz")) return general(step);
    step.ignore(/^(?:ftz|rn)$/);
    const result = helper(`${name}_ftz`, step.sources(...Array(sourceCount).fill(F32)), F32);
    step.write(0, step.take("sat") ? helper("saturate_unit", [result], F32) : result);
  };
}

const fusedMultiplyAdd = product(
  "fma",
  3,
  arithmetic(3, (step, ...sources) => rounded(step, "fma", sources)),
);

function extreme(name: string): Translator {
  return arithmetic(2, (step, a, b) => helper(step.take("NaN") ? `${name}_or_nan` : `${name}_number`, [a, b], a.type));
}

export const floatInstructions: InstructionSet = {
  add: basic("+"),
  sub: basic("-"),
  mul: product("mul", 2, basic("*")),
  fma: fusedMultiplyAdd,
  mad: fusedMultiplyAdd,
  div: approximate(2, true),
  rcp: approximate(1, true),
  sqrt: approximate(1, true),
  rsqrt: approximate(1, false),
  ex2: approximate(1, false),
  lg2: approximate(1, false),
  sin: approximate(1, false),
  cos: approximate(1, false),
  tanh: approximate(1, false),
  min: extreme("minimum"),
  max: extreme("maximum"),
  neg: arithmetic(1, (_, a) => unary("-", a)),
  abs: arithmetic(1, (_, a) => call(a.type === F32 ? "::fabsf" : "::fabs", [a], a.type)),
  // The sign comes first in PTX and second in C.
  copysign: arithmetic(2, (_, a, b) => call(a.type === F32 ? "::copysignf" : "::copysign", [b, a], a.type)),
  testp: (step) => {
    const test = step.require("finite", "infinite", "number", "notanumber", "normal", "subnormal");
    step.write(0, helper(`testp_${test}`, [step.read(1, step.type())], PREDICATE));
  },
};
