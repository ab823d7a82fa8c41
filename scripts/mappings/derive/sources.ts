// The CUDA names that belong in one table, gathered from every release.
import type { NameKind } from "../../../src/mappings/types.js";
import { type Declaration, type Declarations, resolveAlias } from "../read/model.js";
import { type CudaRelease, readCuda } from "../read/vendors.js";
import { applyRules, type Recipe, whole } from "./recipe.js";
import type { Rocm } from "./rocm.js";

export interface Source {
  name: string;
  kind: NameKind;
  removed?: string;
  /** What the name stands for in each release that has it, oldest first. */
  forms: { declaration: Declaration; release: Declarations }[];
}

function belongs({ take, skip, files = ".*" }: NonNullable<Recipe["cuda"]>, { name, file }: Declaration): boolean {
  return whole(take).test(name) && !(skip && whole(skip).test(name)) && whole(`.*/(?:${files})`).test(file);
}

function fromHeaders(cuda: NonNullable<Recipe["cuda"]>, releases: CudaRelease[]): Map<string, Source> {
  const sources = new Map<string, Source>();
  for (const toolkit of releases) {
    const major = Number.parseInt(toolkit.version, 10);
    if (major < (cuda.from ?? 0)) continue;
    const release = readCuda(toolkit, cuda.headers, cuda.deviceCode ?? false);
    if (release.size === 0) continue;
    for (const source of sources.values()) {
      if (release.has(source.name) || cuda.separate) delete source.removed;
      // CUDA removes names only in major releases.
      else source.removed ??= `${major}.0`;
    }
    for (const written of release.values()) {
      if (!belongs(cuda, written)) continue;
      const declaration = resolveAlias(release, written.name) as Declaration;
      const source = sources.get(written.name) ?? { name: written.name, kind: declaration.kind, forms: [] };
      source.forms.push({ declaration, release });
      sources.set(written.name, source);
    }
  }
  return sources;
}

export function gatherSources(recipe: Recipe, releases: CudaRelease[], rocm: Rocm): Source[] {
  const sources = recipe.cuda ? fromHeaders(recipe.cuda, releases) : new Map<string, Source>();
  const add = (name: string, kind: NameKind, removed?: string): void => {
    if (!sources.has(name)) sources.set(name, { name, kind, removed, forms: [] });
  };
  for (const { kind, removed, names } of recipe.extra ?? []) for (const name of names) add(name, kind, removed);
  for (const target of recipe.reverse ? rocm.names() : []) {
    for (const name of applyRules(recipe.reverse ?? [], target)) add(name, rocm.kindOf(target));
  }
  return [...sources.values()];
}
