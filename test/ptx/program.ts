// Writes the CUDA functions that fixtures/ptx/driver.h runs: one for each form.
import type { Form } from "./forms.js";

/** Each letter of a signature: its type in fixtures/ptx/values.h and its constraint. */
const KINDS: Record<string, [kind: string, constraint: string]> = {
  h: ["Int16", "h"],
  r: ["Int32", "r"],
  l: ["Int64", "l"],
  f: ["Float32", "f"],
  d: ["Float64", "d"],
  x: ["Half", "h"],
  X: ["Pair<Half>", "r"],
  b: ["Brain", "h"],
  B: ["Pair<Brain>", "r"],
  a: ["Angle", "f"],
  w: ["Vote", "r"],
  p: ["GlobalCell", "l"],
  s: ["SharedCell", "l"],
};

function functionFor({ ptx, signature }: Form, number: number): string {
  const [outputs, inputs] = signature.split(":").map((letters) => [...letters].map((letter) => KINDS[letter]));
  const statements = ptx.split("\n");
  // Outputs are written before the last input is read.
  const access = statements.length === 1 && ptx.split(";").length === 2 ? "=" : "+";
  const written = outputs.map(([, constraint], at) => `"${access}${constraint}"(out${at})`);
  const read = inputs.map(([, constraint], at) => `"${constraint}"(in${at})`);
  const firstValue = inputs.findIndex(([kind]) => !kind.endsWith("Cell"));
  const keyword = statements.length > 1 || /\[|sync/.test(ptx) ? "asm volatile" : "asm";
  return [
    `FORM form${number}(int sample) {`,
    ...inputs.map(([kind], at) => `  const auto in${at} = ${kind}::input(sample, ${at - firstValue});`),
    ...outputs.map(([kind], at) => `  ${kind}::Register out${at} = 0;`),
    ...statements.map((text) => `  ${keyword}("${text}" : ${written.join(", ")} : ${read.join(", ")} : "memory");`),
    `  return ${outputs.map(([kind], at) => `${kind}::bits(out${at})`).join(" * 0x100000001b3 + ")};`,
    "}",
  ].join("\n");
}

export function programFor(forms: Form[]): string {
  return [
    '#include "values.h"',
    ...forms.map(functionFor),
    `__device__ Form forms[] = {${forms.map((_, number) => `form${number}`).join(", ")}};`,
    '#include "driver.h"\n',
  ].join("\n");
}
