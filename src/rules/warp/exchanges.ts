// Steps of a reduction or a scan in memory that rely on a warp running in step: `s[t] += s[t + 8];` with no barrier.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { runsOnDevice } from "../../model/sides.js";
import { constantOf, evaluated } from "../../model/values.js";
import { isDeclaredWith, isSharedMemory } from "../../model/variables.js";
import { loopAround } from "../../parse/loops.js";
import { precedenceOf } from "../../parse/operators.js";
import type { TokenRange } from "../../scan/directives.js";
import { skip } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import { picked } from "../../text/lists.js";
import { blockAround, WARP } from "./threads.js";

export interface Exchange {
  /** The token of the array that is written. */
  array: number;
  /** How far away the neighbour is, as written. */
  distance: TokenRange;
}

const ORDERS_MEMORY = /sync|barrier|fence/i;
const ASSIGNS = new Set("= -= += *= |= &= ^=".split(" "));
const BARRIERS = ["__syncthreads", "__syncwarp", "sync", "__threadfence_block", "__threadfence"];

/** The first step of each such sequence, or the step that a loop repeats. */
export function exchangesIn(file: AnalysedFile, withVolatile = true): Exchange[] {
  if (!file.tokens.has("__shared__") && !file.tokens.has("volatile")) return [];
  const candidates = picked(file.tokens.all("["), (open) => candidateAt(file, open - 1));
  const runTogether = (a: Candidate | undefined, b: Candidate | undefined): boolean =>
    !!a &&
    !!b &&
    file.tokens.word(a.array) === file.tokens.word(b.array) &&
    !hasBarrier(file, { first: a.array, last: b.array });
  // A barrier behind each step is the rule, and the tokens show it.
  const steps = picked(candidates, (one, at) =>
    runTogether(candidates[at - 1], one) ||
    runTogether(one, candidates[at + 1]) ||
    mayLoopWithoutBarrier(file, one.array)
      ? stepOf(file, one, withVolatile)
      : undefined,
  );
  const follows = steps.map((step, at) => at > 0 && isNextStep(file, steps[at - 1] as Step, step));
  return steps
    .filter((step, at) => (follows[at + 1] && !follows[at]) || isRepeated(file, step))
    .filter((step) => isPerLane(file, step));
}

interface Step extends Exchange {
  isVolatile: boolean;
  index: TokenRange;
}

/** The tokens of a step: the array that is written, and its reads with the operator in their index. */
interface Candidate {
  array: number;
  reads: { array: number; operator: number }[];
}

/** `a[i] = … a[i + d] …`, also with `-`, `^` or a compound assignment. */
function candidateAt(file: AnalysedFile, array: number): Candidate | undefined {
  const { tokens, outline } = file;
  const close = tokens.partner(array + 1);
  if (!tokens.isName(array) || close < array + 3 || !ASSIGNS.has(tokens.wordAfter(close))) return undefined;
  const own = tokens.words({ first: array, last: close - 1 });
  const reads = tokens
    .findWithin(tokens.word(array), { first: close + 2, last: outline.statementEnd(close + 1) - 1 })
    .filter((at) => own.every((word, offset) => tokens.word(at + offset) === word))
    .map((at) => ({ array: at, operator: at + own.length }))
    .filter(({ operator }) => /^[-+^]$/.test(tokens.word(operator)));
  return reads.length > 0 && runsOnDevice(file, array) ? { array, reads } : undefined;
}

function stepOf(file: AnalysedFile, { array, reads }: Candidate, withVolatile: boolean): Step | undefined {
  const { tokens } = file;
  const isVolatile = isDeclaredWith(file, array, "volatile");
  for (const { array: read, operator } of (isVolatile ? withVolatile : isSharedMemory(file, array)) ? reads : []) {
    const index = { first: read + 2, last: operator - 1 };
    const distance = { first: operator + 1, last: tokens.partner(read + 1) - 1 };
    const precedence = precedenceOf(tokens.word(operator));
    if (loosestIn(file, index) >= precedence && loosestIn(file, distance) > precedence)
      return { array, isVolatile, index, distance };
  }
  return undefined;
}

function loosestIn({ tokens }: AnalysedFile, { first, last }: TokenRange): number {
  let loosest = Infinity;
  for (let at = skip(tokens, first); at !== NONE && at <= last; at = skip(tokens, at))
    loosest = Math.min(loosest, tokens.word(at) === "?" ? 0 : precedenceOf(tokens.word(at)) || Infinity);
  return loosest;
}

/** The braces that opened since the last loop's keyword lie within the innermost loop around the token. */
function mayLoopWithoutBarrier(file: AnalysedFile, token: number): boolean {
  const { tokens, outline } = file;
  const before = { first: outline.functionAt(token)?.open ?? token, last: token };
  const keyword = Math.max(...["for", "while", "do"].map((word) => tokens.findWithin(word, before, 1)[0] ?? NONE));
  const body = outline.scopesAround(token).findLast(({ open }) => open > keyword);
  return keyword !== NONE && !(body && hasBarrier(file, { first: body.open, last: body.last }));
}

function hasBarrier({ tokens, surroundings }: AnalysedFile, { first, last }: TokenRange): boolean {
  for (let token = first; token <= last; token++) {
    const word = tokens.word(token);
    if (tokens.isName(token) && (ORDERS_MEMORY.test(word) || surroundings.expandsTo(word, BARRIERS))) return true;
  }
  return false;
}

/** The next step goes half or twice as far. */
function isNextStep(file: AnalysedFile, earlier: Step, later: Step): boolean {
  const { tokens, outline } = file;
  if (outline.functionAt(earlier.array) !== outline.functionAt(later.array)) return false;
  if (tokens.word(earlier.array) !== tokens.word(later.array)) return false;
  const [from = 0, to = 0] = [earlier, later].map(({ distance }) => constantOf(file, distance));
  const isWithinWarp = from > 0 && Math.max(from, to) <= WARP;
  return (
    isWithinWarp &&
    (from === 2 * to || to === 2 * from) &&
    !hasBarrier(file, { first: earlier.array, last: later.array })
  );
}

/** The loop around the step halves or doubles the distance. */
function isRepeated(file: AnalysedFile, { array, distance }: Step): boolean {
  const { tokens, outline } = file;
  const loop = loopAround(file, array, outline.functionAt(array)?.open ?? tokens.codeStart(array));
  if (!loop || hasBarrier(file, loop)) return false;
  const [name = "", more] = tokens.words(distance).filter((word) => !/^[()]$/.test(word));
  const scales = (write: number): boolean =>
    /^(?:[*/]=2|(?:<<|>>)=1)$/.test(tokens.word(write + 1) + constantOf(file, { first: write + 2, last: write + 2 }));
  return (
    more === undefined && tokens.findWithin(name, loop).some((use) => /=$/.test(tokens.word(use + 1)) && scales(use))
  );
}

/** Neighbouring threads have neighbouring cells, so the cell that one reads is one that another writes. */
function isPerLane(file: AnalysedFile, { index, isVolatile }: Step): boolean {
  const value = evaluated(file, index);
  const [own, next] = blockAround(file, index.first)
    .slice(0, 2)
    .map((thread) => value.at(thread));
  return own === undefined || next === undefined ? isVolatile : next - own === 1;
}
