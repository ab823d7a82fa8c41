import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { library } from "../libraries.js";
import { attempt } from "./failures.js";
import { realPath } from "./paths.js";

export function temporaryFolder(): string {
  const parent = library("node:os").tmpdir();
  return realPath(attempt("create a folder in", parent, () => mkdtempSync(join(parent, "hipify-"))));
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = temporaryFolder();
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
