// Writes the edits that only hipcc takes so that nvcc still reads the original.

import { ON_AMD } from "../rules/syntax/settled-test.js";
import type { Directive } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import type { RuleChange } from "../text/draft.js";
import type { Edit, Span } from "../text/edits.js";
import { applyChanges, insert, replace, wrap } from "../text/edits.js";
import type { RuleInfo } from "../text/findings.js";
import { lastAtOrBefore, lineEndAt } from "../text/lines.js";
import { groupedBy, picked } from "../text/lists.js";
import type { KeepRecord, Site } from "./record.js";
import { merged, regionAround } from "./regions.js";

export const forBothVendors: RuleInfo = {
  id: "both-vendors",
  severity: "note",
  summary: "Under --keep-cuda, gives lines that no header can adapt a branch for each vendor",
  problem: "The change that hipcc needs there would not build with nvcc, or would change its code.",
  advice: "Keep the two branches in step. To have one written anew, delete the first with its #ifdef, and run again.",
  example: {
    cuda: 'asm("mov.u32 %0, %%laneid;" : "=r"(lane));',
    hip: '#ifdef __HIP_PLATFORM_AMD__\nlane = hipify::lane_id();\n#else\nasm("mov.u32 %0, %%laneid;" : "=r"(lane));\n#endif',
  },
};

export const IF_AMD = "#ifdef __HIP_PLATFORM_AMD__";
/** Marks where a region starts or ends in an edited text. No source holds it: a file with one is binary. */
const CUT = "\0";

export interface BothWays {
  changes: RuleChange[];
  /** The changes that could not be made for AMD, because they overlap. */
  conflicts: RuleChange[];
  /** Whether an offset lies in lines that now stand twice. */
  isDoubled(offset: number): boolean;
}

export function writeBothWays(tokens: Tokens, changes: RuleChange[], { forms, sites }: KeepRecord): BothWays {
  const forBoth = changes.filter((change) => forms.get(change) === "for-both");
  const forAmd = changes.filter((change) => !forms.has(change));
  const conditionOf = ({ edits }: RuleChange): Directive | undefined => {
    const directive = tokens.directiveOf(tokens.at(edits[0]?.start ?? 0));
    return directive?.opens && edits.every(({ start, end }) => start > directive.start && end < directive.end)
      ? directive
      : undefined;
  };
  const byCondition = groupedBy(forAmd, conditionOf);
  const inCode = byCondition.get(undefined) ?? [];
  const regions = regionsFor(tokens, inCode, [...sites.values()]);
  const starts = regions.map(({ start }) => start);
  const isDoubled = (offset: number): boolean => offset < (regions[lastAtOrBefore(starts, offset)]?.end ?? 0);
  const inRegions = changes.filter((change) => forms.get(change) !== "generated" && isInside(change, regions, starts));
  const { texts, conflicts } = editedTexts(tokens.text, regions, inRegions);
  const doubled = regions.map((region, index) => twice(tokens.text, region, texts[index] ?? ""));
  const conditions = [...byCondition].flatMap(([opener, own]) =>
    opener && !isDoubled(opener.start) && !tokens.source(opener).includes(`${ON_AMD} ? `)
      ? [chosenByVendor(tokens, opener, own)]
      : [],
  );
  const written = [...doubled, ...conditions].map((edit) => ({ rule: forBothVendors, edits: [edit] }));
  return { changes: [...forBoth, ...written], conflicts, isDoubled };
}

function hullOf(edits: Span[]): Span {
  return edits.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) }));
}

/** A name and the edits of its call are in one region, or in none. */
function regionsFor(tokens: Tokens, changes: RuleChange[], sites: Site[]): Span[] {
  let regions = merged(changes.map(({ edits }) => regionAround(tokens, hullOf(edits))));
  const hulls = picked(regions.length > 0 ? sites : [], ({ changes: own }) =>
    own.length > 1 ? hullOf(own.flatMap(({ edits }) => edits)) : undefined,
  );
  for (;;) {
    const ends = regions.flatMap(({ start, end }) => [start, end]);
    const cut = hulls.filter(({ start, end }) => (ends[lastAtOrBefore(ends, end - 1)] ?? -1) > start);
    if (cut.length === 0) return regions;
    regions = merged([...regions, ...cut.map((hull) => regionAround(tokens, hull))]);
  }
}

/** Lines that are added in front of a region or behind it are no part of it. */
function isInside({ edits }: RuleChange, regions: Span[], starts: number[]): boolean {
  const { start, end } = hullOf(edits);
  const region = regions[lastAtOrBefore(starts, start)];
  const addsLines = edits.some((edit) => edit.start === edit.end && /^\s*#/.test(String(edit.pieces[0])));
  return !!region && end <= region.end && start < region.end && !(addsLines && start === region.start);
}

function editedTexts(
  text: string,
  regions: Span[],
  changes: RuleChange[],
): { texts: string[]; conflicts: RuleChange[] } {
  if (regions.length === 0) return { texts: [], conflicts: [] };
  const cuts = regions.flatMap(({ start, end }) => [insert(start, CUT, -Infinity), insert(end, CUT, Infinity)]);
  const applied = applyChanges(text, [{ rule: forBothVendors, edits: cuts }, ...changes]);
  return { texts: applied.text.split(CUT).filter((_, index) => index % 2 === 1), conflicts: applied.conflicts };
}

function twice(text: string, region: Span, forAmd: string): Edit {
  const lineEnd = lineEndAt(text, region.start);
  const ended = (lines: string): string => (lines.endsWith("\n") ? "" : lineEnd);
  const opening =
    forAmd.replace(/\/\*.*?\*\//g, "").trim() === ""
      ? ["#ifndef __HIP_PLATFORM_AMD__", ""]
      : [IF_AMD, `${forAmd}${ended(forAmd)}#else`, ""];
  return wrap(region, opening.join(lineEnd), `${ended(text.slice(region.end - 1, region.end))}#endif${lineEnd}`);
}

/** The line of an `#if` cannot stand twice, so its condition chooses. */
function chosenByVendor(tokens: Tokens, opener: Directive, changes: RuleChange[]): Edit {
  const condition = tokens.span({ first: opener.first + 2, last: opener.last });
  const [forAmd = ""] = editedTexts(tokens.text, [condition], changes).texts;
  const [, keyword = opener.name, negation] = /^(if|elif)(n?)def$/.exec(opener.name) ?? [];
  const open = negation === undefined ? "(" : `${negation ? "!" : ""}defined(`;
  const line = { start: tokens.start(opener.first + 1), end: condition.end };
  return replace(line, `${keyword} ${ON_AMD} ? ${open}${forAmd}) : ${open}`, condition, ")");
}
