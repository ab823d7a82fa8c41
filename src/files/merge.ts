// Joins a person's edits of a ported file with the changes of a new port.
import { library } from "../libraries.js";

export interface Merged {
  content: Buffer;
  hasConflicts: boolean;
}

interface Region {
  ok?: string[];
  conflict?: { edited: string[]; fresh: string[] };
}

const [OPENS, DIVIDES, CLOSES] = ["<<<<<<< edited by hand", "=======", ">>>>>>> new port"];

/** Byte by byte, so that every encoding that contains ASCII comes through. */
const linesOf = (content: Buffer): string[] => content.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

export function isMergeable(content: Buffer): boolean {
  return !content.includes(0);
}

export function hasConflicts(content: Buffer): boolean {
  return content.includes(OPENS);
}

/** Without the base, every difference between the two is a conflict. */
export function merge(edited: Buffer, base: Buffer | undefined, fresh: Buffer): Merged {
  const regions = base
    ? threeWay(linesOf(edited), linesOf(base), linesOf(fresh))
    : twoWay(linesOf(edited), linesOf(fresh));
  const end = fresh.includes("\r\n") ? "\r\n" : "\n";
  const closed = (lines: string[]): string => lines.join("").replace(/(?<=[^\n])$/, end);
  const text = regions
    .map(({ ok = [], conflict }) =>
      conflict
        ? OPENS + end + closed(conflict.edited) + DIVIDES + end + closed(conflict.fresh) + CLOSES + end
        : ok.join(""),
    )
    .join("");
  const content = Buffer.from(text, "latin1");
  return { content, hasConflicts: hasConflicts(content) };
}

function threeWay(edited: string[], base: string[], fresh: string[]): Region[] {
  return library("node-diff3")
    .diff3Merge(edited, base, fresh)
    .map(({ ok, conflict }) => {
      if (!conflict) return { ok };
      const { a, o, b } = conflict;
      // Changes to neighbouring lines are one region to diff3, though no line has both.
      const lines = o.map((old, at) => (a[at] === old ? b[at] : b[at] === old || b[at] === a[at] ? a[at] : undefined));
      const isLineByLine = a.length === o.length && b.length === o.length && !lines.includes(undefined);
      return isLineByLine ? { ok: lines as string[] } : { conflict: { edited: a, fresh: b } };
    });
}

function twoWay(edited: string[], fresh: string[]): Region[] {
  return library("node-diff3")
    .diffComm(edited, fresh)
    .map((part) =>
      "common" in part ? { ok: part.common as string[] } : { conflict: { edited: part.buffer1, fresh: part.buffer2 } },
    );
}
