// What becomes of a file's PTX. The rules that act on it share one answer.
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Branch } from "../../scan/directives.js";
import type { RuleOptions } from "../rule.js";
import { type AsmSource, findAsmStatements } from "./asm-statement.js";
import { isWrittenOut } from "./assembling-macros.js";
import { findSharedCarries, type SharedCarry } from "./carry.js";
import { type ProjectSwitch, switchFinder } from "./project-switch.js";
import { findPtx, type PtxSource, translateAsm } from "./ptx-source.js";

export interface PtxStatement extends PtxSource {
  carry?: SharedCarry;
  /** A switch that would avoid the statement, but that a person has to set. */
  avoidedBy?: ProjectSwitch;
}

export interface PtxAnalysis {
  /** Every asm statement, whether it holds PTX or not. */
  all: AsmSource[];
  /** Those that an AMD build still compiles once the switches are selected. */
  statements: PtxStatement[];
  selected: ProjectSwitch[];
}

const analyses = new WeakMap<AnalysedFile, { warp: RuleOptions["warp"]; analysis: PtxAnalysis }>();

export function analysePtx(file: AnalysedFile, { warp }: RuleOptions): PtxAnalysis {
  const known = analyses.get(file);
  if (known?.warp === warp) return known.analysis;
  const analysis = analyse(file, warp === "native");
  analyses.set(file, { warp, analysis });
  return analysis;
}

function analyse(file: AnalysedFile, nativeWarp: boolean): PtxAnalysis {
  const all = findAsmStatements(file);
  const found = findPtx(file, all).filter((asm) => !isWrittenOut(file, asm));
  if (found.length === 0) return { all, statements: [], selected: [] };
  const plain = new Map(found.map((asm) => [asm, translateAsm(file, asm, { nativeWarp })]));
  const refused = found.filter((asm) => !plain.get(asm)?.translation.ok);
  const selected: ProjectSwitch[] = [];
  const dropped = new Set<Branch>();
  const isDropped = (token: number): boolean => {
    let branch = file.tokens.branchOf(token);
    while (branch && !dropped.has(branch)) branch = branch.chain.parent;
    return !!branch;
  };
  const switchAround = switchFinder(file, refused);
  const avoidable = new Map<number, ProjectSwitch>();
  for (const asm of refused) {
    const around = isDropped(asm.first) ? undefined : switchAround(asm);
    if (!around) continue;
    const sharesChain = (): boolean => around.chains.some(({ branches }) => branches.some((one) => dropped.has(one)));
    if (around.isSelectable && !sharesChain()) {
      selected.push(around);
      for (const branch of around.dropped) dropped.add(branch);
    } else avoidable.set(asm.first, around);
  }
  const compiled = found.filter(({ first }) => !isDropped(first));
  const carries = findSharedCarries(file, compiled);
  const statements = compiled.map((asm) => {
    const carry = carries.get(asm);
    const { translation, expressions } = carry
      ? translateAsm(file, asm, { nativeWarp, carry: carry.expression })
      : (plain.get(asm) as PtxSource);
    return { asm, translation, expressions, carry, avoidedBy: avoidable.get(asm.first) };
  });
  return { all, statements, selected };
}
