import { readPackageFile } from "../package-root.js";

/** By its path in mappings/. */
export function readTable<T>(path: string): T {
  return JSON.parse(readPackageFile(`mappings/${path}`)) as T;
}

/** A user's word may be `constructor`, which every object has. */
export function lookUp<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
