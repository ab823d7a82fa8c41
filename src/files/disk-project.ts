import { closeSync, fstatSync, readSync } from "node:fs";
import { join } from "node:path";
import type { ProjectFiles } from "../facts/include-resolver.js";
import { LARGEST_SCANNED, MEGABYTE } from "../scan/size-limit.js";
import { decode } from "../text/encoding.js";
import { UserError } from "../text/user-error.js";
import { GitIndex } from "./git.js";
import { type Journal, noteContent } from "./journal.js";
import { type Globs, pathFilter } from "./path-filter.js";
import { inspect, isInside, pathFrom, realPath } from "./paths.js";
import { markedRoot } from "./selection.js";
import { listFolder, openSync, readFileSync, statSync } from "./system.js";
import { walk } from "./walk.js";

const LARGEST_SOURCE = 128 * MEGABYTE;

/** Most files are asked for twice or more. */
const MOST_HELD = 24 * MEGABYTE;

const LARGEST_SEARCH = 200_000;
/** A file with no config or repository above it may lie in a folder, such as a home folder, that is no project. */
const LARGEST_SEARCH_UNMARKED = 5000;

export function readSource(path: string, largest = LARGEST_SOURCE): Buffer {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    if (size > largest) throw new UserError(`it is larger than ${largest / MEGABYTE} MB`);
    // A byte to spare shows that the end was reached, and saves asking again.
    const bytes = Buffer.allocUnsafe(size + 1);
    const length = readSync(file, bytes, 0, size + 1, 0);
    return length === size ? bytes.subarray(0, size) : readFileSync(file);
  } finally {
    closeSync(file);
  }
}

/** A project's files as the core reads them. Without `paths`, the folder is listed when an include asks for it. */
export class DiskProject implements ProjectFiles {
  private readonly known = new Map<string, boolean>();
  private readonly folders = new Map<string, Set<string> | null>();
  private readonly contents = new Map<string, Buffer>();
  private heldBytes = 0;
  /** Kept only where a cache will need it. */
  journal?: Journal;
  private isWanted?: (path: string) => boolean;

  constructor(
    private readonly root: string,
    private readonly globs: Globs,
    private paths?: readonly string[],
    files: Iterable<string> = [],
  ) {
    for (const path of files) this.known.set(path, true);
  }

  has(path: string): boolean {
    let exists = this.known.get(path);
    if (exists === undefined) {
      exists = this.mayExist(path) && this.isFile(path);
      this.known.set(path, exists);
      this.journal?.found.set(path, exists);
    }
    return exists;
  }

  isExcluded(path: string): boolean {
    this.isWanted ??= pathFilter(this.root, this.globs);
    return !this.isWanted(path);
  }

  hasFolder(path: string): boolean {
    const exists = this.mayExist(path) && inspect(join(this.root, path)) !== undefined;
    this.journal?.found.set(`${path}/`, exists);
    return exists;
  }

  read(path: string, hasTrail = false): string | undefined {
    if (!this.has(path)) return undefined;
    if (!hasTrail) this.journal?.shared.add(path);
    try {
      return decode(this.bytesOf(path, LARGEST_SCANNED))?.text;
    } catch {
      return undefined;
    }
  }

  /** As the journal has it. */
  digestOf(path: string): string | undefined {
    try {
      this.bytesOf(path);
    } catch {
      // The journal notes that too.
    }
    return this.journal?.digests.get(path);
  }

  /** Throws where the file cannot be read, or is larger. */
  bytesOf(path: string, largest = LARGEST_SOURCE): Buffer {
    let bytes = this.contents.get(path);
    if (bytes) return bytes;
    try {
      bytes = readSource(join(this.root, path), largest);
    } finally {
      if (this.journal) noteContent(this.journal, path, bytes);
    }
    this.heldBytes += bytes.length;
    if (this.heldBytes < MOST_HELD) this.contents.set(path, bytes);
    return bytes;
  }

  list(): readonly string[] {
    const limit = (): number => (markedRoot(this.root, true) ? LARGEST_SEARCH : LARGEST_SEARCH_UNMARKED);
    this.paths ??= walk(this.root, [""], new GitIndex(this.root), limit()).entries.map(({ path }) => path);
    return this.paths;
  }

  /** Most of what is looked for is not there, which one listing of its folder settles for all. */
  private mayExist(path: string): boolean {
    const slash = path.lastIndexOf("/");
    const name = path.slice(slash + 1);
    if (slash === 0 || name === ".." || name === "." || !/^[ -~]+$/.test(name)) return true;
    return this.namesIn(slash < 0 ? "." : path.slice(0, slash))?.has(name.toLowerCase()) ?? true;
  }

  /** In lower case, since the file system may ignore case. Null for a folder that cannot be listed. */
  private namesIn(folder: string): Set<string> | null {
    let names = this.folders.get(folder);
    if (names === undefined) {
      try {
        names = new Set(
          this.mayExist(folder) ? listFolder(join(this.root, folder)).map(({ name }) => name.toLowerCase()) : [],
        );
      } catch {
        names = null;
      }
      this.folders.set(folder, names);
    }
    return names;
  }

  private isFile(path: string): boolean {
    try {
      return statSync(join(this.root, path), { throwIfNoEntry: false })?.isFile() ?? false;
    } catch {
      return false;
    }
  }
}

/** From the root. The toolkit's own folder is left out, or CUDA's headers would count as the project's. */
export function includeFoldersFrom(root: string, folders: string[]): string[] {
  const isToolkit = (folder: string): boolean =>
    ["cuda_runtime_api.h", "stdio.h", "thrust/version.h", "cub/cub.cuh"].some(
      (name) => !isInside(root, folder) && inspect(join(folder, name)),
    );
  return folders
    .map(realPath)
    .filter((folder) => !isToolkit(folder))
    .map((folder) => pathFrom(root, folder) || ".");
}
