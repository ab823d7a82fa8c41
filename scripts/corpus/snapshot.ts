import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import glob from "fast-glob";

/** The files of a tree at one moment. Paths are relative to its root. */
export class Snapshot {
  readonly files: ReadonlySet<string>;
  readonly #digests = new Map<string, string>();

  constructor(readonly root: string) {
    const entries = glob.sync("**", {
      cwd: root,
      dot: true,
      followSymbolicLinks: false,
      onlyFiles: false,
      objectMode: true,
      ignore: ["**/.git/**"],
    });
    const isFile = (entry: glob.Entry): boolean => entry.dirent.isFile() || entry.dirent.isSymbolicLink();
    this.files = new Set(
      entries
        .filter(isFile)
        .map((entry) => entry.path)
        .sort(),
    );
  }

  /** Undefined where there is no such file, or it is a link to something other than a file. */
  read(path: string): Buffer | undefined {
    try {
      return readFileSync(join(this.root, path));
    } catch {
      return undefined;
    }
  }

  digest(path: string): string {
    let digest = this.#digests.get(path);
    if (digest === undefined) {
      const content = this.read(path);
      digest = content ? createHash("sha1").update(content).digest("base64") : "absent";
      this.#digests.set(path, digest);
    }
    return digest;
  }

  /** The tree's name for `path` as seen from `folder`, or undefined where it lies outside. */
  nameOf(folder: string, path: string): string | undefined {
    const name = relative(this.root, resolve(this.root, folder, path));
    return name.startsWith("../") ? undefined : name;
  }
}
