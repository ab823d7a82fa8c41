import type { AnalysedFile } from "../../model/analysed-file.js";
import { variableAt } from "../../model/names.js";
import { Answers } from "../../model/reading.js";
import { isMarked } from "../../model/sides.js";
import { aliasesOf, isSameVariable, isSharedMemory, mentionsOf } from "../../model/variables.js";
import { forksWithin } from "../../parse/forks.js";
import type { FunctionScope } from "../../parse/outline.js";
import { NONE } from "../../scan/brackets.js";
import type { TokenRange } from "../../scan/directives.js";
import { lastAtOrBefore } from "../../text/lines.js";
import type { Rule } from "../rule.js";
import { type Poll, pollsIn } from "./polling.js";
import { aloneWithin, WAVEFRONT } from "./threads.js";

interface Uses {
  /** Inside functions, in order. */
  mentions: number[];
  isInDeviceFunction: boolean;
}

const uses = new Answers<string, Uses>({ mentions: [], isInDeviceFunction: false });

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
      const place = file.tokens.word(poll.loop.first) === "do" ? poll.read : poll.loop;
      const name = file.tokens.word(poll.root);
      out.report(place, `this wait hangs if the thread that sets ${name} is in the same wavefront`);
    }
  },
};

function mayWaitForOwnWavefront(file: AnalysedFile, poll: Poll): boolean {
  if (isSharedMemory(file, poll.root)) return true;
  if (aloneWithin(file, poll.read.first) === WAVEFRONT) return false;
  const around = file.outline.functionAt(poll.root);
  return (
    !around || !isMarked(file, around, "__global__") || (!isAnnouncedEarlier(file, poll) && mayBeSetLater(file, poll))
  );
}

/** As in a scan that looks back: the wait is for any value but 0, and the block stores one before a barrier above it. */
function isAnnouncedEarlier(file: AnalysedFile, { loop, root }: Poll): boolean {
  const { tokens, outline } = file;
  const above = { first: outline.functionAt(root)?.first ?? root, last: loop.first };
  const barrier = tokens.findWithin("__syncthreads", above).at(-1);
  const condition = tokens.words(loop.condition).join("");
  if (barrier === undefined || !/^(?:![\w[\]]+|[\w[\]]+==0)$/.test(condition)) return false;
  return tokens.findWithin(tokens.word(root), { ...above, last: barrier }).some((name) => {
    const end = tokens.word(name + 1) === "[" ? tokens.partner(name + 1) : name;
    return /^=[1-9]\d*;$/.test(tokens.words({ first: end + 1, last: end + 3 }).join(""));
  });
}

/** A kernel that only sets the flag before it waits, or never, waits for other blocks or for the host. */
function mayBeSetLater(file: AnalysedFile, { loop, root }: Poll): boolean {
  const { first, last } = loop;
  // The compiler is free to run either branch of an `if` first.
  const otherBranches = forksWithin(file, file.outline.declarationAround(first))
    .filter(({ alternative }) => alternative && alternative.first <= first && last <= alternative.last)
    .map(({ consequence }) => consequence);
  const kernelEnd = file.outline.functionAt(root)?.last ?? last;
  return aliasesOf(file, root).some((alias) => {
    const { mentions, isInDeviceFunction } = usesOf(file, alias);
    const hasMention = (range: TokenRange): boolean =>
      (mentions[lastAtOrBefore(mentions, range.last)] ?? NONE) >= range.first;
    return (
      isInDeviceFunction ||
      hasMention({ first: last + 1, last: kernelEnd }) ||
      otherBranches.some((branch) => branch.last < first && hasMention(branch))
    );
  });
}

function usesOf(file: AnalysedFile, name: number): Uses {
  const { tokens, outline } = file;
  const variable = variableAt(file, name);
  return uses.get(file, `${tokens.word(name)} ${variable?.home.path} ${variable?.token}`, () => {
    const all =
      variable?.last !== undefined && variable.home === file ? mentionsOf(variable) : tokens.find(tokens.word(name));
    const mentions = all.filter((one) => outline.functionAt(one) && isSameVariable(variable, variableAt(file, one)));
    const isInDeviceFunction = mentions.some((one) =>
      isMarked(file, outline.functionAt(one) as FunctionScope, "__device__"),
    );
    return { mentions, isInDeviceFunction };
  });
}
