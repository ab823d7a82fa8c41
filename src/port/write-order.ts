import type { Output } from "../files/plan.js";
import { hipFileName } from "../parse/source.js";
import type { FileOutcome } from "./translate-file.js";

/**
 * Support files first, and then each file before those that it includes.
 * A killed run then leaves no untranslated file whose headers have lost what tells how to translate it.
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
