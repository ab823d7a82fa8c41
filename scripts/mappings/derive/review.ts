// What a person should look at after deriving: each line may call for an exception in a recipe.
import type { NameTable } from "../../../src/mappings/types.js";
import { type Recipe, whole } from "./recipe.js";
import type { Rocm } from "./rocm.js";

/** Targets that the reader does not see. The tests compile them. */
const BUILT_IN_OR_NESTED = /::|^(u?int|__hip_atomic_|__ATOMIC_|__HIP_MEMORY_SCOPE_)/;

export function review(recipe: Recipe, { names }: NameTable, rocm: Rocm): string[] {
  const notes: string[] = [];
  for (const [name, { hip, calls, unchecked }] of Object.entries(names)) {
    if (hip && !unchecked && !BUILT_IN_OR_NESTED.test(hip) && !rocm.releases.at(-1)?.declarations.has(hip)) {
      notes.push(`${name}: the newest ROCm lacks ${hip}`);
    }
    if (calls?.some(({ manual }) => manual?.startsWith("HIP's form takes"))) notes.push(`${name}: differs from ${hip}`);
  }
  for (const name of Object.keys({ ...recipe.renames, ...recipe.rocRenames })) {
    if (!(name in names)) notes.push(`${name}: renamed in the recipe, but no CUDA header has it`);
  }
  for (const pattern of Object.keys({ ...recipe.details, ...recipe.alternatives })) {
    if (!Object.keys(names).some((name) => whole(pattern).test(name))) notes.push(`${pattern}: matches no name`);
  }
  return notes;
}
