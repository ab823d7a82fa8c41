import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Fork } from "../../parse/forks.js";
import { forksWithin } from "../../parse/forks.js";
import type { TokenRange } from "../../scan/directives.js";
import type { Rule } from "../rule.js";
import { namesEveryLane, takesMembers, WARP_FUNCTIONS, warpCalls } from "./intrinsics.js";
import { splits, WARP, WAVEFRONT } from "./threads.js";

const WITH_MEMBERS = WARP_FUNCTIONS.filter(takesMembers);

export const splitSync: Rule = {
  id: "warp-split-sync",
  severity: "warning",
  summary: "Reports a barrier or a warp function that must meet its twin in the other branch of an if",
  problem:
    "A wavefront runs one branch and then the other. Calls in the two never meet, so a shuffle or a vote misses " +
    "the lanes of the other branch, and a barrier is passed twice by the same wavefront.",
  advice: "Move the call out of the if, so that all threads make the same call.",
  example: {
    cuda: "if (lane < 16) v = __shfl_xor_sync(~0u, a, 16); else v = __shfl_xor_sync(~0u, b, 16);",
    hip: "v = hipify::shfl_xor_sync(~0u, lane < 16 ? a : b, 16);",
  },
  apply(file, out) {
    const { tokens } = file;
    const names = WITH_MEMBERS.filter((name) => tokens.has(name));
    if (!tokens.has("else") || (names.length === 0 && !tokens.has("__syncthreads"))) return;
    const forks = forksWithin(file, { first: 0, last: tokens.count });
    const withTwin = new Set(forks.flatMap((fork) => twinsIn(file, fork, names, WARP)));
    for (const call of warpCalls(file, names, (token) => withTwin.has(token))) {
      if (namesEveryLane(file, call))
        out.report(
          call.token,
          `this ${call.name} does not meet the one in the other branch, which lanes of the same warp take`,
        );
    }
    for (const token of forks.flatMap((fork) => twinsIn(file, fork, ["__syncthreads"], WAVEFRONT)))
      out.report(
        token,
        "this __syncthreads does not meet the one in the other branch, which threads of the same wavefront take",
      );
  },
};

/** The calls in the first branch of an `if` that splits `size` threads, where the other branch has one too. */
function twinsIn(
  file: AnalysedFile,
  { condition, consequence, alternative }: Fork,
  names: string[],
  size: number,
): number[] {
  const has = (range: TokenRange | undefined, name: string): boolean =>
    !!range && file.tokens.findWithin(name, range, 1).length > 0;
  const inBoth = names.filter((name) => has(consequence, name) && has(alternative, name));
  if (inBoth.length === 0 || !splits(file, condition, size)) return [];
  return inBoth.flatMap((name) => file.tokens.findWithin(name, consequence));
}
