// A project's own macro that chooses between PTX which cannot be translated and portable code.

import { isStub, obstaclesIn, stopsTheBuild } from "../../facts/obstacles.js";
import { versionMacrosIn } from "../../facts/version-choice.js";
import { type ParsedChain, parseChain, possibleBranches } from "../../facts/worlds.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { evaluate, leavesOf, type MacroValues, macrosIn } from "../../parse/condition.js";
import type { Branch } from "../../scan/directives.js";
import type { Tokens } from "../../scan/tokens.js";
import type { Edit } from "../../text/edits.js";
import { lastAtOrBefore } from "../../text/lines.js";
import { picked } from "../../text/lists.js";
import { settledOnAmd } from "../syntax/settled-test.js";
import type { AsmSource } from "./asm-statement.js";

export interface ProjectSwitch {
  name: string;
  /** Whether the portable code is the one with the macro defined. */
  defined: boolean;
  /** The chains that test it. */
  chains: ParsedChain[];
  /** The branches that are compiled no more. */
  dropped: Branch[];
  /** Whether rewriting this file's conditions is enough to select working code. */
  isSelectable: boolean;
}

/** A switch that names a way of computing. Another, such as USE_GPU or USE_FP16, is the user's to change. */
const NAMES_A_TECHNIQUE =
  /PTX|ASM|ASSEMBL|ASYNC|MMA(?:_|$)|TMA(?:_|$)|LDMATRIX|TENSOR_?CORE|BARRIER|PORTABLE|FALLBACK/i;

function worldOf({ name, defined }: Pick<ProjectSwitch, "name" | "defined">): MacroValues {
  return (macro) => (macro !== name ? undefined : defined ? 1 : null);
}

/** Gives a finder of the innermost switch around a statement that has portable code on its other side. */
export function switchFinder(file: AnalysedFile, refused: AsmSource[]): (asm: AsmSource) => ProjectSwitch | undefined {
  const weighed = new Map<string, ProjectSwitch | undefined>();
  return (asm) =>
    switchAround(file.tokens, asm, (name, defined) => {
      const key = `${name} ${defined}`;
      if (!weighed.has(key)) weighed.set(key, weigh(file, name, defined, refused));
      return weighed.get(key);
    });
}

function switchAround(
  tokens: Tokens,
  asm: AsmSource,
  weighOnce: (name: string, defined: boolean) => ProjectSwitch | undefined,
): ProjectSwitch | undefined {
  for (let branch = tokens.branchOf(asm.first); branch; branch = branch.chain.parent) {
    const own = parseChain(tokens, branch.chain);
    const names = macrosIn(own.conditions).filter(
      (name) => !name.startsWith("__") && !versionMacrosIn(own).includes(name),
    );
    for (const name of names) {
      for (const defined of [false, true]) {
        if (possibleBranches(own, worldOf({ name, defined })).includes(branch)) continue;
        const found = weighOnce(name, defined);
        if (found) return found;
      }
    }
  }
  return undefined;
}

function weigh(file: AnalysedFile, name: string, defined: boolean, refused: AsmSource[]): ProjectSwitch | undefined {
  const { tokens, branches } = file;
  const world = worldOf({ name, defined });
  // `#ifndef NAME / #define NAME` is an include guard or a default, and no choice.
  const setsIt = ({ branches: all }: ParsedChain): boolean =>
    all.some((branch) =>
      tokens.directivesWithin(branch).some((one) => one.macro?.name === name && one.branch === branch),
    );
  const chains = [...new Set(picked(tokens.find(name), (token) => tokens.directiveOf(token)?.opens?.chain))]
    .sort((a, b) => (a.branches[0]?.first ?? 0) - (b.branches[0]?.first ?? 0))
    .filter((chain) => branches.isLive(chain.branches[0]?.opener.first ?? 0))
    .map((chain) => parseChain(tokens, chain))
    .filter((chain) => macrosIn(chain.conditions).includes(name) && !setsIt(chain));
  const starts = refused.map(({ first }) => first);
  const refusedIn = ({ first, last }: Branch): AsmSource[] =>
    refused.slice(lastAtOrBefore(starts, first - 1) + 1, lastAtOrBefore(starts, last) + 1);
  const works = (branch: Branch): boolean =>
    refusedIn(branch).length === 0 && !isStub(tokens, branch) && !stopsTheBuild(tokens, branch);
  const outcomes = chains.map((chain) => {
    const taken = possibleBranches(chain, world);
    const dropped = chain.branches.filter((branch) => !taken.includes(branch));
    return { chain, taken, dropped, ptx: dropped.flatMap(refusedIn), replaced: taken.length > 0 && taken.every(works) };
  });
  if (!outcomes.some(({ ptx, replaced }) => replaced && ptx.length > 0)) return undefined;
  const isSelectable =
    NAMES_A_TECHNIQUE.test(name) &&
    outcomes.every(({ chain, taken, ptx, replaced }) => {
      const isDecided = chain.conditions.every(
        (test) =>
          !leavesOf(test).some((leaf) => "name" in leaf && leaf.name === name) ||
          (test && evaluate(test, world) !== undefined),
      );
      // A wait or a commit needs nothing in its place once the copies beside it are plain ones.
      const losesWork = !replaced && ptx.some(({ operands }) => operands.some(({ constraint }) => constraint !== "n"));
      const isEditedElsewhere = versionMacrosIn(chain).length > 0;
      return isDecided && !losesWork && !isEditedElsewhere && !taken.some((branch) => stopsTheBuild(tokens, branch));
    });
  return { name, defined, chains, dropped: outcomes.flatMap(({ dropped }) => dropped), isSelectable };
}

/** Makes every test of the switch come out on AMD as it does for the portable code. */
export function selectionEdits(tokens: Tokens, chosen: ProjectSwitch): Edit[] {
  return chosen.chains.flatMap(({ branches, conditions }) =>
    branches.flatMap(({ opener }, index) => {
      const test = conditions[index];
      if (!test || !tokens.words(test).includes(chosen.name)) return [];
      return settledOnAmd(tokens, opener, test, !!evaluate(test, worldOf(chosen)));
    }),
  );
}

/** The tokens of the dropped branches that later rules would report. */
export function droppedObstacles({ tokens, names }: AnalysedFile, { dropped }: ProjectSwitch): number[] {
  return dropped.flatMap((branch) => obstaclesIn(tokens, branch, names)).map(({ token }) => token);
}
