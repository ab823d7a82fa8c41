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
      const joined = lineByLine(a, o, b) ?? sideBySide(a, o, b);
      return joined ? { ok: joined } : { conflict: { edited: a, fresh: b } };
    });
}

/** Changes to neighbouring lines are one region to diff3, though no line has both. */
function lineByLine(edited: string[], base: string[], fresh: string[]): string[] | undefined {
  if (edited.length !== base.length || fresh.length !== base.length) return undefined;
  const lines = edited.map((mine, at) =>
    mine === base[at] ? fresh[at] : fresh[at] === base[at] || fresh[at] === mine ? mine : undefined,
  );
  return lines.includes(undefined) ? undefined : (lines as string[]);
}

/** The same where lines are added or removed. Two additions at one place have no order, and are a conflict. */
function sideBySide(edited: string[], base: string[], fresh: string[]): string[] | undefined {
  const changes = [edited, fresh]
    .flatMap((side) => library("node-diff3").diffIndices(base, side))
    .map(({ buffer1: [start, length], buffer2Content }) => ({ start, end: start + length, lines: buffer2Content }))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const parts: string[][] = [];
  for (const [index, { start, end, lines }] of changes.entries()) {
    const before = changes[index - 1];
    if (before && (start < before.end || end === before.start)) return undefined;
    // A last line without its line end would run into what follows.
    if (before?.end === start && /[^\n]$/.test(before.lines.at(-1) ?? "")) return undefined;
    parts.push(base.slice(before?.end ?? 0, start), lines as string[]);
  }
  return [...parts.flat(), ...base.slice(changes.at(-1)?.end)];
}

function twoWay(edited: string[], fresh: string[]): Region[] {
  return library("node-diff3")
    .diffComm(edited, fresh)
    .map((part) =>
      "common" in part ? { ok: part.common as string[] } : { conflict: { edited: part.buffer1, fresh: part.buffer2 } },
    );
}
