// Derives mappings/headers.json: the recipe's own entries, plus the header libraries by listing.
import { existsSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import type { HeaderMapping } from "../../../src/mappings/types.js";
import type { CudaRelease } from "../read/vendors.js";
import { applyRules, type NamingRule, readRecipeFile } from "./recipe.js";
import type { Rocm, RocmRelease } from "./rocm.js";

export interface HeaderRecipe {
  /** What the output defines before it includes ROCm's headers. */
  defines: string[];
  groups: ({ headers: string[] } & HeaderMapping)[];
  listings: { table: string; globs: string[]; rules?: NamingRule[]; advice?: string }[];
}

export const headerRecipe = readRecipeFile<HeaderRecipe>("headers");

export function deriveHeaders(cuda: CudaRelease[], rocm: Rocm): Record<string, HeaderMapping> {
  const headers: Record<string, HeaderMapping> = {};
  const having = (path: string): RocmRelease[] => rocm.releases.filter(({ folder }) => existsSync(join(folder, path)));
  for (const { table, globs, rules = [], advice } of headerRecipe.listings) {
    for (const path of cuda.flatMap(({ folders }) => folders.flatMap((cwd) => fastGlob.sync(globs, { cwd })))) {
      const candidates = applyRules(rules, path);
      const everywhere = candidates.find((hip) => having(hip).length === rocm.releases.length);
      const hip = everywhere ?? candidates.find((candidate) => having(candidate).length > 0);
      const [first] = hip ? having(hip) : [];
      headers[path] = hip
        ? { table, hip, since: first === rocm.releases[0] ? undefined : first?.version }
        : { table, advice };
    }
  }
  for (const { headers: paths, ...mapping } of headerRecipe.groups) for (const path of paths) headers[path] = mapping;
  return headers;
}
