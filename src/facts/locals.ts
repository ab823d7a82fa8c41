import type { Visibility } from "../parse/declarators.js";
import { lastAtOrBefore } from "../text/lines.js";
import { addTo } from "../text/lists.js";

/** Further back, a local of the same name belongs to another function. */
const MOST_SHADOWED = 64;
const NO_LOCALS: never[] = [];

/** A file's local names, at a cost that does not grow with how often a generated file declares one. */
export class Locals<T extends { name: string; visibility: Visibility }> {
  private readonly byName = new Map<string, T[]>();
  private readonly starts = new Map<string, number[]>();

  /** Those of one name come in the order of the text. Any that are not local are left out. */
  constructor(declared: readonly T[]) {
    for (const one of declared) {
      if (one.visibility.in !== "local") continue;
      addTo(this.byName, one.name, one);
      addTo(this.starts, one.name, one.visibility.first);
    }
  }

  /** Those that may be visible at a token, the nearest last. */
  before(name: string, token: number): readonly T[] {
    const starts = this.starts.get(name);
    if (!starts) return NO_LOCALS;
    const end = lastAtOrBefore(starts, token) + 1;
    return this.byName.get(name)?.slice(Math.max(0, end - MOST_SHADOWED), end) ?? NO_LOCALS;
  }
}
