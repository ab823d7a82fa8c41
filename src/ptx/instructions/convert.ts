// cvt between integers, .f32, .f64, .f16 and .bf16.

import type { InstructionSet, Step, Translator } from "../step.js";
import { Unsupported } from "../unsupported.js";
import { call, cast, F32, F64, helper, isInteger, spell, type Type, typeOf, U16, U32, type Value } from "../values.js";
import { flushed, ROUNDINGS } from "./float.js";

const TO_WHOLE = { rni: "rint", rzi: "trunc", rmi: "floor", rpi: "ceil" };

const isHalf = (ptxType: string): boolean => /^b?f16$/.test(ptxType);

/** Rounds to a whole number where the instruction says so. */
function toWhole(step: Step, value: Value): Value | undefined {
  const mode = step.take("rni", "rzi", "rmi", "rpi");
  return mode && call(`::${TO_WHOLE[mode]}${value.type === F32 ? "f" : ""}`, [value], value.type);
}

/** The argument that tells a helper a direction, or none for the nearest. */
function direction(step: Step): string[] {
  const rounding = step.take(...ROUNDINGS) ?? "rn";
  return rounding === "rn" ? [] : [`hipify::ptx::${rounding}`];
}

function toFloat(step: Step, source: Value, type: Type): Value {
  const directed = direction(step);
  return directed.length > 0 ? helper(`rounded<${spell(type)}>`, [source, ...directed], type) : cast(source, type);
}

function toInteger(step: Step, source: Value, type: Type): Value {
  const saturates = step.take("sat");
  if (isInteger(source.type))
    return saturates ? helper(`saturate<${spell(type)}>`, [source], type) : cast(source, type);
  const whole = toWhole(step, source);
  if (!whole) throw new Unsupported("the rounding to a whole number is missing");
  return helper(`to_integer<${spell(type)}>`, [whole], type);
}

const cvt: Translator = (step) => {
  if (step.types.join() === "tf32,f32" && step.take("rna"))
    return step.write(0, helper("matrix_tf32", [step.pass(1, typeOf("f32"))], U32));
  const [to = "", from = ""] = step.types;
  if (step.take("pack") || from.endsWith("x2")) throw new Unsupported("this packed form is not translated");
  const type = step.type(0);
  const flush = step.take("ftz") ? flushed : (value: Value) => value;
  const read = (position: number): Value => {
    if (isHalf(from)) return helper(`${from}::to_float`, [step.pass(position, U16)], F32);
    const value = step.read(position, step.type(1));
    return value.type === F32 ? flush(value) : value;
  };
  // Clamping before rounding gives the same, since 0 and 1 are exact in every format.
  const clamp = (value: Value): Value => (step.take("sat") ? helper("saturate_unit", [value], value.type) : value);

  if (to.endsWith("f16x2")) return step.write(0, helper(`${to}::pack`, [read(1), read(2), ...direction(step)], U32));
  const source = read(1);
  if (isInteger(type) && !isHalf(to)) return step.write(0, toInteger(step, source, type));
  const whole = isInteger(source.type) ? source : (toWhole(step, source) ?? source);
  if (!isHalf(to)) {
    const result = clamp(toFloat(step, whole, type));
    // A float can come out subnormal from a double, and from a bfloat16, which has the same range.
    return step.write(0, type === F32 && (whole.type === F64 || from === "bf16") ? flush(result) : result);
  }
  if (isInteger(whole.type) && whole.type.bits === 64) throw new Unsupported("this pair of types is not translated");
  const exact = isInteger(whole.type) ? cast(whole, F64) : whole;
  step.write(0, helper(`${to}::from`, [clamp(exact), ...direction(step)], U16));
};

export const convertInstructions: InstructionSet = { cvt };
