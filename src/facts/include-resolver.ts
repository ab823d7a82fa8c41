import { posix } from "node:path";
import { headerMapping } from "../mappings/headers.js";
import { isSupportFile } from "../mappings/support-folder.js";
import { addTo, groupedBy } from "../text/lists.js";

/** The project's files, by their paths from its root. The core reads nothing else. */
export interface ProjectFiles {
  has(path: string): boolean;
  hasFolder(path: string): boolean;
  /** Whether the user keeps a file out of the port. */
  isExcluded(path: string): boolean;
  /**
   * Undefined for a file that is missing, unreadable or binary. Every result counts as resting on it, unless the caller
   * says that it keeps a `Trail` of those that do.
   */
  read(path: string, hasTrail?: boolean): string | undefined;
  /** Asked for only when an include is not next to the file that names it. */
  list(): readonly string[];
}

const INCLUDE_FOLDERS = ["include", "includes", "inc", "headers", "Include"];
const STANDARD_HEADER =
  /^(?:[a-z_]+|(?:sys|bits|linux|GL|hip)\/.*|(?:assert|complex|ctype|errno|fcntl|float|inttypes|limits|malloc|math|memory|omp|pthread|signal|std\w+|strings?|time|unistd|windows|getopt|mpi)\.h)$/;

/** Finds the project file that an include names, without knowing the build's -I flags. */
export class IncludeResolver {
  private byName?: Map<string, string[]>;
  private readonly byTailAndFolder = new Map<string, Map<string, string[]>>();
  private readonly likely = new Map<string, string[]>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly includeFolders: readonly string[],
  ) {}

  resolve(from: string, name: string, isAngled: boolean): string | undefined {
    // A file that is not all UTF-8 is read byte by byte, and the name in it may still be UTF-8.
    const asBytes = /[\x80-\xff]/.test(name) ? Buffer.from(name, "latin1").toString() : undefined;
    return this.find(from, name, isAngled) ?? (asBytes && this.find(from, asBytes, isAngled));
  }

  private find(from: string, name: string, isAngled: boolean): string | undefined {
    const path = name.replaceAll("\\", "/");
    const home = posix.dirname(from);
    const direct = this.firstFile(isAngled ? this.includeFolders : [home, ...this.includeFolders], path, from);
    if (direct || (isAngled && STANDARD_HEADER.test(path))) return direct;
    const tail = path.replace(/^(?:\.\.?\/)+/, "");
    // A file that is merely called cuda.h does not hide the toolkit's unless its folder is likely to be searched.
    if (headerMapping(path)?.hip !== undefined) return this.firstFile(this.likelyFolders(home), tail, from);
    return this.nearestEndingIn(tail, from);
  }

  /** Of those that share the most folders with `from`, the one with the shortest path. */
  private nearestEndingIn(tail: string, from: string): string | undefined {
    let byFolder = this.byTailAndFolder.get(tail);
    if (!byFolder) {
      byFolder = new Map();
      const paths = this.endingIn(tail).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
      for (const path of paths) for (const folder of foldersAbove(path)) addTo(byFolder, folder, path);
      this.byTailAndFolder.set(tail, byFolder);
    }
    for (const folder of foldersAbove(from)) {
      const found = byFolder.get(folder)?.find((path) => path !== from);
      if (found) return found;
    }
    return undefined;
  }

  private firstFile(folders: readonly string[], name: string, except: string): string | undefined {
    for (const folder of folders) {
      const path = posix.join(folder, name);
      if (path !== except && this.files.has(path)) return path;
    }
    return undefined;
  }

  /** The nearest first. */
  private likelyFolders(home: string): string[] {
    let folders = this.likely.get(home);
    if (!folders) {
      const prefix = home === "." ? "" : `${home}/`;
      const own = INCLUDE_FOLDERS.map((name) => prefix + name).filter((path) => this.files.hasFolder(path));
      folders = posix.dirname(home) === home ? own : [...own, ...this.likelyFolders(posix.dirname(home))];
      this.likely.set(home, folders);
    }
    return folders;
  }

  private endingIn(tail: string): string[] {
    this.byName ??= groupedBy(this.files.list(), nameOf);
    const named = this.byName.get(nameOf(tail)) ?? [];
    return named.filter((path) => (path === tail || path.endsWith(`/${tail}`)) && !isSupportFile(path));
  }
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `a/b/`, `a/` and the empty string for `a/b/c.h`. */
export function foldersAbove(path: string): string[] {
  const folders = [""];
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) folders.unshift(path.slice(0, at + 1));
  return folders;
}
