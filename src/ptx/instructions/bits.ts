// Logic, shifts and bit fields.

import type { InstructionSet, Step, Translator } from "../step.js";
import { Unsupported } from "../unsupported.js";
import { binary, conditional, helper, integer, PREDICATE, S32, spell, U32, unary, type Value } from "../values.js";

function logic(bitwise: string, logical: string): Translator {
  return (step) => {
    const type = step.type();
    step.write(0, binary(step.read(1, type), type === PREDICATE ? logical : bitwise, step.beside(2, type)));
  };
}

/** PTX clamps the count where C++ leaves a large one undefined, so only a small constant gets the operator. */
function shift(operator: string): Translator {
  return (step) => {
    const type = step.type();
    const count = step.operand(2);
    if (count.kind === "integer" && count.value >= 0n && count.value < type.bits) {
      step.write(0, binary(step.read(1, type), operator, integer(count.value, S32)));
    } else step.write(0, helper(`${step.opcode}<${spell(type)}>`, step.sources(type, U32), type));
  };
}

/** The truth tables of `lop3` that have a short formula, over its three sources. */
const FORMULAS = new Map<bigint, (a: Value, b: Value, c: Value) => Value>([
  [0x96n, (a, b, c) => binary({ ...binary(a, "^", b), compound: false }, "^", c)],
  [0x80n, (a, b, c) => binary({ ...binary(a, "&", b), compound: false }, "&", c)],
  [0xfen, (a, b, c) => binary({ ...binary(a, "|", b), compound: false }, "|", c)],
  [0xean, (a, b, c) => binary(binary(a, "&", b), "|", c)],
  [0x6an, (a, b, c) => binary(binary(a, "&", b), "^", c)],
  [0xd2n, (a, b, c) => binary(a, "^", binary(unary("~", b), "&", c))],
]);

const lop3: Translator = (step) => {
  const table = step.operand(4);
  const formula = table.kind === "integer" ? FORMULAS.get(table.value) : undefined;
  if (formula) step.write(0, formula(step.read(1, U32), step.read(2, U32), step.read(3, U32)));
  else step.write(0, helper("lop3", step.sources(U32, U32, U32, U32), U32));
};

/** `prmt`'s named modes: the plain selector for each value of the control's low two bits, the last first. */
const PERMUTE_MODES = {
  f4e: "0x6543543243213210",
  b4e: "0x0123701267015670",
  rc8: "0x3333222211110000",
  ecl: "0x3333322232113210",
  ecr: "0x3210221011100000",
  rc16: "0x3232101032321010",
};

const prmt: Translator = (step) => {
  const mode = step.take(...(Object.keys(PERMUTE_MODES) as (keyof typeof PERMUTE_MODES)[]));
  const sources = step.sources(U32, U32, U32);
  step.write(0, mode ? helper("prmt_mode", [...sources, PERMUTE_MODES[mode]], U32) : helper("prmt", sources, U32));
};

/** Whether a count past 31 is clamped or wraps. */
const overflow = (step: Step): string => step.require("clamp", "wrap");

const count: Translator = (step) => {
  const type = step.type();
  if (type.bits < 32) throw new Unsupported("it needs a 32-bit or 64-bit type");
  const name = step.opcode + (step.take("shiftamt") ? "_shiftamt" : "");
  step.write(0, helper(`${name}<${spell(type)}>`, step.sources(type), step.opcode === "brev" ? type : U32));
};

export const bitInstructions: InstructionSet = {
  and: logic("&", "&&"),
  or: logic("|", "||"),
  xor: logic("^", "!="),
  not: (step) => step.write(0, unary(step.type() === PREDICATE ? "!" : "~", step.read(1, step.type()))),
  cnot: (step) => step.write(0, conditional(step.read(1, step.type()), integer(0, S32), integer(1, S32))),
  shl: shift("<<"),
  shr: shift(">>"),
  shf: (step) =>
    step.write(0, helper(`shf_${step.require("l", "r")}_${overflow(step)}`, step.sources(U32, U32, U32), U32)),
  bmsk: (step) => step.write(0, helper(`bmsk_${overflow(step)}`, step.sources(U32, U32), U32)),
  szext: (step) => {
    const type = step.type();
    step.write(0, helper(`szext_${overflow(step)}<${spell(type)}>`, step.sources(type, U32), type));
  },
  bfe: (step) => {
    const type = step.type();
    step.write(0, helper(`bfe<${spell(type)}>`, step.sources(type, U32, U32), type));
  },
  bfi: (step) => {
    const type = step.type();
    step.write(0, helper(`bfi<${spell(type)}>`, step.sources(type, type, U32, U32), type));
  },
  popc: count,
  clz: count,
  brev: count,
  bfind: count,
  lop3,
  prmt,
};
