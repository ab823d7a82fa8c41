// Derives mappings/headers.json: the recipe's own entries, plus the header libraries by listing.
import { existsSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import type { HeaderMapping } from "../../../src/mappings/types.js";
import type { CudaRelease } from "../read/vendors.js";
import { applyRules, type NamingRule, readRecipeFile } from "./recipe.js";
import type { Rocm } from "./rocm.js";

export interface HeaderRecipe {
  /** What the output defines before it includes ROCm's headers. */
  defines: string[];
  groups: ({ headers: string[] } & HeaderMapping)[];
  listings: { table: string; globs: string[]; rules: NamingRule[]; advice: string }[];
}

export const headerRecipe = readRecipeFile<HeaderRecipe>("headers");

export function deriveHeaders(cuda: CudaRelease[], rocm: Rocm): Record<string, HeaderMapping> {
  const headers: Record<string, HeaderMapping> = {};
  const isEverywhere = (path: string): boolean => rocm.releases.every(({ folder }) => existsSync(join(folder, path)));
  for (const { table, globs, rules, advice } of headerRecipe.listings) {
    for (const path of cuda.flatMap(({ folders }) => folders.flatMap((cwd) => fastGlob.sync(globs, { cwd })))) {
      const hip = applyRules(rules, path).find(isEverywhere);
      headers[path] = hip ? { table, hip } : { table, advice };
    }
  }
  for (const { headers: paths, ...mapping } of headerRecipe.groups) for (const path of paths) headers[path] = mapping;
  return headers;
}
