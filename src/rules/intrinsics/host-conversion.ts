import type { AnalysedFile } from "../../model/analysed-file.js";
import { sideOf } from "../../model/sides.js";
import { supplyEverywhere } from "../names/targets.js";
import type { Rule } from "../rule.js";

/** HIP's are right in device code, so they stay there. support/halves/half.h has them for both sides. */
const RIGHT_ON_THE_DEVICE = [
  ...["short", "ushort", "int", "uint", "ll", "ull"].map((integer) => `__${integer}2half_rn`),
  ...["rz", "rd", "ru"].map((mode) => `__float2half_${mode}`),
  "__half2int_rz",
];

export const hostConversion: Rule = {
  id: "host-conversion",
  severity: "note",
  summary: "Supplies the conversions of half that HIP has for the device only",
  problem: "In host code HIP rejects __int2half_rn, and its __float2half_rd rounds to nearest.",
  advice: "Nothing to do.",
  example: {
    cuda: "__half scale(int n) { return __int2half_rn(n); }",
    hip: "__half scale(int n) { return hipify::int2half_rn(n); }",
  },
  apply(file, out) {
    for (const reference of file.referencesTo(RIGHT_ON_THE_DEVICE)) {
      const { name, last } = reference;
      const isUse = file.outline.functionAt(last) || file.tokens.wordBefore(last) === "=" || isInMacroBody(file, last);
      if (isUse && sideOf(file, last) !== "device")
        supplyEverywhere(file, out, reference, `hipify::${name.slice(2)}`, "half.h");
    }
  },
};

function isInMacroBody({ tokens }: AnalysedFile, token: number): boolean {
  return token >= (tokens.directiveOf(token)?.macro?.body.first ?? Infinity);
}
