import { library } from "../libraries.js";

/** Lines that were replaced by others. Either list may be empty. */
export interface LineChange {
  /** The index of the first removed line, or of the line that the added ones go in front of. */
  at: number;
  removed: number;
  added: string[];
}

/** Each line keeps its line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function lineChanges(before: string[], after: string[]): LineChange[] {
  const changes: LineChange[] = [];
  let at = 0;
  for (const { added, removed, value } of library("diff").diffArrays(before, after)) {
    if (added || removed) {
      const last = changes.at(-1);
      const change = last && last.at + last.removed === at ? last : { at, removed: 0, added: [] };
      if (change !== last) changes.push(change);
      if (added) change.added = change.added.concat(value);
      else change.removed += value.length;
    }
    if (!added) at += value.length;
  }
  return changes;
}
