import type { AnalysedFile } from "../../model/analysed-file.js";
import { ancestorsOf, contains, field, wordsOf } from "../../parse/nodes.js";
import type { SyntaxNode } from "../../parse/tree.js";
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
    if (!file.tokens.has("else")) return;
    for (const call of warpCalls(file, WITH_MEMBERS, (token) => mayHaveTwin(file, token))) {
      if (namesEveryLane(file, call) && hasTwin(file, call.node, call.name, WARP))
        out.report(
          call.token,
          `this ${call.name} does not meet the one in the other branch, which lanes of the same warp take`,
        );
    }
    for (const token of file.tokens.find("__syncthreads").filter((token) => mayHaveTwin(file, token))) {
      if (hasTwin(file, file.syntax.nodeAt(token), "__syncthreads", WAVEFRONT))
        out.report(
          token,
          "this __syncthreads does not meet the one in the other branch, which threads of the same wavefront take",
        );
    }
  },
};

/** Spares most kernels a parse: an `else` follows the call's statement or block, and the name comes again behind it. */
function mayHaveTwin({ tokens, outline }: AnalysedFile, token: number): boolean {
  for (let at = token; at >= 0; at = tokens.enclosing(at)) {
    const keyword = tokens.next(tokens.word(at) === "{" ? tokens.partner(at) : outline.statementEnd(at));
    if (tokens.word(keyword) !== "else") continue;
    const around = tokens.directiveOf(token) ?? outline.functionAt(token);
    const last = tokens.wordAfter(keyword) === "{" ? tokens.partner(tokens.next(keyword)) : (around?.last ?? keyword);
    if (tokens.findWithin(tokens.word(token), { first: keyword, last }, 1).length > 0) return true;
  }
  return false;
}

/** Whether a call is in the first branch of an `if` that splits `size` threads, and the other branch has one too. */
function hasTwin(file: AnalysedFile, call: SyntaxNode, name: string, size: number): boolean {
  return [...ancestorsOf(call)].some((outer) => {
    const condition = contains(field(outer, "consequence"), call) ? field(outer, "condition") : undefined;
    return !!condition && wordsOf(file, field(outer, "alternative")).includes(name) && splits(file, condition, size);
  });
}
