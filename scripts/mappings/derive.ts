// Derives mappings/ from NVIDIA's and AMD's headers. See docs/mappings.md.
import { fileURLToPath } from "node:url";
import { program } from "commander";
import { readTable } from "../../src/mappings/read.js";
import type { NameTable, TableIndex } from "../../src/mappings/types.js";
import { deriveHeaders, headerRecipe } from "./derive/includes.js";
import { type Recipe, readRecipeFile } from "./derive/recipe.js";
import { review } from "./derive/review.js";
import { Rocm } from "./derive/rocm.js";
import { TableDeriver } from "./derive/tables.js";
import { prefixesOf, writeMappings } from "./derive/write.js";
import { type CudaRelease, readCLibrary, readRocm } from "./read/vendors.js";
import { addRelease } from "./releases.js";

const options = program
  .requiredOption("--cuda <version=folders>", "a CUDA release and its include folders; repeat for each", addRelease)
  .requiredOption("--rocm <version=folder>", "a ROCm release and its include folder; repeat for each", addRelease)
  .option("--out <folder>", "where the tables go", fileURLToPath(new URL("../../mappings", import.meta.url)))
  .parse()
  .opts<{ cuda: CudaRelease[]; rocm: CudaRelease[]; out: string }>();

const recipes = new Map(
  readRecipeFile<string[]>("order").map((name) => [name, readRecipeFile<Recipe>(`names/${name}`)]),
);
const rocmHeaders = [...recipes.values()].flatMap((recipe) => recipe.rocm ?? []);
const rocm = new Rocm(
  options.rocm.map(({ version, folders: [folder = ""] }) => {
    return { version, folder, declarations: readRocm(folder, rocmHeaders, headerRecipe.defines) };
  }),
);

const deriver = new TableDeriver(options.cuda, rocm, readCLibrary());
const tables = new Map<string, NameTable>();
// A table with no recipe is written by hand, and keeps its line.
const index = readTable<TableIndex>("index.json");
for (const [name, recipe] of recipes) {
  const table = deriver.derive(recipe);
  tables.set(name, table);
  index[name] = prefixesOf(table, recipe.prefixes);
  const entries = Object.values(table.names);
  const mapped = entries.filter(({ hip }) => hip !== undefined).length;
  const roc = entries.filter((entry) => entry.roc).length;
  console.log(`${name}: ${mapped} mapped, ${entries.length - mapped} without a counterpart, ${roc} roc forms`);
  for (const note of review(recipe, table, rocm)) console.error(`  ${note}`);
}
writeMappings(options.out, tables, index, deriveHeaders(options.cuda, rocm));
