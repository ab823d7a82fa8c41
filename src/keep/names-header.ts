// Writes cuda_names.h: each of CUDA's names that the project uses, defined for HIP.

import type { Definition } from "../rules/names/definition.js";
import { soleCastOf } from "../rules/names/definition.js";
import { groupedBy, picked } from "../text/lists.js";
import type { SupportUse } from "./file-layer.js";
import { Readers } from "./file-layer.js";

export const NAMES_HEADER = "cuda_names.h";
export const WRITTEN_BY = "`hipify-ts --keep-cuda` writes this file.";
const WARP_SIZE_HEADER = "keep_warp_size.h";
const OF_RUNTIME = /^(?:runtime|driver)$/;

const CONDITIONS = ["#ifdef HIPIFY_CUDA_SOURCE", "#ifdef __HIPCC__", "#ifdef __cplusplus"];

/** All that is known of one name: a definition for each number of arguments that it is called with. */
export type Variants = [Definition, ...Definition[]];

export function variantsOf(definitions: Definition[]): Variants[] {
  const sorted = definitions.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name !== b.name)));
  return [...groupedBy(sorted, ({ name }) => name).values()].map((all) => {
    const winner = all.find(({ overrides }) => overrides) ?? all[0];
    const calls = new Map(picked(all, (one) => one.call && ([one.call.arity, one] as const)));
    const [first = winner, ...others] = [...calls].sort(([a], [b]) => a - b).map(([, one]) => one);
    return [{ ...first, needsMacro: all.some(({ needsMacro }) => needsMacro) }, ...others];
  });
}

export interface NamesHeader {
  text: string;
  /** The support headers that it includes of its own accord. */
  support: string[];
}

export function namesHeader(
  names: Variants[],
  support: SupportUse[],
  ownNames: Set<string>,
  servesC: boolean,
): NamesHeader {
  const hasWarpSize = names.some(([{ name }]) => name === "warpSize");
  const kinds = groupedBy(names, ([one]) =>
    hasWarpSize && /^(?:warpSize|cudaDeviceProp)$/.test(one.name) ? "warp" : formOf(one, ownNames),
  );
  const each = (form: Form, line: (one: Definition) => string): string[] =>
    (kinds.get(form) ?? []).map(([one]) => line(one));
  const macros = (kinds.get("macro") ?? []).flatMap(macroLines);
  const constantsInC = servesC ? each("constant", ({ name, target }) => `#define ${name} ${target}`) : [];
  const inCxx = [
    ...each("constant", ({ name, target }) => `constexpr auto ${name} = ${target};`),
    ...each("function", ({ name, target }) => `HIPIFY_FORWARD_CALL(${name}, ${target})`),
  ];
  const own = [
    ...(hasWarpSize ? [WARP_SIZE_HEADER] : []),
    ...(macros.some((line) => line.includes("BY_ARITY")) || kinds.has("function") ? ["keep_calls.h"] : []),
  ];
  const paragraphs = [
    [
      `/* The names of CUDA's that this project uses, for AMD GPUs. ${WRITTEN_BY} */`,
      "#ifndef HIPIFY_CUDA_NAMES_H",
      "#define HIPIFY_CUDA_NAMES_H",
      "#pragma GCC system_header",
    ],
    each("tag", ({ name, target }) => `#define ${target} ${name}`),
    [
      '#include "keep_runtime.h"',
      ...supportLines(support),
      ...own.map((header) => `#include "${header}"`),
      "#undef HIPIFY_READS_ROCM",
    ],
    each("type", ({ name, target }) => `typedef ${target} ${name};`),
    inCxx.length > 0
      ? ["#ifdef __cplusplus", ...inCxx, ...(constantsInC.length > 0 ? ["#else", ...constantsInC] : []), "#endif"]
      : [],
    servesC
      ? underCondition(
          "#ifndef __cplusplus",
          each("function", ({ name, target }) => `#define ${name} ${target}`),
        )
      : [],
    macros,
    ["#endif"],
    // This part is read again behind each of ROCm's headers.
    each("guard", ({ name, target }) => `#if defined(${target}) && !defined(${name})\n#define ${name}\n#endif`),
  ];
  return {
    text: `${paragraphs
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n"))
      .join("\n\n")}\n`,
    support: ["keep_runtime.h", ...own],
  };
}

type Form = "guard" | "tag" | "type" | "constant" | "function" | "macro";

/**
 * An alias has a scope, so it leaves a member or variable of the same name alone. It needs a target that the runtime
 * declares in every release. A function that forwards takes no braces and no overloaded kernel, so it is the second choice.
 */
function formOf(
  { name, target, kind, table, support, needsMacro, call, isCertain, isIncludeGuard }: Definition,
  ownNames: Set<string>,
): Form {
  // A header may declare such a struct without any include, so HIP's takes CUDA's name.
  if (target.startsWith("ihip")) return "tag";
  if (isIncludeGuard) return "guard";
  // HIP has CUDA_SUCCESS as a macro, and declares its types for OpenGL in another header.
  if (name === "CUDA_SUCCESS" || target.includes("GL")) return "macro";
  if (!OF_RUNTIME.test(table) || support || needsMacro || call || !isCertain) return "macro";
  if (kind === "type" || kind === "constant") return kind;
  return kind === "function" && ownNames.has(name) ? "function" : "macro";
}

function underCondition(condition: string | undefined, lines: string[]): string[] {
  return condition && lines.length > 0 ? [condition, ...lines, "#endif"] : lines;
}

export function supportLines(uses: SupportUse[], folder?: string): string[] {
  const widest = new Map(
    uses.toSorted((a, b) => a.readers - b.readers).map(({ header, readers }) => [header, readers]),
  );
  const include = (header: string): string => (folder ? `#include <${folder}/${header}>` : `#include "${header}"`);
  return [Readers.C, Readers.Cxx, Readers.Hip, Readers.Cuda].flatMap((level) => {
    const headers = [...widest.keys()].filter((header) => widest.get(header) === level);
    return underCondition(CONDITIONS[level], headers.sort().map(include));
  });
}

export function macroLines(variants: Variants): string[] {
  const [{ name, target, call }] = variants;
  if (!call) return [`#define ${name} ${target}`];
  if (variants.length === 1) return [`#define ${name}${callText(variants[0])}`];
  return [
    `#define ${name}(...) HIPIFY_BY_ARITY(hipify_${name}_, __VA_ARGS__)`,
    ...variants.map((one) => `#define hipify_${name}_${one.call?.arity}${callText(one)}`),
  ];
}

/** The macro's parameters and its body. */
function callText({ target, call: { arity, change } = { arity: 0, change: {} } }: Definition): string {
  const { casts = {}, defaults = {}, insert: inserted = {}, drop = [], hip = target } = change;
  const cast = soleCastOf(change);
  const parameters = Array.from({ length: cast ?? arity }, (_, index) =>
    String.fromCharCode("a".charCodeAt(0) + index),
  );
  if (cast !== undefined)
    return `(${[...parameters, "..."].join(", ")}) ${hip}(${[...parameters, `(${casts[cast]})__VA_ARGS__`].join(", ")})`;
  const given = parameters.flatMap((parameter, index) => [
    ...(inserted[index] ? [inserted[index]] : []),
    ...(drop.includes(index) ? [] : [casts[index] ? `(${casts[index]})(${parameter})` : parameter]),
  ]);
  const added = [...Object.entries(defaults), ...Object.entries(inserted)].filter(
    ([position]) => Number(position) >= arity,
  );
  return `(${parameters.join(", ")}) ${hip}(${[...given, ...added.map(([, text]) => text)].join(", ")})`;
}
