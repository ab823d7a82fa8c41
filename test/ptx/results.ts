// The driver's output, in the short form that is kept, and its comparison with a recording.
import { createHash } from "node:crypto";
import { FORMS, type Form } from "./forms.js";

/** As in fixtures/ptx/values.h. */
const SAMPLES = 2048;

/** For an exact form a digest of all results; for an approximate one some results, in hexadecimal. */
export type Recording = Record<string, string>;

/** All edge values of a single input, and a spread of the rest. */
const isKept = (sample: number): boolean => sample < 32 || sample % (sample < 1024 ? 37 : 16) === 0;

export const nameOf = ({ ptx, signature }: Form): string => `${signature} ${ptx.replaceAll("\n", " | ")}`;

export function summarise(output: Buffer, keeps = isKept, forms = FORMS): Recording {
  if (output.length !== forms.length * SAMPLES * 8) throw new Error("the output is not that of these forms");
  const entries = forms.map((form, number) => {
    const results = output.subarray(number * SAMPLES * 8, (number + 1) * SAMPLES * 8);
    if (!form.error) return [nameOf(form), createHash("sha256").update(results).digest("hex").slice(0, 12)];
    const samples = [...Array(SAMPLES).keys()].filter(keeps);
    return [nameOf(form), samples.map((sample) => results.readBigUInt64LE(sample * 8).toString(16)).join(" ")];
  });
  return Object.fromEntries(entries);
}

/** The bits of the exponent and of the fraction, and how many numbers a register holds. */
const FORMATS: Record<string, number[]> = {
  f: [8, 23, 1],
  d: [11, 52, 1],
  x: [5, 10, 1],
  X: [5, 10, 2],
  b: [8, 7, 1],
  B: [8, 7, 2],
};

function numbersIn(results: string, kind: string): number[] {
  const [exponentBits, fractionBits, count] = FORMATS[kind];
  const decode = (bits: bigint): number => {
    const fraction = Number(BigInt.asUintN(fractionBits, bits)) / 2 ** fractionBits;
    const exponent = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
    const sign = (bits >> BigInt(exponentBits + fractionBits)) & 1n ? -1 : 1;
    if (exponent === 2 ** exponentBits - 1) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
    return sign * (fraction + Math.sign(exponent)) * 2 ** (Math.max(exponent, 1) + 1 - 2 ** (exponentBits - 1));
  };
  return results
    .split(" ")
    .flatMap((hex) => [0n, 16n].slice(0, count).map((shift) => decode(BigInt(`0x${hex}`) >> shift)));
}

/** A line for each form whose results are not NVIDIA's. */
export function differences(ours: Recording, nvidias: Recording, forms = FORMS): string[] {
  return forms.flatMap((form) => {
    const name = nameOf(form);
    if (!(name in nvidias)) return [`${name} is not recorded`];
    if (!form.error) return ours[name] === nvidias[name] ? [] : [name];
    const { relative, absolute } = form.error;
    const [got, wanted] = [ours, nvidias].map((recording) => numbersIn(recording[name], form.signature[0]));
    const at = wanted.findIndex((value, index) => {
      const bound = Number.isFinite(value) ? Math.max(absolute, relative * Math.abs(value)) : 0;
      return !Object.is(got[index], value) && !(Math.abs(got[index] - value) <= bound);
    });
    return at < 0 ? [] : [`${name} gives ${got[at]} for ${wanted[at]} at ${at}`];
  });
}
