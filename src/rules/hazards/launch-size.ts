import type { AnalysedFile } from "../../model/analysed-file.js";
import { constantOf } from "../../model/values.js";
import type { TokenRange } from "../../scan/directives.js";
import { callAround } from "../../scan/lists.js";
import type { Rule } from "../rule.js";

export const launchSize: Rule = {
  id: "launch-size",
  severity: "error",
  summary: "Reports a launch that is larger than AMD GPUs take",
  problem: "An axis holds fewer than 2^32 threads in all, and a block has 64 KiB of shared memory (160 KiB on gfx950).",
  advice: "Launch fewer blocks and loop in the kernel, or use smaller tiles.",
  example: {
    cuda: "zero<<<1u << 23, 1024>>>(bytes);",
    hip: "zero<<<1u << 21, 1024>>>(bytes); // each thread clears four",
  },
  apply(file, out, { offloadArch }) {
    const most = offloadArch.length > 0 && offloadArch.every((gpu) => gpu.startsWith("gfx95")) ? 160 : 64;
    const checkShared = (size: TokenRange | undefined): void => {
      const bytes = (size && file.tokens.source(size) !== "0" && constantOf(file, size)) || 0;
      if (size && bytes > most * 1024)
        out.report(size, `this asks for ${Math.ceil(bytes / 1024)} KiB of shared memory, and a block has ${most}`);
    };
    for (const {
      configuration: [grid, block, shared],
    } of file.launches) {
      const blocks = (grid && mayBeHuge(file, grid) && constantOf(file, grid)) || 0;
      if (grid && blocks > 0 && blocks * (constantOf(file, block) ?? 1) >= 2 ** 32)
        out.report(grid, "HIP refuses a launch of 2^32 threads or more along one axis");
      checkShared(shared);
    }
    for (const { first } of file.referencesTo(["cudaFuncAttributeMaxDynamicSharedMemorySize"]))
      checkShared(callAround(file.tokens, first)?.call.args[2]);
  },
};

/** Spares nearly every launch a parse: only literals, macros and constants with their usual names are looked at. */
function mayBeHuge({ tokens }: AnalysedFile, grid: TokenRange): boolean {
  return tokens.words(grid).every((word) => !/^[a-jl-z]/.test(word));
}
