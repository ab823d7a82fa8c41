// Follows values through a build's variables to everything that is done with them in the end.
import { addTo } from "../text/lists.js";

/** What a build does with a piece of text. They are bits, since one variable has many uses. */
export const Use = {
  /** It is a compiler or linker, or one of its inputs. */
  compiler: 1,
  /** It is a folder in which programs, headers or libraries are looked for. */
  search: 2,
  /** A condition depends on it. */
  test: 4,
  message: 8,
  /** It is handed to another program, which is trusted with flags but not with paths. */
  otherProgram: 16,
  /** Anything may be done with it, such as removing the file that it names. */
  unknown: 32,
} as const;

export const BUILDS = Use.compiler | Use.search;

export class Reach {
  private readonly uses = new Map<string, number>();
  /** By variable: those whose values go into it. */
  private readonly sources = new Map<string, string[]>();

  /** Notes one use of a variable, and the variable that takes its value there, if any. */
  add(name: string, uses: number, into?: string): void {
    if (into !== undefined) addTo(this.sources, into, name);
    const pending: [string, number][] = [[name, uses | this.of(into)]];
    for (const [one, added] of pending) {
      const all = this.of(one) | added;
      if (all === this.of(one)) continue;
      this.uses.set(one, all);
      for (const source of this.sources.get(one) ?? []) pending.push([source, all]);
    }
  }

  of(name: string | undefined): number {
    return name === undefined ? 0 : (this.uses.get(name) ?? 0);
  }
}
