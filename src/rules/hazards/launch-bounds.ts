import { constantOf } from "../../model/values.js";
import { callAt } from "../../scan/lists.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const launchBounds: Rule = {
  id: "launch-bounds",
  severity: "note",
  summary: "Turns the second number of __launch_bounds__ from blocks into wavefronts",
  problem: "CUDA counts blocks per multiprocessor; HIP counts wavefronts per SIMD. Too high a number spills registers.",
  advice: "Nothing to do. The number is blocks * threads / 256, since a gfx9 unit has four SIMDs of 64 lanes.",
  example: { cuda: "__launch_bounds__(64, 8)", hip: "__launch_bounds__(64, HIPIFY_WAVES(64, 8))" },
  apply(file, out) {
    const { tokens } = file;
    for (const token of tokens.find("__launch_bounds__")) {
      const [threads, blocks, cluster] = callAt(tokens, token)?.args ?? [];
      if (!threads || !blocks || tokens.wordBefore(token) === "define" || file.dialect.isHip) continue;
      if (cluster)
        out.report(cluster, "HIP has no clusters, and __launch_bounds__ takes no third number", {
          severity: "error",
          advice: "Remove it.",
        });
      // One block asks for nothing in either sense, and from 256 threads on HIP's number asks for no more than CUDA's.
      const isHarmless = constantOf(file, blocks) === 1 || (constantOf(file, threads) ?? 0) >= 256;
      if (isHarmless || tokens.word(blocks.first) === "HIPIFY_WAVES") continue;
      const lead = { start: tokens.start(threads.first), end: tokens.start(blocks.first) };
      out.edit(
        replace(
          { ...lead, end: tokens.end(blocks.last) },
          lead,
          "HIPIFY_WAVES(",
          tokens.span(threads),
          ", ",
          tokens.span(blocks),
          ")",
        ),
      );
      out.needs("launch_bounds.h", token);
      out.report(blocks, "this number of blocks is converted to wavefronts per SIMD");
    }
  },
};
