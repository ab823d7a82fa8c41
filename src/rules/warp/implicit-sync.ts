import type { Rule } from "../rule.js";
import { exchangesIn } from "./exchanges.js";

export const implicitSync: Rule = {
  id: "warp-implicit-sync",
  severity: "warning",
  summary: "Reports lanes that pass values through shared memory with neither a barrier nor volatile",
  problem:
    "The lanes do run in step, but nothing tells the compiler that they share the memory. clang may load all " +
    "the operands first and store only the last result.",
  advice: "Put __syncwarp() between the steps, or make the pointer volatile, and translate again.",
  example: {
    cuda: "s[t] += s[t + 16]; s[t] += s[t + 8];",
    hip: "s[t] += s[t + 16]; hipify::syncwarp(); s[t] += s[t + 8];",
  },
  apply(file, out) {
    for (const { array } of exchangesIn(file, false)) {
      const name = file.tokens.word(array);
      out.report(array, `lanes read each other's results in ${name} with no barrier, and it is not volatile`);
    }
  },
};
