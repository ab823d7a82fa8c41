// Carries the edits in an output folder over to a new port.

import { join } from "node:path";
import type { Bases } from "./bases.js";
import { LARGEST_BASE, packBases, readBases } from "./bases.js";
import type { Merged } from "./merge.js";
import { hasConflicts, isMergeable, merge } from "./merge.js";
import { inspect } from "./paths.js";
import type { Output } from "./plan.js";
import { readFileSync } from "./system.js";

export class HandEdits {
  /** The files that are merged in this run, to the digests of the texts that they were edited from. */
  readonly oldBases = new Map<string, string>();
  private readonly outputs = new Map<string, Output>();
  private stored?: Bases;

  constructor(
    private readonly folder: string,
    private readonly isSource: (path: string) => boolean,
  ) {}

  /** The next run may need this output as a base. */
  remember(digest: string, output: Output): void {
    if (output.kind === "text" || (output.kind === "copy" && this.isSource(output.path)))
      this.outputs.set(digest, output);
  }

  /** With no content where the file stays as it is. Undefined where it is no text. */
  merged(output: Output, digest: string, base: string | undefined): Partial<Merged> | undefined {
    const path = join(this.folder, output.path);
    const edited = (inspect(path)?.size ?? 0) <= LARGEST_BASE ? readFileSync(path) : undefined;
    if (base === digest) return { hasConflicts: !!edited && hasConflicts(edited) };
    const fresh = textOf(output);
    if (!edited || !fresh || !isMergeable(edited)) return undefined;
    this.stored ??= readBases(this.folder);
    if (base) this.oldBases.set(output.path, base);
    const { content, ...rest } = merge(edited, this.stored.get(base ?? ""), fresh);
    return content.equals(edited) ? rest : { content, ...rest };
  }

  packed(): Buffer {
    const bases: Bases = new Map();
    const add = (digest: string, content: Buffer | undefined): unknown => content && bases.set(digest, content);
    for (const [digest, output] of this.outputs) add(digest, textOf(output));
    for (const digest of this.oldBases.values()) add(digest, this.stored?.get(digest));
    return packBases(bases);
  }
}

function textOf(output: Output): Buffer | undefined {
  const isSmall = output.kind === "copy" && (inspect(output.source)?.size ?? Infinity) <= LARGEST_BASE;
  const content =
    output.kind === "text" ? Buffer.from(output.content) : isSmall ? readFileSync(output.source) : undefined;
  return content && content.length <= LARGEST_BASE && isMergeable(content) ? content : undefined;
}
