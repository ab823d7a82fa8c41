import { readTable } from "./read.js";
import type { MacroTable, VersionMacro } from "./types.js";

const table = readTable<MacroTable>("macros.json");

export const COMPILER_MACROS: ReadonlyMap<string, string> = new Map(Object.entries(table.compiler));
export const VERSION_MACROS: ReadonlyMap<string, VersionMacro> = new Map(Object.entries(table.versions));
