// What a run has seen of the disk. A later run that sees the same would make the same of it.
import { digestOf } from "./manifest.js";

export interface Journal {
  /** Each file that was read, to its digest. */
  digests: Map<string, string>;
  /** Those that every result may rest on. */
  shared: Set<string>;
  /** The files that were looked for beyond the listing, and the folders, with a slash at their end. */
  found: Map<string, boolean>;
}

const UNREADABLE = "unreadable";
/** Equals no digest. */
const CHANGING = "changing";

export function emptyJournal(): Journal {
  return { digests: new Map(), shared: new Set(), found: new Map() };
}

export function noteContent(journal: Journal, path: string, bytes: Uint8Array | undefined): void {
  noteDigest(journal, path, bytes ? digestOf(bytes) : UNREADABLE);
}

function noteDigest({ digests }: Journal, path: string, digest: string): void {
  digests.set(path, (digests.get(path) ?? digest) === digest ? digest : CHANGING);
}

export function addJournal(journal: Journal, other: Journal): void {
  for (const [path, digest] of other.digests) noteDigest(journal, path, digest);
  for (const path of other.shared) journal.shared.add(path);
  for (const [path, isFound] of other.found) journal.found.set(path, isFound);
}

/** Whether it is the same in all threads, and from the start of the run to its end. */
export function isSteady({ digests }: Journal): boolean {
  return ![...digests.values()].includes(CHANGING);
}
