// Finds the names of NVIDIA's modules by their spelling in lower case.
import type { FortranModule } from "../../mappings/fortran.js";
import { cudaValueOf, fortranModules } from "../../mappings/fortran.js";
import { loadTable, Names } from "../../mappings/tables.js";
import type { NameMapping } from "../../mappings/types.js";
import type { FortranPlace, Lookup } from "../model/lookup.js";

export interface LibraryName {
  /** As NVIDIA writes it. */
  name: string;
  /** The table of mappings/names/. */
  table: string;
  kind: "type" | "constant" | "function" | "declared" | "missing";
  /** For a function: its symbol in the port, and the HIP function behind it, unless a header defines it. */
  symbol?: string;
  hip?: string;
  /** Whether it belongs to the first cuBLAS API, which has no handle. */
  isLegacy?: boolean;
  mapping?: NameMapping;
}

const byTable = new Map<string, Map<string, string>>();

function spelledIn(table: string, word: string): string | undefined {
  const names =
    byTable.get(table) ?? new Map(Object.keys(loadTable(table).names).map((name) => [name.toLowerCase(), name]));
  byTable.set(table, names);
  return names.get(word);
}

/** Whether HIP has it with the same arguments, in every supported release. */
export function isPlainTwin(mapping: NameMapping | undefined): boolean {
  return (
    !!mapping?.hip &&
    !mapping.support &&
    !mapping.since &&
    !mapping.calls?.some(({ drop, insert, manual }) => drop || insert || manual)
  );
}

export function libraryName(module: string, word: string): LibraryName | undefined {
  const { tables, declares = "", own = {}, forwards = ".*" } = fortranModules()[module] as FortranModule;
  const [first = ""] = tables;
  const spelled = (names: string[]): string | undefined => names.find((name) => name.toLowerCase() === word);
  const [declared, written] = [spelled(declares.split(" ")), spelled(Object.keys(own))];
  if (declared) return { name: declared, table: first, kind: "declared" };
  if (written) return { name: written, table: first, kind: "function", symbol: `hipify_${written}` };
  for (const table of [...tables, ...(tables.length > 0 ? [DATA_TYPES.table] : [])]) {
    const [name, type] = [spelledIn(table, word), spelledIn(table, `${word}_t`)];
    if (!tables.includes(table) && !DATA_TYPES.names.test(name ?? "")) continue;
    const mapping = name === undefined ? undefined : loadTable(table).names[name];
    if (type && loadTable(table).names[type]?.hip) return { name: type.slice(0, -2), table, kind: "type" };
    if (!name) continue;
    const legacy = module === "cublas" && !name.endsWith("_v2") ? legacyBlas(name) : undefined;
    if (legacy) return { name, table, kind: "function", symbol: `hipify_legacy_${name}`, hip: legacy, isLegacy: true };
    if (cudaValueOf(name) !== undefined) return { name, table, kind: "constant", mapping };
    const isForwarded =
      mapping?.kind === "function" && isPlainTwin(mapping) && new RegExp(`^(?:${forwards})$`).test(name);
    return isForwarded
      ? { name, table, kind: "function", symbol: `hipify_${name}`, hip: mapping.hip, mapping }
      : { name, table, kind: "missing", mapping };
  }
  return undefined;
}

/** Every library's module has these of the runtime's constants. */
export const DATA_TYPES = { table: "runtime", names: /^(?:CUDA_[RC]_\d+\w+|cudaDataType)$/ };

export function legacyBlas(name: string): string | undefined {
  const hip = Names.under(["legacy-cublas"]).get(name)?.hip;
  return hip?.startsWith("hipifyBlas") ? hip : undefined;
}

/** `cublasSgemm` for `sgemm`, where the module cublas is used. */
export function genericBlasName(word: string, lookup: Lookup, place: FortranPlace): string | undefined {
  if (
    !/^(?:[sdcz]|i[sdcz]am)[a-z2]{2,5}$/.test(word) ||
    !lookup.usesModule(place.scope, /^cublas$/) ||
    lookup.find(word, place)?.body
  )
    return undefined;
  const found = libraryName("cublas", `cublas${word}`);
  return found?.isLegacy ? found.name : undefined;
}
