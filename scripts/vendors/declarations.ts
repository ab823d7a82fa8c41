// Compares each mapped constant's value, and each mapped type's size, alignment and fields, as the compilers see them.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Differences } from "../../src/mappings/differences.js";
import { headerMapping } from "../../src/mappings/headers.js";
import { loadTable } from "../../src/mappings/tables.js";
import type { NameMapping } from "../../src/mappings/types.js";
import { headerRecipe } from "../mappings/derive/includes.js";
import type { Recipe } from "../mappings/derive/recipe.js";
import { readRecipeFile } from "../mappings/derive/recipe.js";
import { readDeclarations } from "../mappings/read/declarations.js";
import { resolveAlias, resolveType } from "../mappings/read/model.js";
import type { CudaRelease } from "../mappings/read/vendors.js";
import { preprocess, readCuda } from "../mappings/read/vendors.js";
import { valuesOf } from "./probe.js";
import type { Installation } from "./tools.js";

export type DeclarationDifferences = Pick<
  Differences,
  "constants" | "enums" | "layouts" | "handles" | "fields" | "tags"
>;

/** Those with a C API. */
export const TABLES = [
  "runtime",
  "driver",
  "device",
  "complex",
  "blas",
  "blaslt",
  "fft",
  "rand",
  "sparse",
  "solver",
  "rtc",
];

/** These need the headers of graphics libraries, or a device compiler. */
const LEFT_OUT = /gl_|egl|vdpau|GL|pipeline|awbarrier/i;

const isPadding = (field: string): boolean => /^_*(\w*reserved|pad)/i.test(field);

/** A question in CUDA's names, and the same in HIP's. */
type Question = [cuda: string, hip: string];

/** A fraction is compared by a digest of its bits. */
const VALUE =
  "std::is_floating_point_v<decltype($)> ? __builtin_bit_cast(long long, (double)($)) % 1000000007 : (long long)($)";

const question = (template: string, name: string, hip: string): Question =>
  [name, hip].map((one) => template.replaceAll("$", one)) as Question;

function fieldQuestion(name: string, { hip, fields }: NameMapping, field: string): Question {
  return [`sizeof(((${name} *)0)->${field})`, `sizeof(((${hip} *)0)->${fields?.[field] ?? field})`];
}

export function compareDeclarations(cuda: CudaRelease, rocms: Installation[]): DeclarationDifferences {
  const recipes = TABLES.map((table) => readRecipeFile<Recipe>(`names/${table}`));
  const cudaHeaders = recipes
    .flatMap((recipe) => recipe.cuda?.headers ?? [])
    .filter((header) => !LEFT_OUT.test(header) && cuda.folders.some((folder) => existsSync(join(folder, header))));
  const hipHeaders = [...new Set(cudaHeaders.flatMap((header) => headerMapping(header)?.hip ?? []))].filter(
    (header) => !/fp[46]\.h/.test(header) && header !== "",
  );
  const declared = readCuda(cuda, cudaHeaders, false);
  const mapped = TABLES.flatMap((table) => Object.entries(loadTable(table).names)).filter(([, { hip }]) => hip);
  const constants = mapped.filter(([, { kind }]) => kind === "constant" || kind === "macro");
  const types = mapped.filter(([, { kind }]) => kind === "type");
  const fieldsOf = (name: string, { fields }: NameMapping): string[] =>
    (resolveType(declared, name)?.fields ?? [])
      .map((field) => field.name)
      .filter((field) => field && !isPadding(field) && fields?.[field] !== null);

  const TRAITS = ["sizeof($)", "alignof($)", "std::is_integral_v<$>", "std::is_pointer_v<$>"];
  const questions = [
    ...constants.map(([name, { hip = "" }]) => question(VALUE, name, hip)),
    ...types.flatMap(([name, entry]) => [
      ...TRAITS.map((trait) => question(trait, name, entry.hip ?? "")),
      ...fieldsOf(name, entry).map((field) => fieldQuestion(name, entry, field)),
    ]),
  ];
  const gcc = [process.env.CXX ?? "c++", ...cuda.folders.map((folder) => `-I${folder}`), "-fpermissive"];
  const ofCuda = valuesOf(
    gcc,
    cudaHeaders,
    questions.map(([one]) => one),
  );
  const hipcc = [
    "hipcc",
    "--offload-arch=gfx942",
    "--cuda-host-only",
    "-ferror-limit=0",
    ...headerRecipe.defines.map((name) => `-D${name}`),
  ];
  const hipccs = rocms.map(({ enter }) => [...enter, ...hipcc]);
  const allHipHeaders = ["hip/hip_runtime.h", ...hipHeaders];
  const ofRocms = hipccs.map((compiler) =>
    valuesOf(
      compiler,
      allHipHeaders,
      questions.map(([, one]) => one),
    ),
  );
  console.log(
    `${ofCuda.size} facts of CUDA's declarations, and ${ofRocms.map(({ size }) => size).join(" and ")} of ROCm's`,
  );

  /** CUDA's answer and that of the first release that disagrees, or else of the oldest. */
  const answers = ([ours, theirs]: Question): [number | undefined, number | undefined] => {
    const all = ofRocms.flatMap((values) => values.get(theirs) ?? []);
    return [ofCuda.get(ours), all.find((one) => one !== ofCuda.get(ours)) ?? all[0]];
  };
  const differs = ([a, b]: (number | undefined)[]): boolean => a !== undefined && b !== undefined && a !== b;

  const found: DeclarationDifferences = { constants: {}, enums: {}, layouts: {}, handles: [], fields: {}, tags: {} };
  const inRocm = readDeclarations(preprocess(hipccs[0] ?? [], [], allHipHeaders), (file) =>
    /\/(?:hip|roc)\w*\//.test(file),
  );
  for (const [name, { hip = "" }] of constants) {
    const values = answers(question(VALUE, name, hip));
    if (differs(values)) found.constants[name] = values as [number, number];
  }
  for (const [name, entry] of types) {
    const twin = resolveAlias(inRocm, entry.hip ?? "");
    const behind = resolveType(inRocm, entry.hip ?? "");
    if (declared.get(name)?.tag && twin && !twin.tag)
      found.tags[name] = behind?.tag && behind.name !== "HIP_vector_type" ? behind.name : null;
    const [size, alignment, isNumber, isPointer] = TRAITS.map((trait) =>
      answers(question(trait, name, entry.hip ?? "")),
    );
    if (size?.[0] === undefined || size[1] === undefined || !alignment) continue;
    const renumbered = (resolveType(declared, name)?.enumerators ?? []).flatMap(
      (one) => found.constants[one]?.[0] ?? [],
    );
    if (renumbered.length > 0) found.enums[name] = [...new Set(renumbered)];
    if (isNumber?.[0] && isPointer?.[1]) found.handles.push(name);
    else if (differs(size) || differs(alignment))
      found.layouts[name] = { size: size as [number, number], alignment: alignment as [number, number] };
    for (const field of fieldsOf(name, entry)) {
      const [ours, theirs = null] = answers(fieldQuestion(name, entry, field));
      if (ours !== undefined && ours !== theirs)
        found.fields[name] = { ...found.fields[name], [field]: [ours, theirs] };
    }
  }
  return found;
}
