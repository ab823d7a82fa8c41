import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { HeaderMapping, NameTable, TableIndex } from "../../../src/mappings/types.js";

/** One entry a line, in byte order, so that a new release shows as a readable diff. */
export function formatEntries(entries: Record<string, unknown>, indent: string): string {
  const lines = Object.keys(entries)
    .sort()
    .map((key) => `\n${indent}  ${JSON.stringify(key)}: ${JSON.stringify(entries[key])}`);
  return `{${lines.join(",")}\n${indent}}`;
}

function formatTable({ library, api, advice, names, patterns }: NameTable): string {
  const parts = Object.entries({ library, api, advice }).map(([key, text]) => `"${key}": ${JSON.stringify(text)}`);
  parts.push(`"names": ${formatEntries(names, "  ")}`);
  if (patterns) parts.push(`"patterns": [\n${patterns.map((each) => `    ${JSON.stringify(each)}`).join(",\n")}\n  ]`);
  return `{\n  ${parts.join(",\n  ")}\n}\n`;
}

/** The recipe's prefixes, plus each name that they miss. */
export function prefixesOf(table: NameTable, declared: string[]): string[] {
  const prefixes = [...declared];
  for (const name of Object.keys(table.names).sort()) {
    if (!prefixes.some((prefix) => name.startsWith(prefix))) prefixes.push(name);
  }
  return prefixes;
}

export function writeMappings(
  folder: string,
  tables: Map<string, NameTable>,
  index: TableIndex,
  headers: Record<string, HeaderMapping>,
): void {
  mkdirSync(join(folder, "names"), { recursive: true });
  for (const [name, table] of tables) writeFileSync(join(folder, "names", `${name}.json`), formatTable(table));
  writeFileSync(join(folder, "index.json"), `${formatEntries(index, "")}\n`);
  writeFileSync(join(folder, "headers.json"), `${formatEntries(headers, "")}\n`);
}
