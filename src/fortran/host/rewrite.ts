// What becomes of one statement of host code, under one choice of the `#if` tests that matter to it.

import type { TokenRange } from "../../scan/directives.js";
import type { Span } from "../../text/edits.js";
import { applyChanges, replace } from "../../text/edits.js";
import type { FortranPort } from "../file-port.js";
import type { Designated, FortranPlace, Lookup } from "../model/lookup.js";
import { isOnDevice } from "../model/lookup.js";
import type { FortranName, Memory } from "../model/scope.js";
import type { Guard, Test } from "../syntax/conditions.js";
import { negated } from "../syntax/conditions.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import { becomesPointer } from "./storage.js";

export interface TokenEdit extends Span {
  text: string;
}

const MOST_VARIANTS = 16;

export class Rewrite {
  /** Offsets are those of the statement's text. */
  readonly edits: TokenEdit[] = [];
  readonly before: string[] = [];
  readonly after: string[] = [];
  /** The statements that stand in its place. Behind `if (…)` they replace only the action. */
  instead?: string[];
  readonly statement: FortranStatement;
  readonly lookup: Lookup;

  constructor(
    readonly port: FortranPort,
    readonly place: FortranPlace,
    readonly holds: (guard: Guard) => boolean,
  ) {
    this.statement = place.statement;
    this.lookup = port.lookup;
  }

  get isChanged(): boolean {
    return !!this.instead || this.edits.length + this.before.length + this.after.length > 0;
  }

  memoryOf(name: FortranName | undefined): Memory | undefined {
    return name?.memories.find(({ guard }) => this.holds(guard))?.memory;
  }

  /** Whether the host cannot read it. */
  isOnDevice(designated: Designated | undefined): boolean {
    return isOnDevice(designated) && !!this.memoryOf(designated?.holder);
  }

  /** Whether its declaration has become a pointer. */
  isMadePointer(name: FortranName | undefined): boolean {
    return !!name && becomesPointer(name) && !!this.memoryOf(name);
  }

  replace({ first, last }: TokenRange, text: string): void {
    const { tokens } = this.statement;
    this.edits.push({ start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0, text });
  }

  append(token: number, text: string): void {
    const end = this.statement.tokens[token]?.end ?? 0;
    this.edits.push({ start: end, end, text });
  }

  wrap({ first, last }: TokenRange, before: string, after: string): void {
    this.replace({ first, last: first }, before + this.statement.source(first, first));
    this.append(last, after);
  }

  /** These tokens with the edits so far. */
  text({ first, last }: TokenRange): string {
    const { tokens, text } = this.statement;
    const [from, to] = [tokens[first]?.start ?? 0, tokens[last]?.end ?? 0];
    const inside = this.edits.filter(({ start, end }) => end > from && start >= from && end <= to);
    return withEdits(text.slice(from, to), inside, (offset) => offset - from);
  }
}

export function withEdits(text: string, edits: TokenEdit[], offsetOf: (offset: number) => number): string {
  const changes = edits.map(({ start, end, text: piece }) => {
    const last = offsetOf(end - 1) + 1;
    return { edits: [replace({ start: start === end ? last : offsetOf(start), end: last }, piece)] };
  });
  return applyChanges(text, changes).text;
}

export interface Variant {
  guard: Guard;
  rewrite: Rewrite;
}

/** Rewrites the statement once for each answer to the tests that the rewriting asks about. */
export function variantsOf(
  port: FortranPort,
  place: FortranPlace,
  known: Guard,
  write: (rewrite: Rewrite) => void,
): Variant[] {
  const variants: Variant[] = [];
  const choices: Test[][] = [[]];
  for (let guard = choices.pop(); guard; guard = choices.pop()) {
    const assumed = guard;
    const passes = (test: Test): boolean => {
      if (known.includes(test) || assumed.includes(test)) return true;
      if (known.includes(negated(test)) || assumed.includes(negated(test))) return false;
      choices.push([...assumed, negated(test)]);
      assumed.push(test);
      return true;
    };
    const rewrite = new Rewrite(port, place, (tests) => tests.every(passes));
    write(rewrite);
    if (variants.push({ guard, rewrite }) > MOST_VARIANTS)
      throw new Untranslatable("too many #if tests decide which of these variables are on the GPU");
  }
  return variants;
}
