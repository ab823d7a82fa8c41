import type { NameKind } from "../../../src/mappings/types.js";
import { type Declarations, resolveAlias } from "../read/model.js";

export interface RocmRelease {
  version: string;
  folder: string;
  declarations: Declarations;
}

export const loosely = (name: string): string => name.replaceAll("_", "").toLowerCase();

/** The names of several ROCm releases. The first release is the oldest that the output must build on. */
export class Rocm {
  private readonly spellings = new Map<string, Set<string>>();

  constructor(readonly releases: RocmRelease[]) {
    for (const name of this.names()) {
      this.spellings.set(loosely(name), (this.spellings.get(loosely(name)) ?? new Set<string>()).add(name));
    }
  }

  names(): Set<string> {
    return new Set(this.releases.flatMap(({ declarations }) => [...declarations.keys()]));
  }

  having(name: string): RocmRelease[] {
    return this.releases.filter(({ declarations }) => declarations.has(name));
  }

  /** The declarations of the oldest release that has the name. */
  homeOf(name: string): Declarations {
    return this.having(name)[0]?.declarations ?? new Map();
  }

  kindOf(name: string): NameKind {
    return resolveAlias(this.homeOf(name), name)?.kind ?? "macro";
  }

  /** The names that differ from the candidate only in letter case and underscores, the exact one first, tags last. */
  spelledLike(candidate: string): string[] {
    const found = [...(this.spellings.get(loosely(candidate)) ?? [])];
    const rank = (name: string): number => (name === candidate ? 0 : 1 + Number(/^_|_$/.test(name)));
    return found.sort((a, b) => rank(a) - rank(b));
  }

  since(name: string): string | undefined {
    const [first] = this.having(name);
    return first === this.releases[0] ? undefined : first?.version;
  }
}
