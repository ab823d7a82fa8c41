import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TextOptions, translate } from "../../../src/translate/translate-text.js";

export const fixtureFolder = join(import.meta.dirname, "../../../fixtures/warp");

import { supportFolder } from "../../helpers/support.js";

export { supportFolder };

export function fixture(name: string): string {
  return readFileSync(join(fixtureFolder, name), "utf8");
}

/** Writes a fixture's translation into a folder, with the probes' header beside it and the support headers inlined. */
export function writePorted(folder: string, name: string, options: TextOptions = {}): string {
  const files = { "probe.h": fixture("probe.h") };
  for (const path of ["probe.h", name]) {
    writeFileSync(join(folder, path), translate(fixture(path), { path, files, ...options }).text);
  }
  return join(folder, name);
}
