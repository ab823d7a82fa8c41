import { posix } from "node:path";
import { headerMapping } from "../mappings/headers.js";
import { addTo } from "../text/lists.js";

/** The project's files, by their paths from its root. The core reads nothing else. */
export interface ProjectFiles {
  has(path: string): boolean;
  hasFolder(path: string): boolean;
  /** Whether the user keeps a file out of the port. */
  isExcluded(path: string): boolean;
  /** Undefined for a file that is missing, unreadable or binary. */
  read(path: string): string | undefined;
  /** Asked for only when an include is not next to the file that names it. */
  list(): readonly string[];
}

const INCLUDE_FOLDERS = ["include", "includes", "inc", "headers", "Include"];
const STANDARD_HEADER =
  /^(?:[a-z_]+|(?:sys|bits|linux|GL|hip)\/.*|(?:assert|complex|ctype|errno|fcntl|float|inttypes|limits|malloc|math|memory|omp|pthread|signal|std\w+|strings?|time|unistd|windows|getopt|mpi)\.h)$/;

/** Finds the project file that an include names, without knowing the build's -I flags. */
export class IncludeResolver {
  private byFileName?: Map<string, string[]>;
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
    const candidates = this.named(tail.slice(tail.lastIndexOf("/") + 1)).filter(
      (one) => one !== from && (one === tail || one.endsWith(`/${tail}`)),
    );
    return candidates.sort(
      (a, b) => sharedDepth(from, b) - sharedDepth(from, a) || a.length - b.length || (a < b ? -1 : 1),
    )[0];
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

  private named(fileName: string): string[] {
    if (!this.byFileName) {
      this.byFileName = new Map();
      for (const path of this.files.list()) addTo(this.byFileName, posix.basename(path), path);
    }
    return this.byFileName.get(fileName) ?? [];
  }
}

function sharedDepth(a: string, b: string): number {
  const [left, right] = [a.split("/"), b.split("/")];
  let depth = 0;
  while (depth < Math.min(left.length, right.length) - 1 && left[depth] === right[depth]) depth++;
  return depth;
}
