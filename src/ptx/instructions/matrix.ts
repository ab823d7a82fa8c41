// The tensor cores' instructions, and the asynchronous copies that feed them.

import { lookUp } from "../../mappings/read.js";
import type { InstructionSet, Step, Translator } from "../step.js";
import type { Operand } from "../syntax.js";
import { Unsupported } from "../unsupported.js";
import type { Type, Value } from "../values.js";
import { binary, call, helper, spell, typeOf, U32, U64 } from "../values.js";
import { address, asPointer } from "./memory.js";

export const SHUFFLED_PRODUCT =
  "matrices are multiplied with shuffles, which is many times slower, and sums may differ in their last bits";

/** Each format of the factors to the shapes that it has, and to the types of its sums. */
const PRODUCTS: Record<string, { shapes: RegExp; sums: string[] }> = {
  f16: { shapes: /^m16n8k(?:8|16)$/, sums: ["f16", "f32"] },
  bf16: { shapes: /^m16n8k(?:8|16)$/, sums: ["f32"] },
  tf32: { shapes: /^m16n8k[48]$/, sums: ["f32"] },
  s8: { shapes: /^m8n8k16$|^m16n8k(?:16|32)$/, sums: ["s32"] },
  u8: { shapes: /^m8n8k16$|^m16n8k(?:16|32)$/, sums: ["s32"] },
  f64: { shapes: /^m8n8k4$|^m16n8k(?:4|8|16)$/, sums: ["f64"] },
};
const SHAPES = ["m8n8k4", "m8n8k16", "m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32"];

function registersAt(step: Step, position: number): Operand[] {
  const operand = step.operand(position);
  return operand.kind === "vector" ? operand.items : [operand];
}

function listed(step: Step, position: number, type: Type): string {
  return `{{${registersAt(step, position)
    .map((item) => step.read(item, type).text)
    .join(", ")}}}`;
}

function writeEach(step: Step, result: Value, purpose: string): void {
  const kept = step.keep(result, purpose);
  for (const [index, item] of registersAt(step, 0).entries())
    step.write(item, { text: `${kept.text}.at[${index}]`, type: kept.type });
}

function forWholeWarp(step: Step): void {
  step.frame.requireNarrowWarp();
  step.ignore(/^(?:sync|aligned)$/);
}

const mma: Translator = (step) => {
  forWholeWarp(step);
  const [result = "", a = "", b = "", addend] = step.types;
  const shape = step.require(...SHAPES);
  const known = lookUp(PRODUCTS, a);
  if (
    !known?.shapes.test(shape) ||
    !known.sums.includes(result) ||
    result !== addend ||
    lookUp(PRODUCTS, b)?.sums[0] !== known.sums[0]
  )
    throw new Unsupported("this shape is not translated with these types");
  step.require("row");
  step.require("col");
  if (a === "f64") step.take("rn");
  const [factor, sum] = [a === "f64" ? typeOf(a) : U32, result === "f16" ? U32 : typeOf(result)];
  const [rows, , depth] = shape.match(/\d+/g) ?? [];
  const settings = [
    rows,
    depth,
    `hipify::tiles::${a}`,
    `hipify::tiles::${b}`,
    spell(sum),
    ...(step.take("satfinite") ? ["true"] : []),
  ];
  step.frame.caveats.add(SLOWER);
  writeEach(
    step,
    helper(
      `matrix_product<${settings.join(", ")}>::of`,
      [listed(step, 1, factor), listed(step, 2, factor), listed(step, 3, sum)],
      sum,
    ),
    "product",
  );
};
const SLOWER = {
  message: SHUFFLED_PRODUCT,
  advice: "Where speed matters, rewrite the kernel with rocWMMA, or call hipBLASLt.",
};

/** The arguments of the template that loads or stores. */
function matricesOf(step: Step): string {
  forWholeWarp(step);
  step.require("m8n8");
  return `<${step.require("x1", "x2", "x4").slice(1)}, ${step.take("trans") !== undefined}>`;
}

const ldmatrix: Translator = (step) =>
  writeEach(step, helper(`matrix_load${matricesOf(step)}`, [address(step, 1)], U32), "loaded");

const stmatrix: Translator = (step) =>
  step.run(helper(`matrix_store${matricesOf(step)}`, [address(step, 0), listed(step, 1, U32)], U32));

const movmatrix: Translator = (step) => {
  forWholeWarp(step);
  step.require("m8n8");
  step.require("trans");
  step.write(0, helper("matrix_transposed", [step.pass(1, U32)], U32));
};

const cp: Translator = (step) => {
  step.require("async");
  const action = step.require("ca", "cg", "commit_group", "wait_group", "wait_all");
  if (action === "commit_group" || action === "wait_all") step.run("hipify::pipeline_commit()");
  if (action.startsWith("wait"))
    step.run(call("hipify::pipeline_wait_prior", [action === "wait_all" ? "0" : step.pass(0, U32)], U32));
  if (action.includes("_")) return;
  step.ignore(/^L2::\d+B$/);
  const [to, size] = [address(step, 0), step.read(2, U32)];
  step.require("global");
  const zeros = step.operandCount > 3 ? [binary(size, "-", step.read(3, U32))] : [];
  step.run(
    call("hipify::pipeline_memcpy_async", [asPointer(to), asPointer(step.address(1, U64)), size, ...zeros], U32),
  );
};

export const matrixInstructions: InstructionSet = { mma, ldmatrix, stmatrix, movmatrix, cp };
