import type { Rule } from "../rule.js";
import { analysePtx } from "./analysis.js";

export const unsupportedPtx: Rule = {
  id: "unsupported-ptx",
  severity: "error",
  summary: "Reports inline PTX that has no C++ equivalent, such as mma, cp.async and named barriers",
  problem: "AMD's compiler rejects PTX, and AMD's GPUs do this work in another way or not at all.",
  advice: "Write it in C++, or with a __builtin_amdgcn_* function, under #ifdef __HIP_PLATFORM_AMD__.",
  example: {
    cuda: 'asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(offset), "l"(source));',
    hip: "*target = *source;",
  },
  apply(file, out, options) {
    for (const { asm, translation, avoidedBy } of analysePtx(file, options).statements) {
      if (translation.ok) continue;
      const { instruction, reason, advice } = translation;
      const subject = instruction ? `the PTX instruction ${instruction}` : "this inline PTX";
      const way =
        avoidedBy && `Build ${avoidedBy.defined ? "with" : "without"} ${avoidedBy.name} to select the portable code.`;
      out.report(asm.first, `${subject} cannot be translated: ${reason}`, {
        advice: way ? `${way} Otherwise: ${advice}` : advice,
      });
    }
  },
};
