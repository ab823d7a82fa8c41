import type { Rule } from "../rule.js";
import { analysePtx } from "./analysis.js";
import { LOCAL_CARRY, THREAD_CARRY } from "./carry.js";
import { declareIn, replaceAsm } from "./layout.js";

const SLOW_CARRY = {
  severity: "warning",
  advice:
    "The result is the same. For speed, put a local bool in place of thread_carry(), and pass it along the chain.",
} as const;

export const inlinePtx: Rule = {
  id: "inline-ptx",
  severity: "note",
  summary: "Turns scalar inline PTX into C++ that gives the same values",
  problem: "PTX is the assembly language of NVIDIA's GPUs. AMD's compiler rejects it.",
  advice: "Where the code is hot, compare its speed with a __builtin_amdgcn_* function.",
  example: {
    cuda: 'asm("bfe.u32 %0, %1, 8, 4;" : "=r"(field) : "r"(word));',
    hip: "field = hipify::ptx::bfe<uint32_t>(word, 8, 4);",
  },
  apply(file, out, options) {
    const declared = new Set<number>();
    let saidSlow = false;
    for (const { asm, translation, expressions, carry } of analysePtx(file, options).statements) {
      if (!translation.ok) continue;
      out.edit(replaceAsm(file, asm, translation, expressions));
      for (const header of translation.headers) out.needs(header, asm.first);
      out.report(asm.first, "this inline PTX becomes C++");
      for (const caveat of translation.caveats) {
        out.report(asm.first, caveat.message, { severity: "warning", advice: caveat.advice });
      }
      if (carry?.block !== undefined && !declared.has(carry.block)) {
        declared.add(carry.block);
        out.edit(declareIn(file, carry.block, `bool ${LOCAL_CARRY} = false;`));
      }
      if (carry?.expression === THREAD_CARRY && !saidSlow) {
        saidSlow = true;
        out.report(asm.first, "a carry flag that may leave its function is kept in 1 KiB of shared memory", SLOW_CARRY);
      }
    }
  },
};
