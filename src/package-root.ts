import { readFileSync } from "node:fs";

/** Reads a file that ships with the package. This module sits one folder down, in src/ as in dist/. */
export function readPackageFile(path: string): string {
  return readFileSync(packageUrl(path), "utf8");
}

export function packageUrl(path: string): URL {
  return new URL(`../${path}`, import.meta.url);
}
