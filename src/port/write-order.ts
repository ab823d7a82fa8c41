import type { Output } from "../files/plan.js";
import { hipFileName } from "../parse/source.js";
import type { FileOutcome } from "./translate-file.js";

/**
 * Support files first, and then each file before the headers that it includes.
 * Translating a file reads its headers. If a run is killed, the files that it has not reached still have their
 * headers in CUDA form, so the next run translates them exactly as this one would have.
 */
export function inWriteOrder(outputs: Output[], outcomes: FileOutcome[]): Output[] {
  const includes = new Map(outcomes.map(({ task, includes }) => [task.path, includes]));
  const ranks = new Map<string, number>();
  let next = outcomes.length;
  const visit = (path: string): void => {
    const included = includes.get(path);
    if (!included) return;
    includes.delete(path);
    for (const other of included) visit(other);
    ranks.set(path, next).set(hipFileName(path), next--);
  };
  for (const { task } of outcomes.toReversed()) visit(task.path);
  return outputs.toSorted((a, b) => (ranks.get(a.path) ?? 0) - (ranks.get(b.path) ?? 0));
}
