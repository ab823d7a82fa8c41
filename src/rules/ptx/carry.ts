// Where the carry flag lives when a chain of add.cc and addc runs through several asm statements.

import { ASM_KEYWORDS } from "../../facts/obstacles.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { instructionNames } from "../../ptx/recognize.js";
import { NONE } from "../../scan/tokens.js";
import { addTo } from "../../text/lists.js";
import { type AsmSource, templateText } from "./asm-statement.js";

export const LOCAL_CARRY = "ptx_carry";
export const THREAD_CARRY = "hipify::ptx::thread_carry()";

export interface SharedCarry {
  expression: string;
  /** The brace behind which the local is declared. */
  block?: number;
}

interface Link {
  asm: AsmSource;
  /** Reads the flag before it sets it. */
  takes: boolean;
  /** Ends by setting the flag. */
  leaves: boolean;
}

const READS = /^(?:addc|subc|madc)\./;
const SETS = /\.cc\b/;
const NOT_A_CALL = /^(?:if|for|while|switch|sizeof|constexpr|u?int\d*(?:_t)?|unsigned)$/;

function linkOf(asm: AsmSource): Link[] {
  const text = templateText(asm, "");
  const names = instructionNames(text).filter((name) => READS.test(name) || SETS.test(name));
  const [first = "", last = ""] = [names[0], names.at(-1)];
  return names.length > 0 ? [{ asm, takes: READS.test(first), leaves: SETS.test(last) }] : [];
}

/** The statements whose flag outlives them. A chain that one function holds whole gets a local. */
export function findSharedCarries(file: AnalysedFile, statements: AsmSource[]): Map<AsmSource, SharedCarry> {
  const byFunction = new Map<number, Link[]>();
  for (const link of statements.flatMap(linkOf)) {
    const { first, macro } = link.asm;
    const owner = macro ? macro.body.first : (file.outline.functionAt(first)?.open ?? first);
    addTo(byFunction, owner, link);
  }
  const carries = new Map<AsmSource, SharedCarry>();
  for (const links of byFunction.values()) {
    if (!links.some(({ takes, leaves }) => takes || leaves)) continue;
    const block = holdsWholeChains(file, links) ? blockAround(file, links) : NONE;
    const carry = block === NONE ? { expression: THREAD_CARRY } : { expression: LOCAL_CARRY, block };
    for (const { asm } of links) carries.set(asm, carry);
  }
  return carries;
}

/** No flag comes in or goes out, and no function or macro can touch one between two statements. */
function holdsWholeChains({ tokens, surroundings }: AnalysedFile, links: Link[]): boolean {
  if (links[0]?.takes || links.at(-1)?.leaves || links[0]?.asm.macro) return false;
  return links.every((link, index) => {
    const next = links[index + 1];
    if (!next || !(link.leaves || next.takes)) return true;
    const words = tokens.words({ first: link.asm.last + 1, last: next.asm.first - 1 });
    return words.every((word, at) => {
      const isCall = words[at + 1] === "(" && /^[A-Za-z_]/.test(word) && !NOT_A_CALL.test(word);
      return !isCall && !surroundings.expandsTo(word, [...ASM_KEYWORDS, "ptx"]);
    });
  });
}

function blockAround({ tokens, outline }: AnalysedFile, links: Link[]): number {
  const end = links.at(-1)?.asm.last ?? 0;
  const holds = outline.scopesAround(links[0]?.asm.first ?? 0).filter(({ last }) => last > end);
  return holds.find(({ open }) => !/^(?:case|default)$/.test(tokens.wordAfter(open)))?.open ?? NONE;
}
