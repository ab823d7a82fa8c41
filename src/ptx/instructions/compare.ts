// Comparisons and selections.

import type { InstructionSet, Step, Translator } from "../step.js";
import { Unsupported } from "../unsupported.js";
import {
  binary,
  conditional,
  F32,
  helper,
  integer,
  PREDICATE,
  spell,
  U32,
  unary,
  unsigned,
  type Value,
} from "../values.js";
import { flushed } from "./float.js";

export const RELATIONS = { eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" };
const UNSIGNED_RELATIONS = { lo: "<", ls: "<=", hi: ">", hs: ">=" };
/** A comparison that is true for NaN is the negation of its opposite. */
const OPPOSITES = { ltu: ">=", leu: ">", gtu: "<=", geu: "<" };
const CONNECTIVES = { and: "&&", or: "||", xor: "!=" };

/** Uses up the modifier that is a key of the table, and gives its entry. */
export function lookUp(step: Step, table: Record<string, string>): string | undefined {
  const key = step.take(...Object.keys(table));
  return key && table[key];
}

function compareFloats(step: Step, a: Value, b: Value): Value {
  // PTX's .ne is false for NaN, and C++'s != is true.
  if (step.take("ne")) return helper("ordered_unequal", [a, b], PREDICATE);
  if (step.take("equ")) return unary("!", helper("ordered_unequal", [a, b], PREDICATE));
  if (step.take("nan")) return helper("unordered", [a, b], PREDICATE);
  if (step.take("num")) return unary("!", helper("unordered", [a, b], PREDICATE));
  const opposite = lookUp(step, OPPOSITES);
  if (opposite) return unary("!", binary(a, opposite, b, PREDICATE));
  return binary(a, lookUp(step, { ...RELATIONS, neu: "!=" }) ?? noComparison(), b, PREDICATE);
}

function compare(step: Step, typePosition: number): Value {
  if (step.types.some((name) => name.includes("f16"))) throw new Unsupported("16-bit floats are not compared");
  const type = step.type(typePosition);
  if (type.kind === "float") {
    const flush = step.take("ftz") ? flushed : (value: Value) => value;
    return compareFloats(step, flush(step.read(1, type)), flush(step.read(2, type)));
  }
  const unsignedOperator = lookUp(step, UNSIGNED_RELATIONS);
  const compared = unsignedOperator ? unsigned(type.bits) : type;
  const operator = unsignedOperator ?? lookUp(step, RELATIONS) ?? noComparison();
  return binary(step.read(1, compared), operator, step.beside(2, compared), PREDICATE);
}

function noComparison(): never {
  throw new Unsupported("the comparison is missing");
}

/** Joins an outcome with the predicate in the fourth operand, where the instruction has one. */
function combiner(step: Step): (outcome: Value) => Value {
  const connective = lookUp(step, CONNECTIVES);
  if (!connective) return (outcome) => outcome;
  const other = step.read(3, PREDICATE);
  return (outcome) => binary(outcome, connective, other);
}

const setp: Translator = (step) => {
  const [first, second] = step.destinations();
  const outcome = compare(step, 0);
  const combine = combiner(step);
  if (!second) return step.write(first, combine(outcome));
  const kept = step.keep(outcome, "test");
  const complement = step.keep(combine(unary("!", kept)), "complement");
  step.write(first, combine(kept));
  step.write(second, complement);
};

const set: Translator = (step) => {
  const outcome = combiner(step)(compare(step, 1));
  if (step.type() === F32)
    step.write(0, conditional(outcome, { text: "1.0f", type: F32 }, { text: "0.0f", type: F32 }));
  else step.write(0, conditional(outcome, integer(-1, U32), integer(0, U32)));
};

const slct: Translator = (step) => {
  const type = step.type();
  const control = step.read(3, step.type(1));
  const test = `${(step.take("ftz") ? flushed(control) : control).text} >= 0`;
  step.write(0, helper(`choose<${spell(type)}>`, [test, ...step.sources(type, type)], type));
};

export const compareInstructions: InstructionSet = {
  setp,
  set,
  slct,
  selp: (step) =>
    step.write(0, conditional(step.read(3, PREDICATE), step.read(1, step.type()), step.read(2, step.type()))),
};
