import type { AnalysedFile } from "../../model/analysed-file.js";
import { variableAt } from "../../model/names.js";
import { isMarked } from "../../model/sides.js";
import { aliasesOf, isSameVariable, isSharedMemory } from "../../model/variables.js";
import { ancestorsOf, contains, field, firstToken } from "../../parse/nodes.js";
import type { Rule } from "../rule.js";
import { type Poll, pollsIn } from "./polling.js";
import { aloneWithin, WAVEFRONT } from "./threads.js";

export const spinWait: Rule = {
  id: "warp-spin-wait",
  severity: "warning",
  summary: "Reports a busy wait for a thread that may be in the same wavefront",
  problem:
    "While some lanes of a wavefront spin, its other lanes stand still. Two CUDA warps share a 64-lane wavefront, " +
    "so a warp that waits for its neighbour waits for ever.",
  advice:
    "Within a block, wait with __syncthreads(). Else give the two sides different wavefronts (64 threads each), " +
    "or poll once in each round of a loop that also does the work and ends on a vote.",
  example: {
    cuda: "if (warp == 0) { produce(); ready = 1; } else { while (!ready) {} consume(); }",
    hip: "if (warp == 0) produce();\n__syncthreads();\nif (warp != 0) consume();",
  },
  apply(file, out) {
    for (const poll of pollsIn(file)) {
      if (poll.takes || !mayWaitForOwnWavefront(file, poll)) continue;
      const place = poll.loop.type === "do_statement" ? poll.read : poll.loop;
      const name = file.tokens.word(poll.root);
      out.report(
        file.syntax.rangeOf(place),
        `this wait hangs if the thread that sets ${name} is in the same wavefront`,
      );
    }
  },
};

function mayWaitForOwnWavefront(file: AnalysedFile, poll: Poll): boolean {
  if (isSharedMemory(file, poll.root)) return true;
  if (aloneWithin(file, poll.read) === WAVEFRONT) return false;
  const around = file.outline.functionAt(poll.root);
  return !around || !isMarked(file, around, "__global__") || mayBeSetLater(file, poll);
}

/** A kernel that only sets the flag before it waits, or never, waits for other blocks or for the host. */
function mayBeSetLater(file: AnalysedFile, { loop, root }: Poll): boolean {
  const { tokens, outline, syntax } = file;
  const kernel = outline.functionAt(root);
  const { first, last } = syntax.rangeOf(loop);
  const aliases = aliasesOf(file, root);
  const declarations = aliases.map((alias) => variableAt(file, alias));
  // The compiler is free to run either branch of an `if` first.
  const otherBranches = [...ancestorsOf(loop)]
    .filter((outer) => contains(field(outer, "alternative"), loop))
    .flatMap((outer) => field(outer, "consequence") ?? []);
  return tokens.findAny(new Set(aliases.map((alias) => tokens.word(alias)))).some((mention) => {
    const around = outline.functionAt(mention);
    if (!around || !declarations.some((one) => isSameVariable(one, variableAt(file, mention)))) return false;
    if (around !== kernel) return isMarked(file, around, "__device__");
    const isBeside = otherBranches.some(
      (branch) => mention >= firstToken(file, branch) && mention <= syntax.rangeOf(branch).last,
    );
    return mention > last || (mention < first && isBeside);
  });
}
