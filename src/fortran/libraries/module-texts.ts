// Writes NVIDIA's Fortran modules with the names that a project uses, and the C++ behind them.

import { differences } from "../../mappings/differences.js";
import type { FortranModule } from "../../mappings/fortran.js";
import { cudaValueOf, fortranModules } from "../../mappings/fortran.js";
import { lookUp } from "../../mappings/read.js";
import { loadTable } from "../../mappings/tables.js";
import { groupedBy, picked } from "../../text/lists.js";
import { sourceLines } from "../syntax/source-lines.js";
import type { Binding } from "./bindings.js";
import type { LibraryName } from "./names.js";
import { DATA_TYPES, isPlainTwin } from "./names.js";
import { filledSource } from "./runtime-text.js";
import type { LibraryUse } from "./uses.js";

/** As many as fortran_forward.h takes. */
const FORWARDED = Array.from({ length: 28 }, (_, index) => `a${index + 1}`);
const FREE_FORM = { isFixed: false, width: 0 };
const NOTICE = "Written by hipify-ts, with the names that this project uses.";
const SHARED_BY_ALL = "data_types";

type Result = [fortran: string | undefined, cpp: string];

function resultOf({ name, isLegacy }: LibraryName): Result {
  if (!isLegacy || /^cublas(?:Init|Shutdown|GetError|Alloc|Free|SetKernelStream)$|^cublasI.am/.test(name))
    return ["integer(c_int)", "int"];
  if (!/dot|nrm2|asum/.test(name)) return [undefined, "void"];
  const results: Record<string, Result> = {
    S: ["real(c_float)", "float"],
    D: ["real(c_double)", "double"],
    C: ["complex(c_float)", "hipComplex"],
    Z: ["complex(c_double)", "hipDoubleComplex"],
  };
  return results[name.charAt(6)] as Result;
}

/** It only calls the C function: gfortran crashes on an expression as the argument of one. */
function procedureLines(use: LibraryUse, role: LibraryUse["role"], count: number): string[] {
  const { own = {}, keywords = {}, inputs = {} } = fortranModules()[use.module] as FortranModule;
  const named = (lookUp(own, use.name) ?? lookUp(keywords, use.name))?.split(" ") ?? [];
  const dummies = use.hip ? [...named, ...FORWARDED.slice(named.length)] : named;
  const [type] = resultOf(use);
  const name = role === "extended" ? `own_${use.name}` : use.name;
  const [heading, end] = type ? [`${type} function`, "end function"] : ["subroutine", "end subroutine"];
  const input = role === "listed" ? lookUp(inputs, use.name) : undefined;
  // Among the procedures of a generic name, only required arguments tell one from another.
  const required = dummies.slice(0, role === "extended" ? count : input ? 2 : 0);
  const optional = (names: string[]): string[] =>
    names.length > 0 ? [`  type(*), dimension(..), optional :: ${names.join(", ")}`] : [];
  const list = `(${dummies.join(", ")})`;
  return [
    `${heading} ${name}${list}`,
    ...required.map((dummy, index) => `  ${input && index === 1 ? input : "type(*)"}, dimension(..) :: ${dummy}`),
    // A kernel's name would lose its length as an argument of any type.
    ...(dummies.includes("func") ? ["  character(*) :: func"] : []),
    ...optional(dummies.slice(required.length).filter((dummy) => dummy !== "func")),
    "  interface",
    ...[`${heading} in_c${list} bind(C, name="${use.symbol}")`, "  import", ...optional(dummies), end].map(
      (line) => `    ${line}`,
    ),
    "  end interface",
    type ? `  ${name} = in_c${list}` : `  call in_c${list}`,
    end,
  ];
}

function moduleText(name: string, lines: string[]): string {
  return [`! ${NOTICE}`, `module ${name}`, ...sourceLines(lines, "  ", FREE_FORM), "end module", ""].join("\n");
}

function homeOf({ name, table }: LibraryName): string {
  return DATA_TYPES.names.test(name) ? SHARED_BY_ALL : table;
}

/** Constants and types stand in modules of their own, since two of NVIDIA's may have the same. */
export function namesText(uses: LibraryUse[], modules: string[]): string {
  const tables = new Set([SHARED_BY_ALL, ...modules.flatMap((module) => fortranModules()[module]?.tables ?? [])]);
  const declaration = ({ kind, name }: LibraryName): string[] =>
    kind === "constant"
      ? [`integer(4), parameter :: ${name} = ${cudaValueOf(name)}`]
      : [`type, bind(C) :: ${name}`, "  integer(c_intptr_t) :: handle", "end type"];
  return [...tables]
    .map((table) => {
      const own = uses.filter((use) => homeOf(use) === table && /^(?:constant|type)$/.test(use.kind));
      const lines = [...groupedBy(own, ({ name }) => name).values()].flatMap(([first]) => declaration(first));
      return moduleText(`hipify_${table}`, [
        "use, intrinsic :: iso_c_binding, only: c_intptr_t",
        "private :: c_intptr_t",
        ...lines,
      ]);
    })
    .join("\n");
}

export function libraryModuleText(module: string, uses: LibraryUse[], hasDevicePointers: boolean): string {
  const { tables, source, types = {}, inDeviceCode } = fortranModules()[module] as FortranModule;
  const functions = groupedBy(
    uses.filter((use) => use.module === module && use.kind === "function"),
    ({ name }) => name,
  );
  const extended = picked([...functions], ([name, all]) =>
    all.some(({ role }) => role === "extended") ? name : undefined,
  );
  const declarations = extended.flatMap((name) => [
    `interface ${name}`,
    `  module procedure own_${name}`,
    "end interface",
  ]);
  const procedures = [...functions.values()].flatMap((all) => {
    const counts = picked(all, ({ statement, token }) =>
      statement.word(token + 1) === "(" ? statement.itemsIn(token + 1).length : undefined,
    );
    return procedureLines(
      all[0],
      extended.includes(all[0].name) ? "extended" : all.find(({ role }) => role)?.role,
      Math.max(1, Math.min(...counts, FORWARDED.length)),
    );
  });
  const imports = tables.length > 0 ? [SHARED_BY_ALL, ...tables].map((table) => `use hipify_${table}`) : [];
  // With two names for c_ptr, gfortran finds some uses of it ambiguous.
  if (module === "cudafor" && hasDevicePointers)
    imports.push("use iso_c_binding, only: c_devptr => c_ptr, c_null_devptr => c_null_ptr");
  if (source) return filledSource(source, { USES: imports, DECLARATIONS: declarations, PROCEDURES: procedures });
  const onlyNamed = inDeviceCode ? [`external :: ${inDeviceCode.split(" ").join(", ")}`] : [];
  const ownTypes = Object.entries(types).flatMap(([name, components]) => [
    `type ${name}`,
    `  ${components}`,
    "end type",
  ]);
  return moduleText(module, [
    "use, intrinsic :: iso_c_binding",
    ...imports,
    ...ownTypes,
    ...onlyNamed,
    ...declarations,
    "contains",
    ...procedures,
  ]);
}

/** One file for each library. The wrapper links it only into the programs that call it. */
export function forwardsText(module: string, uses: LibraryUse[], bindings: Binding[]): string {
  const { tables, header = "", links, prepare } = fortranModules()[module] as FortranModule;
  const numbers = tables.flatMap((table) =>
    picked(Object.entries(loadTable(table).names), ([name, mapping]) => {
      const [cuda] = lookUp(differences().constants, name) ?? [];
      // No function here takes these, and HIP for NVIDIA lacks them.
      if (/^cudaJit|AttributeMax$/.test(name)) return undefined;
      const isEnumerator =
        cuda !== undefined &&
        mapping.kind === "constant" &&
        isPlainTwin(mapping) &&
        !mapping.unchecked &&
        cudaValueOf(name) !== undefined;
      return isEnumerator ? `    fortran::stands_for(${cuda}, ${mapping.hip}),` : undefined;
    }),
  );
  const forwards = picked(uses, (use) => {
    const takesHandle =
      !use.isLegacy &&
      /^cu(?:blas(?:[SDCZH][a-z]|I[sdcz]|Gemm|\w+Ex)|sparse(?:[SDCZ][a-z]|Sp[MVS]|SDDMM))/.test(use.name) &&
      !/Set|Destroy|Create|Mat[A-Z]|_[cd]/.test(use.name);
    return (
      use.hip && `HIPIFY_FORWARD(${resultOf(use)[1]}, ${use.symbol}, ${use.hip}, ${(takesHandle && prepare) || 0})`
    );
  });
  return [
    `// ${NOTICE}`,
    ...(links
      ? [
          `// Links: -l${links}`,
          `// Called as: (hipify_c_|_MOD_(own_)?|_QM)${module.replace(/dn$/, "")}${module === "nvtx" ? "|hipify_range_" : ""}`,
        ]
      : []),
    header.includes("/") ? `#include <${header}>\n#include "fortran_forward.h"` : `#include "${header}"`,
    ...(numbers.length > 0 ? ["", "[[maybe_unused]] static const bool numbers[] = {", ...numbers, "};"] : []),
    "",
    ...new Set([...forwards, ...bindings.map(({ definition }) => definition)]),
    "",
  ].join("\n");
}
