import type { NameMapping, NameTable } from "../../../src/mappings/types.js";
import type { Declarations } from "../read/model.js";
import type { CudaRelease } from "../read/vendors.js";
import { compareCalls } from "./calls.js";
import { documentedCategory } from "./categories.js";
import { Matcher } from "./match.js";
import { matching, type Recipe } from "./recipe.js";
import { compareFields, findMergedValues } from "./records.js";
import type { Rocm } from "./rocm.js";
import { gatherSources, type Source } from "./sources.js";

/** Derives the tables one after another. A name goes to the first table that takes it. */
export class TableDeriver {
  private readonly hip: Matcher;
  private readonly roc: Matcher;
  private readonly taken: Set<string>;

  constructor(
    private readonly cuda: CudaRelease[],
    private readonly rocm: Rocm,
    cLibrary: Declarations,
  ) {
    this.hip = new Matcher(rocm);
    this.roc = new Matcher(rocm, this.hip);
    this.taken = new Set(cLibrary.keys());
  }

  derive(recipe: Recipe): NameTable {
    const sources = gatherSources(recipe, this.cuda, this.rocm).filter(({ name }) => !this.taken.has(name));
    for (const { name } of sources) this.taken.add(name);
    this.match(recipe, sources);
    const merged = findMergedValues(sources, this.rocm, this.hip.translate);
    const entries = sources.map((source): [string, NameMapping] => {
      const entry = { ...this.describe(recipe, source), sameValueAs: merged.get(source.name) };
      return [source.name, withDetails(recipe, source.name, entry)];
    });
    const { library, api, advice, patterns } = recipe;
    return { library, api, advice, names: Object.fromEntries(entries), patterns };
  }

  private match(recipe: Recipe, sources: Source[]): void {
    const { rules = [], renames = {}, rocRules, rocRenames = {}, listed } = recipe;
    const exact = recipe.cuda?.deviceCode ?? false;
    this.hip.match(sources, {
      rules,
      renames,
      exact,
      listed,
      accepts: recipe.sameCallOnly ? "adapted call" : "any call",
    });
    if (rocRules) this.roc.match(sources, { rules: rocRules, renames: rocRenames, exact, accepts: "same call" });
  }

  private describe(recipe: Recipe, source: Source): NameMapping {
    const { name, kind, removed } = source;
    const hip = this.hip.targets.get(name);
    const found = this.roc.targets.get(name);
    // `since` speaks of the HIP target alone, so a roc form must be as old as that.
    const roc = found && this.rocm.since(found) && !(hip && this.rocm.since(hip)) ? undefined : found;
    const entry: NameMapping = { kind, category: documentedCategory(source), hip, roc, removed };
    if (!hip) return entry;
    if (recipe.listed) return { ...entry, since: recipe.listed.since, unchecked: recipe.listed.unchecked };
    entry.since = this.rocm.since(hip);
    if (recipe.cuda?.deviceCode) return entry;
    if (kind === "type") return { ...entry, ...compareFields(source, hip, this.rocm) };
    const { calls } = compareCalls(source, hip, this.rocm, this.hip.translate);
    if (calls.length === 0) return entry;
    // The changes to a call apply with `--roc` too, where they would be wrong.
    return { ...entry, calls, roc: undefined };
  }
}

function withDetails(recipe: Recipe, name: string, derived: NameMapping): NameMapping {
  const entry: NameMapping = Object.assign(derived, ...matching(recipe.details, name));
  if (entry.calls?.length === 0) delete entry.calls;
  if (entry.hip === undefined) entry.advice ??= matching(recipe.alternatives, name)[0];
  return entry;
}
