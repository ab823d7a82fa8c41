import type { NameMapping, NameTable } from "../../../src/mappings/types.js";
import type { Declarations } from "../read/model.js";
import type { CudaRelease } from "../read/vendors.js";
import { compareCalls } from "./calls.js";
import { documentedCategory } from "./categories.js";
import { Matcher } from "./match.js";
import { matching, type Recipe, whole } from "./recipe.js";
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
    const roc = this.rocForm(recipe, source);
    const entry: NameMapping = { kind, category: documentedCategory(source), hip, roc, removed };
    if (!hip) return entry;
    if (recipe.listed) return { ...entry, since: recipe.listed.since, unchecked: recipe.listed.unchecked };
    entry.since = this.rocm.since(hip);
    if (recipe.cuda?.deviceCode) return entry;
    if (kind === "type") return { ...entry, ...compareFields(source, hip, this.rocm) };
    const { calls } = compareCalls(source, hip, this.rocm, this.hip.translate);
    return { ...entry, calls };
  }

  private rocForm(recipe: Recipe, { name, forms }: Source): NameMapping["roc"] {
    const found = this.roc.targets.get(name);
    // `since` speaks of the HIP target alone, so a roc form must be in every release.
    if (found && this.rocm.having(found).length === this.rocm.releases.length) return found;
    const hip = this.hip.targets.get(name);
    if (!hip || this.rocm.having(hip).length === 0) return undefined;
    // `--roc` replaces the library's header, and turns the types that other libraries borrow into roc* ones.
    if (recipe.rocRules) return recipe.rocKeeps && whole(recipe.rocKeeps).test(name) ? undefined : null;
    const parameters = forms.flatMap(({ declaration }) => declaration.signatures.flatMap((each) => each.parameters));
    return parameters.some(({ type }) => this.roc.targets.has(type.base)) ? null : undefined;
  }
}

function withDetails(recipe: Recipe, name: string, derived: NameMapping): NameMapping {
  const entry: NameMapping = Object.assign(derived, ...matching(recipe.details, name));
  if (entry.calls?.length === 0) delete entry.calls;
  if (entry.hip === undefined) entry.advice ??= matching(recipe.alternatives, name)[0];
  return entry;
}
