// Which code an AMD build compiles, once its conditions are translated.

import type { Names } from "../mappings/tables.js";
import { macrosIn } from "../parse/condition.js";
import type { Source } from "../parse/source.js";
import type { Branch, Chain, TokenRange } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import { type Instructions, instructionsIn } from "../text/comments.js";
import { picked } from "../text/lists.js";
import { chainParser } from "./absent-headers.js";
import type { HipLayer } from "./hip-layer.js";
import { hipLayerIn } from "./hip-layer.js";
import { obstaclesIn } from "./obstacles.js";
import { alignChoices, chooseVersion, type VersionChoice, versionMacrosIn } from "./version-choice.js";
import {
  differsByCompiler,
  isHipMacro,
  type ParsedChain,
  possibleBranches,
  underAnyCompiler,
  underHipcc,
  underNvcc,
  withProjectSwitchesOff,
} from "./worlds.js";

/** In a nested branch, the higher value holds. */
export enum Reach {
  Live,
  /** Compiled only by a plain host compiler, as under `#ifndef __CUDACC__`. */
  HostCompiler,
  /** Never compiled for AMD. Its names are translated; nothing in it is reported. */
  Off,
  /** Written for HIP by the project, kept by a comment, or an inlined support header. Left alone. */
  ForHip,
  /** The CUDA twin of a HIP branch, or a HIP branch behind a switch of the project's. Left alone. */
  Foreign,
}

const SUPPORT_GUARD = /^HIPIFY_\w+_H$/;
const MAY_BE_PORTABLE = /^(?:__(?:HIP|HCC|AMD)|HIPIFY_)/gm;

export class Branches {
  readonly choices: VersionChoice[] = [];
  /** Chains whose conditions already allow for HIP. */
  readonly portable = new Set<Chain>();
  /** By chain: those in which a switch of the project's chooses its own HIP code. */
  readonly layers = new Map<Chain["branches"], HipLayer>();
  readonly instructions: Instructions;
  /** Whether `isLeftAlone` holds of any token. */
  leavesSomeAlone = false;
  private readonly tokenCount: number;
  /** Absent while everything is live. */
  private reaches: Uint8Array | undefined = undefined;

  constructor(source: Source, names: Names) {
    const { tokens } = source;
    this.tokenCount = tokens.count;
    this.instructions = instructionsIn(
      source.text,
      (offset) => offset < tokens.end(tokens.at(offset)) && tokens.at(offset) >= 0,
    );
    if (tokens.chains.length === 0 && this.instructions.kept.length === 0) return;
    this.markKept(tokens);
    findPortableChains(tokens, this.portable);
    const parse = chainParser(tokens);
    const obstacles = (branch: Branch): ReturnType<typeof obstaclesIn> =>
      obstaclesIn(tokens, branch, names).filter(({ token }) => this.reachOf(token) < Reach.Off);
    // Inner chains first: what they turn off is no obstacle to the outer ones.
    for (const original of tokens.chains.toReversed()) {
      const chain = parse(original);
      const layer = hipLayerIn(tokens, chain);
      if (layer && !this.portable.has(original)) this.layers.set(original.branches, layer);
      if (this.portable.has(original)) this.markPortable(tokens, chain);
      else if (layer) this.mark({ chain, assumption: new Map() });
      else if (versionMacrosIn(chain).length === 0) this.mark({ chain, assumption: new Map() });
      else {
        const choice = chooseVersion(source, chain, obstacles);
        this.choices.push(choice);
        this.mark(choice);
      }
    }
    if (!this.choices.some((choice) => choice.obstacle)) return;
    this.reaches = undefined;
    this.markKept(tokens);
    alignChoices(source, this.choices);
    const chosen = new Map(this.choices.map((choice) => [choice.chain.branches, choice]));
    for (const original of tokens.chains) {
      const chain = parse(original);
      if (this.portable.has(original)) this.markPortable(tokens, chain);
      else this.mark(chosen.get(original.branches) ?? { chain, assumption: new Map() });
    }
  }

  reachOf(token: number): Reach {
    return this.reaches && token >= 0 && token < this.tokenCount ? (this.reaches[token] as Reach) : Reach.Live;
  }

  /** Whether some AMD build compiles this token. */
  isLive(token: number): boolean {
    return this.reachOf(token) < Reach.Off;
  }

  isLeftAlone(token: number): boolean {
    return this.reachOf(token) >= Reach.ForHip;
  }

  private markKept(tokens: Tokens): void {
    for (const { start, end } of this.instructions.kept) {
      this.raise({ first: tokens.at(start - 1) + 1, last: tokens.at(end - 1) }, Reach.ForHip);
    }
  }

  private mark({ chain, assumption }: VersionChoice): void {
    const layer = this.layers.get(chain.branches);
    if (layer) {
      for (const branch of chain.branches) this.raise(branch, branch === layer.branch ? Reach.ForHip : Reach.Foreign);
      return;
    }
    const atAll = possibleBranches(chain, () => undefined);
    if (!macrosIn(chain.conditions).some(differsByCompiler)) {
      for (const branch of chain.branches) if (!atAll.includes(branch)) this.raise(branch, Reach.Off);
      return;
    }
    const byNvcc = possibleBranches(chain, underNvcc("device", assumption), underNvcc("host", assumption));
    const byAny = possibleBranches(chain, underAnyCompiler("device", assumption), underAnyCompiler("host", assumption));
    const unswitched = possibleBranches(chain, withProjectSwitchesOff);
    for (const branch of chain.branches) {
      if (atAll.includes(branch) && !unswitched.includes(branch)) this.raise(branch, Reach.Foreign);
      else if (!byNvcc.includes(branch)) this.raise(branch, byAny.includes(branch) ? Reach.HostCompiler : Reach.Off);
    }
  }

  private markPortable(tokens: Tokens, chain: ParsedChain): void {
    const onAmd = possibleBranches(chain, underHipcc("device"), underHipcc("host"));
    const onNvidia = possibleBranches(chain, underNvcc("device"), underNvcc("host"));
    const onHost = possibleBranches(chain, underAnyCompiler("host"));
    for (const branch of chain.branches) {
      if (SUPPORT_GUARD.test(tokens.word(branch.opener.last))) this.raise(branch, Reach.ForHip);
      else if (onAmd.includes(branch)) this.raise(branch, onNvidia.includes(branch) ? Reach.Live : Reach.ForHip);
      else
        this.raise(branch, onHost.includes(branch) && !onNvidia.includes(branch) ? Reach.HostCompiler : Reach.Foreign);
    }
  }

  private raise({ first, last }: TokenRange, reach: Reach): void {
    if (reach === Reach.Live) return;
    this.reaches ??= new Uint8Array(this.tokenCount);
    this.leavesSomeAlone ||= reach >= Reach.ForHip;
    for (let token = first; token <= last; token++) this.reaches[token] = Math.max(this.reachOf(token), reach);
  }
}

function findPortableChains(tokens: Tokens, portable: Set<Chain>): void {
  const mentions = (chain: Chain, test: (word: string) => boolean): boolean =>
    chain.branches.some(({ opener }) => tokens.words(opener).some(test));
  if (tokens.chains.length === 0 || tokens.namesMatching(MAY_BE_PORTABLE).length === 0) return;
  const endingAt = new Map<number, Chain>();
  for (const chain of tokens.chains) {
    if (mentions(chain, (word) => isHipMacro(word) || SUPPORT_GUARD.test(word))) portable.add(chain);
    // `#ifdef __CUDACC__ … #endif` next to `#ifdef __HIPCC__ … #endif` is one choice written as two.
    const before = endingAt.get((chain.branches[0]?.opener.first ?? 0) - 1);
    if (before && [before, chain].every(({ branches }) => branches.length === 1) && mayBeTwins(tokens, before, chain)) {
      const testsCuda = (one: Chain): boolean => mentions(one, (word) => /^__(?:CUDACC|NVCC)__$/.test(word));
      const testsHip = (one: Chain): boolean =>
        mentions(one, (word) => /^__(?:HIPCC|HIP)__$/.test(word)) && !testsCuda(one);
      if (testsHip(before) && testsCuda(chain)) portable.add(chain);
      if (testsHip(chain) && testsCuda(before)) portable.add(before);
    }
    if (chain.closer) endingAt.set(chain.closer.last, chain);
  }
}

/** Branches that define only different macros do not stand in for each other. */
function mayBeTwins(tokens: Tokens, a: Chain, b: Chain): boolean {
  const definedIn = (chain: Chain): string[] =>
    picked(tokens.directivesWithin(chain.branches[0] as Branch), ({ macro }) => macro?.name);
  const [first, second] = [definedIn(a), definedIn(b)];
  return first.length === 0 || second.length === 0 || first.some((name) => second.includes(name));
}
