// Decides whether two GPUs' results for one probe agree, and describes the first that does not.

import type { Probe } from "./device-probes.js";
import { isReal } from "./device-probes.js";

/** As in edge-values.h. */
const REALS =
  "0 -0 1 -1 0.5 -0.5 1.5 2.5 -2.5 0.3 3 -7 100.25 -100.75 65504 3e9 -3e9 1e20 1e-40 6e-8 1e-310 inf -inf NaN".split(
    " ",
  );
const WHOLE =
  "0 1 -1 2 3 7 31 32 33 64 255 2049 0x7fff 0x8000 0x3210 0x89ab 0x800000 0x1000001 0x7fffffff -0x80000000 0x12345678 0x123456789abcdef1 2^63-1 -2^63".split(
    " ",
  );
const SMALL = "0 1 -1 2 3 -2 4 5 7 -7 10 20 31 64 -64 127 128 -126 -127 -150 200 -200 1024 -1075".split(" ");

/** The bits of the exponent and of the fraction. */
const FORMATS: Record<string, [number, number]> = {
  float: [8, 23],
  double: [11, 52],
  __half: [5, 10],
  __nv_bfloat16: [8, 7],
};

/** Both vendors promise these to within some units in the last place only. All others must agree to the bit. */
const APPROXIMATE =
  /sin|cos|tan|exp|log(?!b)|pow|erf|gamma|cbrt|hypot|norm|rsqrt|rcp(?!_r)|bessel|^[jy][01n]f?$|divide|^h2?sqrt|h2?div/;
const UNITS = { wide: 64, narrow: 2 };

export function decode(hex: string, type: string): number {
  const format = FORMATS[type];
  const bits = BigInt(`0x${hex}`);
  if (!format)
    return Number(
      type.startsWith("unsigned") ? bits : BigInt.asIntN(type.includes("long") ? 64 : type === "int" ? 32 : 16, bits),
    );
  const [exponentBits, fractionBits] = format;
  const fraction = Number(BigInt.asUintN(fractionBits, bits)) / 2 ** fractionBits;
  const exponent = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
  const sign = (bits >> BigInt(exponentBits + fractionBits)) & 1n ? -1 : 1;
  if (exponent === 2 ** exponentBits - 1) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (fraction + Math.sign(exponent)) * 2 ** (Math.max(exponent, 1) + 1 - 2 ** (exponentBits - 1));
}

function agree({ name, output }: Probe, nvidia: string, amd: string): boolean {
  const format = FORMATS[output];
  if (nvidia === amd || !format) return nvidia === amd;
  const [wanted, got] = [decode(nvidia, output), decode(amd, output)];
  if (Object.is(wanted, got)) return true;
  if (!APPROXIMATE.test(name) || !Number.isFinite(wanted)) return false;
  const units = format[1] > 10 ? UNITS.wide : UNITS.narrow;
  const smallestNormal = 2 ** (2 - 2 ** (format[0] - 1));
  return Math.abs(wanted - got) <= units * 2 ** -format[1] * Math.max(Math.abs(wanted), smallestNormal);
}

export function argumentsOfSample({ inputs }: Probe, sample: number): string[] {
  const [a, b] = [sample % REALS.length, Math.floor(sample / REALS.length)];
  const edges = [a, b, (sample * 7 + b) % REALS.length, a];
  return inputs.map((type, at) => (isReal(type) ? REALS : inputs.some(isReal) ? SMALL : WHOLE)[edges[at] ?? b] ?? "");
}

/** Each distinct call whose results differ, in words. */
export function disagreements(probe: Probe, nvidia: string[], amd: string[]): string[] {
  const shown = (hex: string): string => {
    const value = decode(hex, probe.output);
    return Object.is(value, -0)
      ? "-0"
      : String(isReal(probe.output) ? Number(value.toPrecision(probe.output === "double" ? 17 : 9)) : value).replace(
          "Infinity",
          "inf",
        );
  };
  const calls = nvidia.flatMap((wanted, sample) => {
    const got = amd[sample] ?? "";
    return agree(probe, wanted, got)
      ? []
      : `(${argumentsOfSample(probe, sample).join(", ")}) is ${shown(wanted)} on NVIDIA and ${shown(got)} on AMD`;
  });
  return [...new Set(calls)];
}
