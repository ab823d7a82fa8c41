// Comments that silence a finding, or keep a line, a block or a file from being translated.
import type { Span } from "./edits.js";
import { lastAtOrBefore, lineStartAt } from "./lines.js";

export interface Silence extends Span {
  /** Empty for every rule. */
  rules: string[];
}

export interface Instructions {
  kept: Span[];
  silenced: Silence[];
}

const MARK = "hipify-ts:";
const INSTRUCTION = /(?:\/\/+|\/\*+|#+|!)[ \t]*hipify-ts:[ \t]*(ignore|keep|off|on|skip-file)\b(?:\[([^\]\n]*)\])?/g;

const NO_INSTRUCTIONS: Instructions = { kept: [], silenced: [] };

/** `isCode` tells the offsets where the same words are no comment, as in a string. */
export function instructionsIn(text: string, isCode: (offset: number) => boolean = () => false): Instructions {
  if (!text.includes(MARK)) return NO_INSTRUCTIONS;
  const found: Instructions = { kept: [], silenced: [] };
  let open: Span | undefined;
  for (const { 0: whole, 1: verb, 2: rules = "", index } of text.matchAll(INSTRUCTION)) {
    if (isCode(index)) continue;
    if (verb === "skip-file") found.kept.push({ start: 0, end: text.length });
    else if (verb === "keep") found.kept.push(lineMeant(text, index, index + whole.length));
    else if (verb === "ignore") {
      found.silenced.push({
        ...lineMeant(text, index, index + whole.length),
        rules: rules.match(/[a-z][a-z\d-]*/g) ?? [],
      });
    } else if (verb === "off" && !open) {
      open = { start: index, end: text.length };
      found.kept.push(open);
    } else if (verb === "on" && open) {
      open.end = index;
      open = undefined;
    }
  }
  return found;
}

/** The comment's own line or, where it stands alone, the next. */
function lineMeant(text: string, start: number, end: number): Span {
  const endOfLine = (from: number): number => text.indexOf("\n", from) + 1 || text.length;
  const line = { start: lineStartAt(text, start), end: endOfLine(end) };
  const standsAlone = text.slice(line.start, start).trim() === "" && !/\*\/\s*\S/.test(text.slice(end, line.end));
  return standsAlone ? { start: line.end, end: endOfLine(line.end) } : line;
}

/** Tells whether any of the spans holds an offset, however many they are. */
export function coverOf(spans: readonly Span[]): (offset: number) => boolean {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  const starts = sorted.map(({ start }) => start);
  let furthest = 0;
  const ends = sorted.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  return (offset) => {
    const index = lastAtOrBefore(starts, offset);
    return index >= 0 && offset < (ends[index] as number);
  };
}

/** Tells whether a rule's finding at an offset is silenced. */
export function silencerOf(silenced: readonly Silence[]): (rule: string, offset: number) => boolean {
  const byRule = new Map<string, (offset: number) => boolean>();
  return (rule, offset) => {
    const covers =
      byRule.get(rule) ?? coverOf(silenced.filter(({ rules }) => rules.length === 0 || rules.includes(rule)));
    byRule.set(rule, covers);
    return covers(offset);
  };
}
