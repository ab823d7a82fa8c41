// One probe for each device function of numbers that a port can call, written from CUDA's own prototypes.

import { Names } from "../../src/mappings/tables.js";
import { expand } from "../mappings/derive/fit.js";
import type { CType, Declarations, Signature } from "../mappings/read/model.js";
import type { CudaRelease } from "../mappings/read/vendors.js";
import { readCLibrary, readCuda } from "../mappings/read/vendors.js";

export interface Probe {
  name: string;
  /** The types of the arguments that carry values. */
  inputs: string[];
  /** The type of the result, or of the one output that this probe looks at. */
  output: string;
  statement: string;
}

const INTEGER = /^(?:(?:unsigned |signed )?(?:char|short|int|long|long long)|bool)$/;
const PAIRS = ["__half2", "__nv_bfloat162"];
const REALS: Record<string, string> = {
  float: "$.single",
  double: "$.real",
  __half: "as<__half>($.half)",
  __nv_bfloat16: "as<__nv_bfloat16>($.brain)",
  __half2: "as<__half2>($.half * 0x10001u)",
  __nv_bfloat162: "as<__nv_bfloat162>($.brain * 0x10001u)",
};
/** Their results depend on other threads, on memory or on time. */
const HAS_EFFECTS =
  /sync|shfl|ballot|vote|^__a(?:ll|ny)$|match|reduce|atomic|clock|sleep|pipeline|barrier|^__ld|^__st|^__pm|prof|trap|brkpt|cluster|rand/i;

export const isReal = (type: string): boolean => type in REALS;
const isNumber = (type: string): boolean => isReal(type) || INTEGER.test(type);

function probesOf(name: string, { parameters, result }: Signature, declared: Declarations): Probe[] {
  const types = parameters.map(({ type }) => expand(type, declared));
  const outputs = types.filter(({ consts }) => consts.length > 1);
  const inputs = types.filter(({ consts }) => consts.length === 1).map(({ base }) => base);
  const isWritten = ({ consts }: CType): boolean => consts.length === 2 && !consts[0];
  if (
    inputs.length === 0 ||
    inputs.length > 4 ||
    !types.every(({ base }) => isNumber(base)) ||
    !outputs.every(isWritten)
  )
    return [];
  // An integer beside a fraction is an exponent or an order.
  const whole = inputs.some(isReal) ? "$.small" : "$.whole";
  const args = types.map((type, at) =>
    outputs.includes(type)
      ? `&out${at}`
      : (REALS[type.base] ?? `(${type.base})${whole}`).replace("$", "abca"[at] ?? "b"),
  );
  const declarations = outputs.map((type) => `${type.base} out${types.indexOf(type)}; `).join("");
  const call = `${name}(${args.join(", ")})`;
  const returned = expand(result, declared);
  const looks: [type: string, code: string][] = outputs.map((type) => [
    type.base,
    `${call}; result = as<Bits>(out${types.indexOf(type)})`,
  ]);
  if (returned.consts.length === 1 && isNumber(returned.base))
    looks.unshift([returned.base, `result = as<Bits, ${returned.base}>(${call})`]);
  return looks.map(([output, code]) => ({
    name,
    inputs,
    output: PAIRS.includes(output) ? output.slice(0, -1) : output,
    statement: declarations + code,
  }));
}

export function deviceProbes(cuda: CudaRelease): Probe[] {
  const declared = readCuda(cuda, ["cuda_runtime.h", "cuda_fp16.h", "cuda_bf16.h"], true);
  const names = Names.under(["warp-32"]);
  const cLibrary = readCLibrary();
  const isCallable = (name: string): boolean =>
    names.get(name)?.hip !== undefined || (cLibrary.has(name) && !name.startsWith("_"));
  const probes = [...declared.values()]
    .filter(
      ({ name, kind }) =>
        kind === "function" && isCallable(name) && !HAS_EFFECTS.test(name) && !name.startsWith("cuda"),
    )
    .flatMap(({ name, signatures }) =>
      signatures.filter(({ template }) => !template).flatMap((one) => probesOf(name, one, declared)),
    );
  return [...new Map(probes.map((probe) => [probe.statement, probe])).values()];
}

export function programOf(probes: Probe[]): string {
  return [
    '#include "edge-values.h"',
    ...probes.map(({ statement }, number) => `PROBE(${number}, ${statement})`),
    `const Probe probes[] = {${probes.map((_, number) => `probe${number}`).join(", ")}};`,
    "int main(int count, char **words) { return run_probes(probes, count > 1 ? atoi(words[1]) : 0); }\n",
  ].join("\n");
}
