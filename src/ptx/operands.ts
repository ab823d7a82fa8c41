// The C++ side of an asm statement: its operands as registers.

import type { AsmOperand, AsmStatement, Piece } from "./statement.js";
import { Unsupported } from "./unsupported.js";
import { F32, F64, helper, isInteger, S32, sameBits, type Type, U16, U32, U64, type Value } from "./values.js";

const CONSTRAINTS = new Map<string, Type>([
  ["h", U16],
  ["r", U32],
  ["l", U64],
  ["f", F32],
  ["d", F64],
  ["n", S32],
]);

/** Stands for an operand's expression in generated text. No template token can hold it. */
const MARK = "\u0000";

export interface BoundOperand {
  /** The expression as a source. Its text is a placeholder. */
  value: Value;
  /** The placeholder on the left of an assignment. */
  target: string;
  isInput: boolean;
  isOutput: boolean;
  /** Evaluating it twice, or never, changes nothing. */
  pure: boolean;
  source: AsmOperand;
}

export function bindOperands({ operands, inMacro }: AsmStatement): BoundOperand[] {
  return operands.map((source, position) => {
    const [, access, letter = ""] = /^([=+]?)&?(.*)$/s.exec(source.constraint) ?? [];
    const type = CONSTRAINTS.get(letter);
    if (!type) throw new Unsupported(`the constraint "${source.constraint}" is not translated`);
    const mark = `${MARK}${position}${MARK}`;
    const outermost = withoutBrackets(source.expression);
    return {
      value: {
        text: outermost.includes(",") ? `(${mark})` : mark,
        // An "n" constant can have any width, and the cast to the instruction's type takes what is needed.
        type,
        loose: true,
      },
      target: /[,?=]/.test(outermost) ? `(${mark})` : mark,
      isInput: access !== "=",
      isOutput: access !== "",
      pure: letter === "n" || (!inMacro && !/[\w>)\]]\s*\(|\+\+|--|=/.test(source.expression)),
      source,
    };
  });
}

function withoutBrackets(expression: string): string {
  let depth = 0;
  let outermost = "";
  for (const character of expression) {
    if ("([".includes(character)) depth++;
    else if (")]".includes(character)) depth--;
    else if (depth === 0) outermost += character;
  }
  return outermost;
}

/** Whether writing one output can change which object another names, as in `"=r"(i), "=r"(a[i])`. */
export function outputsInterfere(operands: BoundOperand[]): boolean {
  const outputs = operands.filter((operand) => operand.isOutput).map(({ source }) => source.expression.trim());
  return outputs.some((written) =>
    outputs.some((other) => {
      const at = other.indexOf(written);
      return other !== written && at >= 0 && !/\w/.test((other[at - 1] ?? "") + (other[at + written.length] ?? ""));
    }),
  );
}

/** The right side of an assignment to an output. C++ turns no integer into a pointer or an enum by itself. */
export function forOutput(operand: BoundOperand, value: Value, mayBeAddress: boolean): string {
  const { type } = operand.value;
  const bits = sameBits(value, type);
  const { declared } = operand.source;
  const needsHelp = isInteger(type) && (declared ? declared === "other" : mayBeAddress && type.bits === 64);
  return (needsHelp ? helper("as_operand", [bits], type) : bits).text;
}

export function toPieces(statement: string): Piece[] {
  return statement
    .split(MARK)
    .map((part, index) => (index % 2 === 1 ? Number(part) : part))
    .filter((piece) => piece !== "");
}
