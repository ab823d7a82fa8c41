// mov, with its packing and unpacking.

import type { InstructionSet, Step, Translator } from "../step.js";
import type { Operand } from "../syntax.js";
import { Unsupported } from "../unsupported.js";
import { binary, cast, integer, isInteger, S32, type Type, unsigned, type Value } from "../values.js";

function partType(whole: Type, parts: Operand[]): Type {
  if (![2, 4].includes(parts.length) || whole.bits / parts.length < 8) throw new Unsupported("the parts do not fit");
  return unsigned(whole.bits / parts.length);
}

function shifted(value: Value, operator: string, count: number): Value {
  return count === 0 ? value : binary(value, operator, integer(count, S32));
}

function pack(step: Step, parts: Operand[]): void {
  const whole = unsigned(step.type().bits);
  const part = partType(whole, parts);
  const placed = parts.map((item, index) => shifted(cast(step.read(item, part), whole), "<<", index * part.bits));
  step.write(
    0,
    placed.reduce((packed, next) => binary(packed, "|", next)),
  );
}

function unpack(step: Step, parts: Operand[]): void {
  const type = unsigned(step.type().bits);
  const part = partType(type, parts);
  const source = step.read(1, type);
  const whole = /^\w+$/.test(source.text) ? source : step.keep(source, "whole");
  for (const [index, item] of parts.entries()) step.write(item, cast(shifted(whole, ">>", index * part.bits), part));
}

const mov: Translator = (step) => {
  const [target, source] = [step.operand(0), step.operand(1)];
  if (target.kind === "vector") unpack(step, target.items);
  else if (source.kind === "vector") pack(step, source.items);
  else step.write(0, isInteger(step.type()) ? step.pass(1, step.type()) : step.read(1, step.type()));
};

export const moveInstructions: InstructionSet = { mov };
