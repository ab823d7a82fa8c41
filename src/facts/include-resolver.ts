import { posix } from "node:path";
import { headerMapping } from "../mappings/headers.js";

/** The project's files, by their paths from its root. The core reads nothing else. */
export interface ProjectFiles {
  has(path: string): boolean;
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

  constructor(
    private readonly files: ProjectFiles,
    private readonly includeFolders: readonly string[],
  ) {}

  resolve(from: string, name: string, isAngled: boolean): string | undefined {
    const path = name.replaceAll("\\", "/");
    const folders = isAngled ? this.includeFolders : [posix.dirname(from), ...this.includeFolders];
    const direct = folders.map((folder) => posix.join(folder, path)).find((p) => p !== from && this.files.has(p));
    if (direct || (isAngled && STANDARD_HEADER.test(path))) return direct;
    const tail = path.replace(/^(?:\.\.?\/)+/, "");
    if (headerMapping(path)?.hip !== undefined) return this.inIncludeFolder(from, tail);
    const candidates = this.named(posix.basename(tail)).filter(
      (one) => one !== from && (one === tail || one.endsWith(`/${tail}`)),
    );
    return candidates.sort(
      (a, b) => sharedDepth(from, b) - sharedDepth(from, a) || a.length - b.length || (a < b ? -1 : 1),
    )[0];
  }

  /** A file that is merely called cuda.h does not hide the toolkit's unless its folder is likely to be searched. */
  private inIncludeFolder(from: string, tail: string): string | undefined {
    const parts = from.split("/").slice(0, -1);
    for (let depth = parts.length; depth >= 0; depth--) {
      const paths = INCLUDE_FOLDERS.map((folder) => [...parts.slice(0, depth), folder, tail].join("/"));
      const found = paths.find((path) => path !== from && this.files.has(path));
      if (found) return found;
    }
    return undefined;
  }

  private named(fileName: string): string[] {
    if (!this.byFileName) {
      this.byFileName = new Map();
      for (const path of this.files.list()) {
        const name = posix.basename(path);
        const paths = this.byFileName.get(name);
        if (paths) paths.push(path);
        else this.byFileName.set(name, [path]);
      }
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
