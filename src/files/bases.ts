// The text of each file as the last run made it, which a merge with hand edits starts from.

import { join } from "node:path";
import { library } from "../libraries.js";
import { digestOf } from "./manifest.js";
import { BASES_FILE } from "./own-files.js";
import { readFileSync } from "./system.js";

/** Larger files are data, and a change on both sides is a conflict. */
export const LARGEST_BASE = 2 ** 22;

/** By digest. */
export type Bases = Map<string, Buffer>;

/** Each entry is a line with the digest and the length, and then the bytes. */
export function packBases(bases: Bases): Buffer {
  const parts = [...bases]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([digest, content]) => [Buffer.from(`${digest} ${content.length}\n`), content]);
  return library("node:zlib").gzipSync(Buffer.concat(parts), { level: 1 });
}

/** A missing or damaged file gives none, which only makes merges more cautious. */
export function readBases(folder: string): Bases {
  const bases: Bases = new Map();
  try {
    const all = library("node:zlib").gunzipSync(readFileSync(join(folder, BASES_FILE)));
    for (let at = 0, end = all.indexOf("\n"); end >= 0; end = all.indexOf("\n", at)) {
      const [digest = "", length] = all.toString("latin1", at, end).split(" ");
      at = end + 1 + (Math.abs(Number(length)) || 0);
      const content = all.subarray(end + 1, at);
      if (digestOf(content) === digest) bases.set(digest, content);
    }
  } catch {
    return new Map();
  }
  return bases;
}
