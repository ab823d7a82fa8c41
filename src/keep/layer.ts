// Puts together the headers that give CUDA's names and includes to an AMD build.

import { headerMapping } from "../mappings/headers.js";
import type { HeaderMapping } from "../mappings/types.js";
import type { Definition } from "../rules/names/definition.js";
import { groupedBy, picked } from "../text/lists.js";
import type { FileLayer, HeaderUse } from "./file-layer.js";
import { Readers } from "./file-layer.js";
import { macroLines, NAMES_HEADER, namesHeader, supportLines, variantsOf, WRITTEN_BY } from "./names-header.js";

/** The folder in `hipify_support/` whose headers have CUDA's names. */
const HEADER_FOLDER = "include";
const FIRST_CUBLAS = { header: "cublas.h", support: "legacy_cublas.h" };

export interface Layer {
  /** By their paths in `hipify_support/`. */
  texts: Map<string, string>;
  /** The support headers that they include. */
  support: string[];
}

export function layerFor(files: FileLayer[]): Layer {
  const [definitions, support] = [files.flatMap((file) => file.definitions), files.flatMap((file) => file.support)];
  const headers = joinedHeaders(files.flatMap((file) => file.headers));
  const isFirstCublas = (one: Definition): boolean =>
    one.support === FIRST_CUBLAS.support && headers.has(FIRST_CUBLAS.header);
  const isInNamespace = ({ kind, name, hidesHips }: Definition): boolean =>
    (kind === "namespace" || name.includes("::")) && !hidesHips;
  const plain = variantsOf(definitions.filter((one) => !isFirstCublas(one) && !isInNamespace(one)));
  const ownNames = new Set(files.flatMap((file) => file.ownNames));
  const ofRuntime = support.filter(({ behind }) => behind.length === 0);
  const names = namesHeader(
    plain,
    ofRuntime,
    ownNames,
    files.some(({ isC }) => isC),
  );
  const namespaces = variantsOf(definitions.filter(isInNamespace)).map(([one]) => one);
  const hidden = [
    ...picked(plain, ([{ name, target, hidesHips }]) => (hidesHips || target.includes("::") ? name : undefined)),
    "HIPIFY_READS_ROCM",
  ];
  const texts = new Map([[NAMES_HEADER, names.text], ...shields(hidden)]);
  for (const [name, mapping] of headers) {
    const inNamespaces = namespaces.filter(({ table }) => table === mapping.table);
    const brought = [
      ...support.filter(({ behind }) => behind.includes(name)),
      ...picked([mapping, ...inNamespaces], ({ support: header }) =>
        header ? { header, readers: Readers.C, behind: [] } : undefined,
      ),
    ];
    const overrides = name === FIRST_CUBLAS.header ? variantsOf(definitions.filter(isFirstCublas)) : [];
    const lines = [
      ...rocmIncludes(name, mapping),
      ...supportLines(brought, "hipify"),
      ...inNamespaces.flatMap(namespaceLines),
    ];
    texts.set(
      `${HEADER_FOLDER}/${name}`,
      standIn(
        name,
        lines,
        overrides.flatMap((one) => [`#undef ${one[0].name}`, ...macroLines(one)]),
      ),
    );
  }
  const fromHeaders = picked([...headers.values()], (mapping) => mapping.support);
  return { texts, support: [...names.support, ...support.map(({ header }) => header), ...fromHeaders] };
}

/** nvcc reads cuda_runtime.h unasked, and build systems take it for the sign of a toolkit. */
function joinedHeaders(uses: HeaderUse[]): Map<string, HeaderMapping> {
  const always = { name: "cuda_runtime.h", mapping: headerMapping("cuda_runtime.h") as HeaderMapping };
  const safe = [always, ...uses].filter(({ name }) => /^(?:[\w+-]+\/)*[\w+.-]+$/.test(name));
  return new Map(
    [...groupedBy(safe, ({ name }) => name)].map(([name, all]) => [
      name,
      { ...all[0].mapping, also: [...new Set(all.flatMap(({ mapping }) => mapping.also ?? []))].sort() },
    ]),
  );
}

function rocmIncludes(name: string, { hip, also = [], defines = [], table }: HeaderMapping): string[] {
  const headers = [...(hip === undefined || /^hip\/hip_runtime(?:_api)?\.h$/.test(hip) ? [] : [hip]), ...also];
  return [
    ...defines.flatMap((macro) => [`#ifndef ${macro}`, `#define ${macro}`, "#endif"]),
    // ROCm 6.4's hipRAND names this type, which HIP declares only for C++.
    ...(table === "rand" ? ["#ifndef __cplusplus", "typedef struct __half __half;", "#endif"] : []),
    ...headers.map((header) => `#include${header === name ? "_next" : ""} <${header}>`),
  ];
}

function namespaceLines({ name, target, kind }: Definition): string[] {
  const outer = name.split("::");
  const last = outer.pop();
  if (outer.length === 0) return [`namespace ${name} { using namespace ${target}; }`];
  const member = kind === "namespace" ? `namespace ${last} = ::${target};` : `using ::${target};`;
  const line = outer.reduceRight((inner, namespace) => `namespace ${namespace} { ${inner} }`, member);
  return outer[0] === "thrust" ? ["#include <thrust/execution_policy.h>", line] : [line];
}

/** It steps aside where a CUDA build finds it by accident, and where one of ROCm's headers asks for its namesake. */
function standIn(name: string, lines: string[], macros: string[]): string {
  return [
    `/* ${name} for AMD GPUs. ${WRITTEN_BY} */`,
    "#pragma GCC system_header",
    `#if defined(HIPIFY_READS_ROCM) || !__has_include(<hipify/${NAMES_HEADER}>)`,
    `#include_next <${name}>`,
    "#else",
    `#include <hipify/${NAMES_HEADER}>`,
    ...(lines.length > 0
      ? [
          "#include <hipify/enter_rocm.h>",
          ...lines,
          "#include <hipify/leave_rocm.h>",
          `#include <hipify/${NAMES_HEADER}>`,
        ]
      : []),
    ...macros,
    "#endif",
    "",
  ].join("\n");
}

/** ROCm's own headers go between these two, so that `warpSize` and the like are HIP's there. */
function shields(names: string[]): [string, string][] {
  const enter = names.flatMap((name) => [`#pragma push_macro("${name}")`, `#undef ${name}`]);
  const leave = names.map((name) => `#pragma pop_macro("${name}")`);
  return [
    [
      "enter_rocm.h",
      [
        `/* Up to leave_rocm.h, these names have HIP's meaning. ${WRITTEN_BY} */`,
        ...enter,
        "#define HIPIFY_READS_ROCM",
        "",
      ].join("\n"),
    ],
    ["leave_rocm.h", [`/* Undoes enter_rocm.h. ${WRITTEN_BY} */`, "#undef HIPIFY_READS_ROCM", ...leave, ""].join("\n")],
  ];
}
