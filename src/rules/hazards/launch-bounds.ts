import { constantOf } from "../../model/values.js";
import { callAt } from "../../scan/lists.js";
import type { Rule } from "../rule.js";

export const launchBounds: Rule = {
  id: "launch-bounds",
  severity: "warning",
  summary: "Reports the second number of __launch_bounds__",
  problem: "CUDA counts blocks per multiprocessor; HIP counts wavefronts per SIMD. Too high a number spills registers.",
  advice: "Use blocks * threads / 256 on gfx9 GPUs, whose units have four SIMDs of 64 lanes, or leave the number out.",
  example: { cuda: "__launch_bounds__(64, 8)", hip: "__launch_bounds__(64, 2)" },
  apply(file, out) {
    const { tokens } = file;
    for (const token of tokens.find("__launch_bounds__")) {
      const [threads, blocks, cluster] = callAt(tokens, token)?.args ?? [];
      if (!threads || !blocks || tokens.wordBefore(token) === "define") continue;
      if (cluster)
        out.report(cluster, "HIP has no clusters, and __launch_bounds__ takes no third number", { severity: "error" });
      // One block asks for nothing in either sense, and from 256 threads on HIP's number asks for no more than CUDA's.
      if (constantOf(file, blocks) === 1 || (constantOf(file, threads) ?? 0) >= 256) continue;
      out.report(blocks, "in HIP, the second number of __launch_bounds__ counts wavefronts per SIMD, not blocks");
    }
  },
};
