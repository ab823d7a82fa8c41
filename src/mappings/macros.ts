import { readPackageFile } from "../package-root.js";
import type { MacroTable, VersionMacro } from "./types.js";

const table = JSON.parse(readPackageFile("mappings/macros.json")) as MacroTable;

export const COMPILER_MACROS: ReadonlyMap<string, string> = new Map(Object.entries(table.compiler));
export const VERSION_MACROS: ReadonlyMap<string, VersionMacro> = new Map(Object.entries(table.versions));
