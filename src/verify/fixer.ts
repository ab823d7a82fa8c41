// Writes repairs into the input.

import { basename, join } from "node:path";
import { writeAtomically } from "../files/atomic.js";
import { backUp } from "../files/backup.js";
import { readSource } from "../files/disk-project.js";
import { attempt } from "../files/failures.js";
import { realPath } from "../files/paths.js";
import { statSync } from "../files/system.js";
import { applyChanges, insert } from "../text/edits.js";
import { decode, encode } from "../text/encoding.js";
import { Lines } from "../text/lines.js";
import { groupedBy } from "../text/lists.js";
import { inputOffsetOf } from "../text/position-map.js";
import { compilerFix } from "../translate/compiler-rules.js";
import type { Repair } from "./repairs.js";

/** Remembers what it has done over the rounds of one run. */
export class Fixer {
  readonly remarks: string[] = [];
  private readonly backedUp = new Set<string>();

  /** In place, the input is the port. False where nothing could be repaired. */
  apply(repairs: Repair[], root: string, isInPlace: boolean): boolean {
    let hasChanged = false;
    for (const [file, own] of groupedBy(repairs, ({ located }) => located.file)) {
      const path = realPath(join(root, isInPlace ? own[0].located.path : file.path));
      const bytes = attempt("read", file.shownPath, () => readSource(path));
      const decoded = decode(bytes);
      // The user may have saved the file while the compiler ran.
      if (!decoded || decoded.text !== (isInPlace ? own[0].compiled : (file.texts?.before ?? own[0].compiled)))
        continue;
      if (!isInPlace && own[0].compiled !== (file.texts?.after ?? own[0].compiled)) continue;
      const inputOffset = (offset: number): number =>
        isInPlace || !file.texts ? offset : inputOffsetOf(file.map, offset);
      const texts = new Map(own.map(({ offset, text }) => [inputOffset(offset), text]));
      const changes = [...texts].map(([offset, text]) => ({ edits: [insert(offset, text)] }));
      this.write(path, file.shownPath, bytes, encode(decoded, applyChanges(decoded.text, changes).text));
      const lines = new Lines(decoded.text);
      for (const [offset, text] of texts)
        this.remarks.push(`${file.shownPath}:${lines.lineAt(offset)}: wrote ${text.trim()} [${compilerFix.id}]`);
      hasChanged = true;
    }
    return hasChanged;
  }

  private write(path: string, shown: string, old: Buffer, content: Buffer): void {
    if (!this.backedUp.has(path)) {
      const backup = attempt("back up", shown, () => backUp(path, old));
      this.remarks.push(`${shown} is repaired; its old text is in ${basename(backup)}`);
      this.backedUp.add(path);
    }
    const stats = statSync(path);
    attempt("write", shown, () => writeAtomically(path, content, { mode: stats.mode, owner: stats, durable: true }));
  }
}
