// Which threads of a block reach a statement.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { Answers } from "../../model/reading.js";
import { isMarked } from "../../model/sides.js";
import type { Value } from "../../model/values.js";
import { Basis, BLOCK_SIZE, evaluated, type Thread } from "../../model/values.js";
import { callsOf } from "../../model/variables.js";
import { forksWithin } from "../../parse/forks.js";
import { firstToken } from "../../parse/nodes.js";
import type { TokenRange } from "../../scan/directives.js";
import type { Launch } from "../../scan/launches.js";
import { addTo } from "../../text/lists.js";

export const WARP = 32;
export const WAVEFRONT = 64;

const DEEPEST_CALL = 4;

interface Gate extends TokenRange {
  value: Value;
  outcome: boolean;
}

const blocks = new Map<number, Thread[]>();
const widths = new Answers<number, number>(BLOCK_SIZE);
const launchesByKernel = new Answers<"all", Map<string, Launch[]>>(new Map());
const gates = new Answers<number, Gate[]>([]);

/** A typical block for the function around a token: one row, or one warp a row where it uses `threadIdx.y`. */
export function blockAround(file: AnalysedFile, token: number): Thread[] {
  const around = file.outline.declarationAround(token);
  const width = widths.get(file, around.first, () =>
    file.tokens.findWithin("threadIdx", around).some((at) => file.tokens.word(at + 2) === "y") ? WARP : BLOCK_SIZE,
  );
  const block = blocks.get(width) ?? Array.from({ length: BLOCK_SIZE }, (_, rank) => ({ rank, width }));
  blocks.set(width, block);
  return block;
}

/** Whether some run of `size` threads holds both one that passes a condition and one that does not. */
export function splits(file: AnalysedFile, condition: TokenRange, size: number): boolean {
  const value = evaluated(file, condition);
  const results = blockAround(file, condition.first).map((thread) => value.at(thread));
  return results.some((result, rank) => {
    const before = rank % size === 0 ? undefined : results[rank - 1];
    return result !== undefined && before !== undefined && !result !== !before;
  });
}

/** Each `if` of a function that turns some threads away, as the tokens that only the others reach. */
function gatesAround(file: AnalysedFile, token: number): Gate[] {
  const { tokens, outline } = file;
  const around = outline.declarationAround(token);
  return gates.get(file, around.first, () =>
    forksWithin(file, around).flatMap(({ keyword, condition, consequence, alternative }) => {
      const value = evaluated(file, condition);
      if (value.basis !== Basis.ThreadIndex) return [];
      const start = tokens.word(consequence.first) === "{" ? consequence.first + 1 : consequence.first;
      const leaves = tokens.word(start) === "return" && /^[{};]$/.test(tokens.wordBefore(keyword));
      const rest = leaves
        ? { first: consequence.last + 1, last: tokens.partner(tokens.enclosing(keyword)) }
        : alternative;
      return [{ ...consequence, value, outcome: true }, ...(rest ? [{ ...rest, value, outcome: false }] : [])];
    }),
  );
}

function threadsAt(file: AnalysedFile, token: number): Thread[] {
  let threads = blockAround(file, token);
  for (const { first, last, value, outcome } of gatesAround(file, token)) {
    if (token < first || last < token) continue;
    const passing = threads.filter((thread) => value.at(thread) === undefined || !!value.at(thread) === outcome);
    // A condition that nobody passes is about another block, and tells nothing.
    if (passing.length > 0) threads = passing;
  }
  return threads;
}

/** The largest run of threads, of a warp's or a wavefront's size, in which at most one gets to a token; else 1. */
export function aloneWithin(file: AnalysedFile, token: number, depth = 0): number {
  const threads = threadsAt(file, token);
  const isAlone = (size: number): boolean =>
    threads.every(
      ({ rank }, at) => at === 0 || Math.floor(rank / size) > Math.floor((threads[at - 1] as Thread).rank / size),
    );
  const own = [WAVEFRONT, WARP].find(isAlone) ?? 1;
  const around = file.outline.functionAt(token);
  if (!around || depth === DEEPEST_CALL || own === WAVEFRONT) return own;
  if (isMarked(file, around, "__global__")) return isLaunchedWithOneThread(file, around.name) ? WAVEFRONT : own;
  const ofCallers = callsOf(file, around).map((call) => aloneWithin(file, firstToken(file, call), depth + 1));
  return ofCallers.length > 0 ? Math.max(own, Math.min(...ofCallers)) : own;
}

function isLaunchedWithOneThread(file: AnalysedFile, name: string): boolean {
  const launches = launchesByKernel.get(file, "all", () => groupLaunches(file)).get(name) ?? [];
  const sizes = launches.map(({ configuration: [, block] }) => (block ? file.tokens.words(block).join("") : ""));
  return sizes.length > 0 && sizes.every((size) => /^(?:1|dim3\(1(?:,1)*\))$/.test(size));
}

function groupLaunches({ launches, tokens }: AnalysedFile): Map<string, Launch[]> {
  const byName = new Map<string, Launch[]>();
  for (const launch of launches)
    for (const word of launch.kernel ? tokens.words(launch.kernel) : []) addTo(byName, word, launch);
  return byName;
}
