// mappings/build/cmake.json, and the shared tables as the support modules read them.

import { buildTables, type LibraryMapping, libraryMapping, type NvccFlag } from "../../mappings/build-tables.js";
import { lookUp, readTable } from "../../mappings/read.js";
import { EXACT_MATHS, FAILED_UNROLLING, PLAIN_HOST_COMPILER, UNCHECKED_RESULTS, UNUSED_FLAGS } from "../flags.js";

export interface RocmPackage {
  package: string;
  target: string;
  /** The counterparts of what CUDA's target links in turn. */
  brings?: string[];
}

interface CmakeTables {
  variables: Record<string, string>;
  properties: Record<string, string>;
  /** Imported targets that stand for no library file. */
  targets: Record<string, string>;
  /** Where the name after `CUDA::` is not the name after `-l`. */
  libraryNames: Record<string, string>;
  /** By ROCm's library. */
  packages: Record<string, RocmPackage>;
}

export const CMAKE_TABLES_FILE = "hip_tables.cmake";

let tables: CmakeTables | undefined;

export function cmakeTables(): CmakeTables {
  tables ??= readTable<CmakeTables>("build/cmake.json");
  return tables;
}

/** By the name after `CUDA::` or `-l`. */
export function libraryNamed(name: string): LibraryMapping | undefined {
  return libraryMapping(lookUp(cmakeTables().libraryNames, name.replace(/_static$/, "")) ?? name);
}

/** A library that needs no counterpart gets the runtime's package. */
export function packageOf({ hip }: LibraryMapping): RocmPackage | undefined {
  return hip === undefined ? undefined : lookUp(cmakeTables().packages, hip || "amdhip64");
}

export function cmakeTablesText(): string {
  const { flags, hostFlags, libraries } = buildTables();
  const pattern = (names: string[]): string => names.join("|").replaceAll("*", ".*");
  return [
    "# nvcc's flags and CUDA's libraries, from the same tables that rewrote this project's build files.",
    ...flags.map(flagRow),
    "",
    `set_property(GLOBAL PROPERTY HIPIFY_GCC_ONLY "${pattern(hostFlags.gccOnly)}")`,
    `set_property(GLOBAL PROPERTY HIPIFY_HOST_ONLY "${pattern(hostFlags.hostOnly)}")`,
    `set_property(GLOBAL PROPERTY HIPIFY_PLAIN_HOST_COMPILER "${PLAIN_HOST_COMPILER}")`,
    `set_property(GLOBAL PROPERTY HIPIFY_EXACT_MATHS ${EXACT_MATHS.join(" ")})`,
    `set_property(GLOBAL PROPERTY HIPIFY_WITH_WERROR ${[...UNCHECKED_RESULTS, UNUSED_FLAGS, FAILED_UNROLLING].join(" ")})`,
    "",
    ...[...libraries.keys(), ...Object.keys(cmakeTables().libraryNames)].flatMap(libraryRow),
    "",
  ].join("\n");
}

function flagRow({ names, takesValue, isList, hip, values, action }: NvccFlag): string {
  const words = hip?.replaceAll("$", "@").replace("--genco", "--cuda-device-only").split(" ") ?? [];
  const fields = [
    `"${names.join(";")}"`,
    takesValue && "TAKES_VALUE",
    isList && "LIST",
    action && `ACTION ${action}`,
    hip === "" && "DROP",
    hip && `HIP ${words.map((word) => `"${word}"`).join(" ")}`,
    values && ["VALUES", ...Object.entries(values).map(([value, flags]) => `"${value}:${flags}"`)].join(" "),
  ];
  return `_hipify_flag(${fields.filter(Boolean).join(" ")})`;
}

function libraryRow(name: string): string[] {
  const mapping = libraryNamed(name);
  if (mapping?.hip === undefined) return [];
  const found = mapping.hip ? packageOf(mapping) : undefined;
  const fields = [
    name,
    mapping.hip ? `HIP ${mapping.hip}` : "NONE",
    mapping.roc && `ROC ${mapping.roc}`,
    found && `PACKAGE ${found.package} TARGET ${found.target}`,
    found?.brings && `BRINGS ${found.brings.join(" ")}`,
  ];
  return [`_hipify_library(${fields.filter(Boolean).join(" ")})`];
}
