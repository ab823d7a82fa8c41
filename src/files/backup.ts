import { writeAtomically } from "./atomic.js";
import { BACKUP_SUFFIX } from "./own-files.js";
import { inspect } from "./paths.js";
import { readFileSync, statSync } from "./system.js";

/** Copies a file to `FILE.prehip`, or to the next free number, unless a backup holds these bytes. Returns the name. */
export function backUp(file: string, content: Buffer): string {
  const stats = statSync(file);
  for (let number = 0; ; number++) {
    const backup = `${file}${number === 0 ? "" : `.${number}`}${BACKUP_SUFFIX}`;
    const existing = inspect(backup);
    if (!existing) writeAtomically(backup, content, { mode: stats.mode, durable: true, owner: stats });
    if (!existing || (existing.isFile() && readFileSync(backup).equals(content))) return backup;
  }
}
