// Which threads of a block reach a statement.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { isMarked } from "../../model/sides.js";
import { BLOCK_SIZE, evaluated, type Thread } from "../../model/values.js";
import { callsOf } from "../../model/variables.js";
import { ancestorsOf, contains, field, firstToken, wordsOf } from "../../parse/nodes.js";
import type { SyntaxNode } from "../../parse/tree.js";

export const WARP = 32;
export const WAVEFRONT = 64;

const DEEPEST_CALL = 4;

const blocks = new Map<number, Thread[]>();

/** A typical block for the function around a node: one row, or one warp a row where it uses `threadIdx.y`. */
export function blockAround(file: AnalysedFile, node: SyntaxNode): Thread[] {
  const indices = file.tokens.findWithin("threadIdx", file.outline.declarationAround(firstToken(file, node)));
  const width = indices.some((token) => file.tokens.word(token + 2) === "y") ? WARP : BLOCK_SIZE;
  const block = blocks.get(width) ?? Array.from({ length: BLOCK_SIZE }, (_, rank) => ({ rank, width }));
  blocks.set(width, block);
  return block;
}

/** Whether some run of `size` threads holds both one that passes a condition and one that does not. */
export function splits(file: AnalysedFile, condition: SyntaxNode, size: number): boolean {
  const value = evaluated(file, condition);
  const results = blockAround(file, condition).map((thread) => value.at(thread));
  return results.some((result, rank) => {
    const before = rank % size === 0 ? undefined : results[rank - 1];
    return result !== undefined && before !== undefined && !result !== !before;
  });
}

/** The conditions on the way to a node, each with the outcome that leads there. */
function* guardsOf(file: AnalysedFile, node: SyntaxNode): Generator<[SyntaxNode | undefined, boolean]> {
  for (const outer of ancestorsOf(node)) {
    if (outer.type === "if_statement" && !contains(field(outer, "condition"), node))
      yield [field(outer, "condition"), contains(field(outer, "consequence"), node)];
    if (outer.type !== "compound_statement") continue;
    for (const earlier of outer.namedChildren) {
      const leaves =
        earlier.type === "if_statement" && /^\{?return/.test(wordsOf(file, field(earlier, "consequence")).join(""));
      if (leaves && earlier.endIndex <= node.startIndex) yield [field(earlier, "condition"), false];
    }
  }
}

function threadsAt(file: AnalysedFile, node: SyntaxNode): Thread[] {
  let threads = blockAround(file, node);
  for (const [condition, outcome] of guardsOf(file, node)) {
    const value = evaluated(file, condition);
    const passing = threads.filter((thread) => value.at(thread) === undefined || !!value.at(thread) === outcome);
    // A condition that nobody passes is about another block, and tells nothing.
    if (passing.length > 0) threads = passing;
  }
  return threads;
}

/** The largest run of threads, of a warp's or a wavefront's size, in which at most one gets to a node; else 1. */
export function aloneWithin(file: AnalysedFile, node: SyntaxNode, depth = 0): number {
  const threads = threadsAt(file, node);
  const isAlone = (size: number): boolean =>
    new Set(threads.map(({ rank }) => Math.floor(rank / size))).size === threads.length;
  const own = [WAVEFRONT, WARP].find(isAlone) ?? 1;
  const around = file.outline.functionAt(firstToken(file, node));
  if (!around || depth === DEEPEST_CALL || own === WAVEFRONT) return own;
  if (isMarked(file, around, "__global__")) return isLaunchedWithOneThread(file, around.name) ? WAVEFRONT : own;
  const ofCallers = callsOf(file, around).map((call) => aloneWithin(file, call, depth + 1));
  return ofCallers.length > 0 ? Math.max(own, Math.min(...ofCallers)) : own;
}

function isLaunchedWithOneThread(file: AnalysedFile, name: string): boolean {
  const launches = file.launches.filter(({ kernel }) => kernel && file.tokens.words(kernel).includes(name));
  const sizes = launches.map(({ configuration: [, block] }) => (block ? file.tokens.words(block).join("") : ""));
  return sizes.length > 0 && sizes.every((size) => /^(?:1|dim3\(1(?:,1)*\))$/.test(size));
}
