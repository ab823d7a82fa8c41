import { readdirSync, readFileSync } from "node:fs";
import { loadTable, tableNames } from "../../src/mappings/tables.js";
import type { HeaderMapping, NameMapping } from "../../src/mappings/types.js";

const folder = new URL("../../mappings/", import.meta.url);

export const readMappings = (path: string) => JSON.parse(readFileSync(new URL(path, folder), "utf8"));
export const filesIn = (name: string) => readdirSync(new URL(name, folder)).map((file) => `${name}/${file}`);

export const entries: (NameMapping & { name: string; table: string })[] = tableNames().flatMap((table) =>
  Object.entries(loadTable(table).names).map(([name, entry]) => ({ ...entry, name, table })),
);

export const headers = Object.entries<HeaderMapping>(readMappings("headers.json")).map(([name, entry]) => ({
  ...entry,
  name,
}));
