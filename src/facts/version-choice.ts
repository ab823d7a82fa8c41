// Tests of __CUDA_ARCH__ and of toolkit versions: which value to judge them by, so that they select code that works.
import { VERSION_MACROS } from "../mappings/macros.js";
import { leavesOf, macrosIn } from "../parse/condition.js";
import type { Source } from "../parse/source.js";
import type { Branch } from "../scan/directives.js";
import { isStub, stopsTheBuild } from "./obstacles.js";
import { type Assumption, type ParsedChain, possibleBranches, underNvcc } from "./worlds.js";

export interface Obstacle {
  token: number;
  isPtx: boolean;
}

export interface VersionChoice {
  chain: ParsedChain;
  assumption: Assumption;
  /** Why the newest branch is passed over. Absent where the chain only follows another with the same test. */
  obstacle?: Obstacle;
  /** What is selected instead does not do the passed-over branch's work. */
  losesCode?: boolean;
}

export function versionMacrosIn(chain: ParsedChain): string[] {
  return [...new Set(macrosIn(chain.conditions).filter((name) => VERSION_MACROS.has(name)))];
}

function numbersIn(chain: ParsedChain): number[] {
  return chain.conditions.flatMap(leavesOf).flatMap((leaf) => (leaf.kind === "number" ? [leaf.value] : []));
}

/** Older values worth trying, newest first. */
function olderAssumptions(source: Source, chain: ParsedChain): Map<string, number | null>[] {
  const numbers = [...new Set(numbersIn(chain).flatMap((n) => [n, n - 1]))].sort((a, b) => b - a);
  return versionMacrosIn(chain).flatMap((name) => {
    const { assume, deviceOnly } = VERSION_MACROS.get(name) ?? { assume: 0 };
    const values: (number | null)[] = numbers.filter((n) => n > assume / 100 && n < assume);
    // Inside one function, the host's branch can serve the device too.
    if (deviceOnly && source.outline.functionAt(chain.branches[0]?.opener.first ?? 0)) values.push(null);
    return values.map((value) => new Map([[name, value]]));
  });
}

/** `#if NEW … return x; #endif` has its alternative behind the `#endif`. */
function returnsEarly({ tokens, outline }: Source, branch: Branch): boolean {
  const after = tokens.next(branch.last);
  return tokens.word(outline.statementStart(branch.last)) === "return" && tokens.word(after) !== "}";
}

export function chooseVersion(
  source: Source,
  chain: ParsedChain,
  obstaclesIn: (branch: Branch) => Obstacle[],
): VersionChoice {
  const { tokens } = source;
  const newest = possibleBranches(chain, underNvcc("device"));
  const [obstacle] = newest.flatMap(obstaclesIn);
  if (obstacle) {
    for (const assumption of olderAssumptions(source, chain)) {
      const taken = possibleBranches(chain, underNvcc("device", assumption));
      if (taken.some((branch) => obstaclesIn(branch).length > 0 || stopsTheBuild(tokens, branch))) continue;
      const replaced = taken.some((branch) => !isStub(tokens, branch)) || newest.every((b) => returnsEarly(source, b));
      const [[name, value] = ["", 0]] = assumption;
      // An empty kernel would build and compute nothing. A feature that old toolkits lack is optional by design.
      if (!replaced && (VERSION_MACROS.get(name)?.deviceOnly || obstacle.isPtx)) continue;
      if (value === null && !taken.every((branch) => servesTheDevice(source, branch))) continue;
      return { chain, assumption, obstacle, losesCode: !replaced };
    }
  }
  return { chain, assumption: new Map() };
}

/** Host code that calls nothing, or only the compiler's builtins, also compiles for the device. */
function servesTheDevice({ tokens }: Source, branch: Branch): boolean {
  const words = tokens.words(branch);
  const isHarmless = /^(?:if|for|while|switch|return|sizeof|__builtin_\w+|\W+|\w*int\w*|unsigned|long|float|double)$/;
  return words.every((word, at) => !/^(?:__)?asm/.test(word) && (words[at + 1] !== "(" || isHarmless.test(word)));
}

/** Branches behind the same test depend on one another, so a test that was judged false once is false everywhere. */
export function alignChoices(source: Source, choices: VersionChoice[]): void {
  const tests = new Set<string>();
  const lowered = choices.filter(({ obstacle, chain, assumption }) => {
    const test = obstacle && `${[...assumption]} ${numbersIn(chain)}`;
    return test && !tests.has(test) && tests.add(test);
  });
  for (const choice of choices) {
    if (choice.obstacle) continue;
    const macros = versionMacrosIn(choice.chain);
    const numbers = numbersIn(choice.chain);
    const leader = lowered.find(({ chain, assumption }) => {
      const [[name, value] = ["", null]] = assumption;
      return macros.includes(name) && value !== null && numbersIn(chain).some((n) => n >= value && numbers.includes(n));
    });
    if (!leader) continue;
    const taken = possibleBranches(choice.chain, underNvcc("device", leader.assumption));
    if (taken.some((branch) => stopsTheBuild(source.tokens, branch))) continue;
    const newest = possibleBranches(choice.chain, underNvcc("device"));
    const dropsWork = newest.some(
      (branch) => !taken.includes(branch) && source.outline.functionAt(branch.opener.first),
    );
    if (dropsWork && taken.every((branch) => isStub(source.tokens, branch))) continue;
    choice.assumption = leader.assumption;
  }
}
