import type { AnalysedFile } from "../../facts/analysed-file.js";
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
    const verdicts = new Map<string, boolean>();
    for (const token of tokens.find("__launch_bounds__")) {
      const [threads, blocks, cluster] = callAt(tokens, token)?.args ?? [];
      if (!threads || !blocks || tokens.wordBefore(token) === "define") continue;
      if (cluster)
        out.report(cluster, "HIP has no clusters, and __launch_bounds__ takes no third number", { severity: "error" });
      // One block asks for nothing in either sense, and at 256 threads the two counts agree.
      const count = tokens.source(threads);
      if (!verdicts.has(count)) verdicts.set(count, isAlways256(file, count));
      if (tokens.source(blocks) === "1" || verdicts.get(count)) continue;
      out.report(blocks, "in HIP, the second number of __launch_bounds__ counts wavefronts per SIMD, not blocks");
    }
  },
};

function isAlways256({ tokens, surroundings }: AnalysedFile, written: string): boolean {
  const constants = tokens
    .find(written)
    .filter((token) => tokens.wordAfter(token) === "=" && tokens.word(token + 3) === ";");
  const values = [...surroundings.meaningsOf(written), ...constants.map((token) => tokens.word(token + 2))].filter(
    (word) => /^\d/.test(word),
  );
  return values.length > 0 && values.every((value) => value === "256");
}
