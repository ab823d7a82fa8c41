import { posix } from "node:path";
import { library } from "../libraries.js";
import { pathFrom } from "./paths.js";

export interface Globs {
  include: string[];
  exclude: string[];
  /** A folder that the globs also start from, besides the project's root and the current folder. */
  globsFrom?: string;
}

/** Tells the paths that are to be translated. A glob without a slash fits at any depth; a folder covers its files. */
export function pathFilter(root: string, { include, exclude, globsFrom }: Globs): (path: string) => boolean {
  const expand = (patterns: string[]): Set<string> => {
    if (patterns.length === 0) return new Set();
    const glob = library("fast-glob");
    const options = {
      dot: true,
      onlyFiles: false,
      followSymbolicLinks: false,
      suppressErrors: true,
      ignore: ["**/.git"],
    };
    const tidy = patterns.map((pattern) => pattern.replace(/\/+$/, ""));
    const fromRoot = tidy.map((pattern) => (pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`));
    const anchored = tidy.filter((pattern) => pattern.includes("/") && !pattern.startsWith("**"));
    const elsewhere = [".", globsFrom ?? "."].flatMap((cwd) =>
      glob.sync(anchored, { ...options, cwd, absolute: true }).map((path) => pathFrom(root, path)),
    );
    return new Set([...glob.sync(fromRoot, { ...options, cwd: root }), ...elsewhere, ...tidy]);
  };
  const [included, excluded] = [expand(include), expand(exclude)];
  const covers = (set: Set<string>, path: string): boolean =>
    set.has(path) || (path.includes("/") && covers(set, posix.dirname(path)));
  return (path) => (include.length === 0 || covers(included, path)) && !covers(excluded, path);
}
