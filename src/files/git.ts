import { join } from "node:path";
import { library } from "../libraries.js";
import { ancestors, inspect } from "./paths.js";

const LARGEST_LISTING = 2 ** 30;

/** git's name for a file's content. */
export function blobId(content: Uint8Array, algorithm = "sha1"): string {
  return library("node:crypto").createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest("hex");
}

/** What git's index says of the files under a folder. Git is asked once, and only when it matters. */
export class GitIndex {
  private blobs?: Map<string, string>;

  constructor(private readonly root: string) {}

  /** Whether git tracks this file, or something in this folder. */
  tracks(path: string): boolean {
    return this.read().has(path);
  }

  /** Whether git can give back exactly these bytes. */
  holds(path: string, content: Buffer): boolean {
    const id = this.read().get(path);
    return id === blobId(content, id?.length === 64 ? "sha256" : "sha1");
  }

  private read(): Map<string, string> {
    if (this.blobs) return this.blobs;
    this.blobs = new Map();
    if (!ancestors(this.root).some((folder) => inspect(join(folder, ".git")))) return this.blobs;
    const { spawnSync } = library("node:child_process");
    // A repository's own config can name a program as its file monitor.
    const args = ["-c", "core.fsmonitor=false", "-C", this.root, "ls-files", "--stage", "--recurse-submodules", "-z"];
    // In a hook these may name a temporary index, which git throws away when the hook stops the commit.
    const env = { ...process.env, GIT_INDEX_FILE: undefined, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
    const { stdout } = spawnSync("git", args, { env, encoding: "utf8", maxBuffer: LARGEST_LISTING });
    for (const [, id = "", path = ""] of (stdout ?? "").matchAll(/\d+ (\w+) \d\t([^\0]+)\0/g)) {
      this.blobs.set(path, id);
      for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1))
        this.blobs.set(path.slice(0, end), "");
    }
    return this.blobs;
  }
}
