import { callAt } from "../../scan/lists.js";
import { TokenKind } from "../../scan/tokens.js";
import type { Rule } from "../rule.js";

/** 2^27 + 1 and 2^12 + 1 split a double and a float into halves whose products are exact. */
const SPLITTER = /^(?:134217729(?:\.0*)?|4097\.0*f?)$/i;

export const unfusedArithmetic: Rule = {
  id: "unfused-arithmetic",
  severity: "note",
  summary: "Points out extended-precision code, which needs each product rounded before it is added",
  problem: "Like nvcc, hipcc fuses a product with a sum, but it may pick other ones. The low bits are then wrong.",
  advice: "Build it with -ffp-contract=off. A --fmad=false in the build files has already become that.",
  example: { cuda: "nvcc --fmad=false quad.cu", hip: "hipcc -ffp-contract=off quad.cu" },
  apply(file, out) {
    const { tokens, text, facts } = file;
    if (!facts.isDeviceSource) return;
    const numbers = text.includes("134217729") || text.includes("4097.") ? tokens.all(TokenKind.Number) : [];
    // `fma(a, b, -p)` right after `p = a * b` takes the product's rounding error.
    const takesError = (token: number): boolean => {
      const close = tokens.partner(token + 1);
      if (!tokens.words({ first: token, last: close }).includes("-")) return false;
      const [a, b, addend] = callAt(tokens, token)?.args.map((arg) => tokens.words(arg).join("")) ?? [];
      const before = tokens.words({ first: Math.max(0, token - 30), last: token }).join("");
      return !!addend?.startsWith("-") && before.includes(`${addend.slice(1)}=${a}*${b};`);
    };
    const sign =
      numbers.find((token) => SPLITTER.test(tokens.word(token))) ??
      tokens.find("FP_CONTRACT").find((token) => tokens.wordAfter(token) === "OFF") ??
      tokens.findAny(["fma", "fmaf", "__fma_rn", "__fmaf_rn"]).find(takesError);
    if (sign !== undefined) out.report(sign, "this code depends on products that are not fused with sums");
  },
};
