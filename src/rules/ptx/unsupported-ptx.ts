import type { Rule } from "../rule.js";
import { analysePtx } from "./analysis.js";
import { assemblingUses } from "./assembling-macros.js";

export const unsupportedPtx: Rule = {
  id: "unsupported-ptx",
  severity: "error",
  summary: "Reports inline PTX that has no C++ equivalent, such as wgmma, bulk copies and named barriers",
  problem: "AMD's compiler rejects PTX, and AMD's GPUs do this work in another way or not at all.",
  advice: "Write it in C++, or with a __builtin_amdgcn_* function, under #ifdef __HIP_PLATFORM_AMD__.",
  example: { cuda: 'asm volatile("bar.sync 1, 64;");', hip: "__syncthreads(); // in every thread of the block" },
  apply(file, out, options) {
    for (const use of assemblingUses(file, []))
      out.report(use, `${file.tokens.word(use)} puts PTX together from macros whose values a build can change`, {
        advice: "Write the asm statement out here, and run again.",
      });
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
