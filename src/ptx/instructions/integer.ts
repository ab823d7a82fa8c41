// Integer arithmetic. Whatever wraps is computed unsigned, where C++ defines the overflow.

import type { InstructionSet, Step, Translator } from "../step.js";
import { Unsupported } from "../unsupported.js";
import {
  binary,
  call,
  cast,
  helper,
  integer,
  S32,
  S64,
  spell,
  type Type,
  U32,
  unsigned,
  type Value,
} from "../values.js";

/** C++ would promote a 16-bit operand to a signed int. */
const wrapping = (type: Type): Type => unsigned(Math.max(type.bits, 32));

/** The carry forms, named as in support/ptx/ptx.h: `addc_cc` reads the flag and sets it. */
function withCarry(step: Step, operation: "add" | "sub", operands: () => Value[]): boolean {
  const name = operation + (step.opcode.endsWith("c") ? "c" : "") + (step.take("cc") ? "_cc" : "");
  if (name === operation) return false;
  const type = unsigned(step.type().bits);
  if (type.bits < 32) throw new Unsupported("the carry flag needs a 32-bit or 64-bit type");
  step.write(0, helper(`${name}<${spell(type)}>`, [...operands(), step.frame.carry()], type));
  return true;
}

function addOrSubtract(operation: "add" | "sub", operator: string): Translator {
  return (step) => {
    const type = step.type();
    if (withCarry(step, operation, () => step.sources(type, type))) return;
    if (step.take("sat")) {
      const exact = binary(cast(step.read(1, S32), S64), operator, step.read(2, S32));
      step.write(0, helper("saturate<int32_t>", [exact], S32));
    } else step.write(0, binary(step.read(1, wrapping(type)), operator, step.beside(2, wrapping(type))));
  };
}

/** The part of the product that `.lo`, `.hi` or `.wide` selects. */
function product(step: Step): Value {
  const type = step.type();
  const part = step.require("lo", "hi", "wide");
  if (step.opcode.endsWith("24")) return helper(`mul24_${part}<${spell(type)}>`, step.sources(type, type), type);
  if (part === "lo") return binary(step.read(1, wrapping(type)), "*", step.beside(2, wrapping(type)));
  if (part === "hi") return helper(`mul_hi<${spell(type)}>`, step.sources(type, type), type);
  const wide = { ...type, bits: type.bits * 2 };
  return binary(cast(step.read(1, type), wide), "*", step.read(2, type));
}

const multiply: Translator = (step) => step.write(0, product(step));

const multiplyAdd: Translator = (step) => {
  const multiplied = product(step);
  if (withCarry(step, "add", () => [multiplied, step.pass(3, step.type())])) return;
  if (step.take("sat")) {
    step.write(0, helper("saturate<int32_t>", [binary(cast(multiplied, S64), "+", step.read(3, S32))], S32));
  } else {
    const type = wrapping(multiplied.type);
    step.write(0, binary(cast(multiplied, type), "+", step.beside(3, type)));
  }
};

/** An instruction that a function template in support/ptx/ptx.h implements. */
function templated(name: string, sourceCount: number): Translator {
  return (step) => {
    const type = step.type();
    step.write(0, helper(`${name}<${spell(type)}>`, step.sources(...Array(sourceCount).fill(type)), type));
  };
}

const dotProduct: Translator = (step) => {
  const [first, second] = [step.type(0), step.type(1)];
  const name = step.opcode === "dp2a" ? `dp2a_${step.require("lo", "hi")}` : "dp4a";
  const sources = [step.read(1, first), step.read(2, second)];
  if (first.kind === second.kind) step.write(0, call(`hipify::${name}`, [...sources, step.read(3, first)], first));
  else step.write(0, helper(`mixed_${name}`, [...sources, step.pass(3, U32)], U32));
};

export const integerInstructions: InstructionSet = {
  add: addOrSubtract("add", "+"),
  addc: addOrSubtract("add", "+"),
  sub: addOrSubtract("sub", "-"),
  subc: addOrSubtract("sub", "-"),
  mul: multiply,
  mul24: multiply,
  mad: multiplyAdd,
  madc: multiplyAdd,
  mad24: multiplyAdd,
  div: templated("quotient", 2),
  rem: templated("modulo", 2),
  min: templated("minimum", 2),
  max: templated("maximum", 2),
  abs: templated("absolute", 1),
  sad: templated("sad", 3),
  neg: (step) =>
    step.write(0, binary(integer(0, S32), "-", step.read(1, wrapping(step.type())), wrapping(step.type()))),
  dp4a: dotProduct,
  dp2a: dotProduct,
};
