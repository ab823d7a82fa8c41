// The video instructions: one operation on selected parts of two words, or on all their bytes or halves.

import type { InstructionSet, Step, Translator } from "../step.js";
import { Unsupported } from "../unsupported.js";
import { binary, call, cast, helper, integer, S32, S64, spell, type Type, U32, type Value } from "../values.js";
import { lookUp, RELATIONS } from "./compare.js";

/** A word, or the byte or half that `.b2` or `.h1` selects, extended so that no operation overflows. */
function part(step: Step, position: number, type: Type): Value {
  const operand = step.operand(position);
  const selector = operand.kind === "name" ? /^(?:b[0-3]|h[01])$/.exec(operand.selector ?? "")?.[0] : undefined;
  if (operand.kind !== "name" || !selector) return cast(step.read(position, type), S64);
  const bits = selector.startsWith("b") ? 8 : 16;
  const word = step.read({ kind: "name", name: operand.name }, U32);
  const offset = bits * Number(selector.slice(1));
  return cast(cast(offset > 0 ? binary(word, ">>", integer(offset, S32)) : word, { ...type, bits }), S64);
}

/** Writes the result, after the second operation with the fourth operand where there is one. */
function finish(step: Step, result: Value, type: Type): void {
  const second = step.take("add");
  step.write(0, second ? binary(cast(result, U32), "+", step.read(3, U32)) : cast(result, type));
}

/** Where a result needs more than 32 bits, NVIDIA's GPUs do not saturate or compare it as the PTX manual says. */
function requirePredictable(step: Step): void {
  const [saturates, compares] = [step.has("sat"), step.has("min") || step.has("max")];
  if (!saturates && !compares) return;
  const wraps = step.types[0] === "u32" && (step.opcode === "vadd" || (step.opcode === "vsub" && compares));
  if (wraps || step.opcode.startsWith("vsh") || new Set(step.types).size > 1) {
    throw new Unsupported("NVIDIA's GPUs and the PTX manual disagree on how this form overflows");
  }
}

function scalar(operation: (a: Value, b: Value, step: Step) => Value): Translator {
  return (step) => {
    requirePredictable(step);
    const type = step.type(0);
    const exact = operation(part(step, 1, step.type(1)), part(step, 2, step.type(2)), step);
    const result = step.take("sat") ? helper(`saturate<${spell(type)}>`, [exact], type) : exact;
    const extreme = step.take("min", "max");
    if (!extreme) return finish(step, result, type);
    step.write(
      0,
      cast(
        helper(
          `${extreme}imum<int64_t>`,
          [step.opcode === "vabsdiff" ? result : cast(result, type), step.read(3, type)],
          S64,
        ),
        type,
      ),
    );
  };
}

function shift(name: string): Translator {
  return scalar((a, b, step) => {
    const count =
      step.require("clamp", "wrap") === "wrap"
        ? binary(b, "&", integer(31, S32))
        : helper("minimum<int64_t>", [b, "32"], S64);
    return helper(`${name}<int64_t>`, [a, count], S64);
  });
}

const vset: Translator = (step) => {
  const operator = lookUp(step, RELATIONS);
  if (!operator) throw new Unsupported("the comparison is missing");
  finish(step, binary(part(step, 1, step.type(0)), operator, part(step, 2, step.type(1)), S32), U32);
};

const vmad: Translator = (step) => {
  const product = binary(cast(part(step, 1, step.type(1)), U32), "*", cast(part(step, 2, step.type(2)), U32));
  step.write(0, binary(product, "+", step.read(3, U32)));
};

/**
 * The forms on 2 or 4 lanes that are one of CUDA's packed intrinsics. `name` gets `s` or `u` for the sign of the lanes,
 * and gives the intrinsic's name without the count of lanes.
 */
function packed(name: (step: Step, sign: string) => string): Translator {
  return (step) => {
    if (new Set(step.types).size > 1)
      throw new Unsupported("the forms that mix signed and unsigned lanes are not translated");
    const intrinsic = name(step, step.type().kind === "signed" ? "s" : "u");
    const lanes = call(`hipify::${intrinsic}${step.opcode.at(-1)}`, [step.read(1, U32), step.read(2, U32)], U32);
    // The fourth operand fills the lanes that a mask leaves out, or is what `.add` adds to.
    step.operand(3);
    if (intrinsic.startsWith("vsad")) step.write(0, binary(lanes, "+", step.read(3, U32)));
    else if (intrinsic.startsWith("vset") && step.take("add")) {
      step.write(0, binary(helper("popc<uint32_t>", [lanes], U32), "+", step.read(3, U32)));
    } else step.write(0, lanes);
  };
}

const wrapsOrSaturates = packed((step, sign) => step.opcode.slice(0, -1) + (step.take("sat") ? `${sign}s` : ""));

const staysInRange = packed((step, sign) => {
  step.take("sat");
  return step.opcode.slice(0, -1).replace("vavrg", "vavg") + sign;
});

const absoluteDifference = packed((step, sign) => {
  if (sign === "u") step.take("sat");
  return (step.take("add") ? "vsad" : "vabsdiff") + sign;
});

const compareLanes = packed((step, sign) => {
  const relation = step.require(...Object.keys(RELATIONS));
  return `vset${relation}${relation === "eq" || relation === "ne" ? "" : sign}`;
});

const PACKED = {
  vadd: wrapsOrSaturates,
  vsub: wrapsOrSaturates,
  vmin: staysInRange,
  vmax: staysInRange,
  vavrg: staysInRange,
  vabsdiff: absoluteDifference,
  vset: compareLanes,
};

export const videoInstructions: InstructionSet = {
  vadd: scalar((a, b) => binary(a, "+", b)),
  vsub: scalar((a, b) => binary(a, "-", b)),
  vabsdiff: scalar((a, b) => helper("absolute<int64_t>", [binary(a, "-", b)], S64)),
  vmin: scalar((a, b) => helper("minimum<int64_t>", [a, b], S64)),
  vmax: scalar((a, b) => helper("maximum<int64_t>", [a, b], S64)),
  vshl: shift("shl"),
  vshr: shift("shr"),
  vset,
  vmad,
  ...Object.fromEntries(
    Object.entries(PACKED).flatMap(([opcode, translator]) => [
      [`${opcode}2`, translator],
      [`${opcode}4`, translator],
    ]),
  ),
};
