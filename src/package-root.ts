import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** Loads a library where it is first needed, which keeps it out of the start of every other run. */
export const requireLate = createRequire(import.meta.url);

/** Reads a file that ships with the package. This module sits one folder down, in src/ as in dist/. */
export function readPackageFile(path: string): string {
  return readFileSync(packageUrl(path), "utf8");
}

export function packageUrl(path: string): URL {
  return new URL(`../${path}`, import.meta.url);
}
