// Steps of a reduction or a scan in memory that rely on a warp running in step: `s[t] += s[t + 8];` with no barrier.
import type { AnalysedFile } from "../../facts/analysed-file.js";
import type { SyntaxNode } from "../../parse/tree.js";
import type { TokenRange } from "../../scan/directives.js";
import { picked } from "../../text/lists.js";
import { closest, field, LOOPS, operatorOf, unwrapped, wordsOf } from "./nodes.js";
import { blockAround, WARP } from "./threads.js";
import { constantOf, evaluated } from "./values.js";
import { isDeclaredWith, isSharedMemory } from "./variables.js";

export interface Exchange {
  /** The token of the array that is written. */
  array: number;
  isVolatile: boolean;
  /** How far away the neighbour is, as written. */
  distance: SyntaxNode;
}

const ORDERS_MEMORY = /sync|barrier|fence/i;
const ASSIGNS = new Set("= -= += *= |= &= ^=".split(" "));
const BARRIERS = ["__syncthreads", "__syncwarp", "sync", "__threadfence_block", "__threadfence"];

/** The first step of each such sequence, or the step that a loop repeats. */
export function exchangesIn(file: AnalysedFile): Exchange[] {
  if (!file.tokens.has("__shared__") && !file.tokens.has("volatile")) return [];
  const steps = picked(file.tokens.all("["), (open) => stepAt(file, open - 1));
  const follows = (step: Step | undefined, earlier: Step | undefined): boolean =>
    !!step && !!earlier && isNextStep(file, earlier, step);
  return steps
    .filter((step, at) => isRepeated(file, step) || (follows(steps[at + 1], step) && !follows(step, steps[at - 1])))
    .filter((step) => isPerLane(file, step));
}

interface Step extends Exchange {
  index: SyntaxNode;
  statement: SyntaxNode;
}

/** `a[i] = … a[i + d] …`, also with `-`, `^` or a compound assignment. */
function stepAt(file: AnalysedFile, array: number): Step | undefined {
  const { tokens, outline, syntax } = file;
  const close = tokens.partner(array + 1);
  if (!tokens.isName(array) || close < array + 3 || !ASSIGNS.has(tokens.wordAfter(close))) return undefined;
  const own = tokens.words({ first: array, last: close - 1 });
  const end = outline.statementEnd(close + 1);
  for (let at = close + 2; at < end; at++) {
    if (tokens.word(at) !== own[0] || !own.every((word, offset) => tokens.word(at + offset) === word)) continue;
    if (!/^[-+^]$/.test(tokens.word(at + own.length)) || !file.isDeviceCode(array)) continue;
    const isVolatile = isDeclaredWith(file, array, "volatile");
    if (!isVolatile && !isSharedMemory(file, array)) return undefined;
    const sum = syntax.nodeAt({ first: at + 2, last: tokens.partner(at + 1) - 1 });
    const [index, distance] = [field(sum, "left"), field(sum, "right")];
    const statement = closest(sum, "expression_statement");
    if (!index || !distance || !statement || syntax.rangeOf(index).last !== at + own.length - 1) continue;
    return { array, isVolatile, index, distance, statement };
  }
  return undefined;
}

function hasBarrier(file: AnalysedFile, range: TokenRange): boolean {
  return file.tokens
    .words(range)
    .some((word) => ORDERS_MEMORY.test(word) || file.surroundings.expandsTo(word, BARRIERS));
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
function isRepeated(file: AnalysedFile, { statement, distance }: Step): boolean {
  const loop = closest(statement, ...LOOPS);
  if (!loop || hasBarrier(file, file.syntax.rangeOf(loop))) return false;
  const name = wordsOf(file, unwrapped(file, distance)).join("");
  return loop.descendantsOfType("assignment_expression").some((write) => {
    const scales = /^(?:[*/]=2|(?:<<|>>)=1)$/.test(operatorOf(write) + constantOf(file, field(write, "right")));
    return scales && wordsOf(file, field(write, "left")).join("") === name;
  });
}

/** Neighbouring threads have neighbouring cells, so the cell that one reads is one that another writes. */
function isPerLane(file: AnalysedFile, { index, isVolatile }: Step): boolean {
  const value = evaluated(file, index);
  const [own, next] = blockAround(file, index)
    .slice(0, 2)
    .map((thread) => value.at(thread));
  return own === undefined || next === undefined ? isVolatile : next - own === 1;
}
