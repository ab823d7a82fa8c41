// Which files a run covers, and which folder is the project's root.

import { basename, dirname, join, resolve } from "node:path";
import { SUPPORT_FOLDER } from "../mappings/support-folder.js";
import { UserError } from "../text/user-error.js";
import { attempt } from "./failures.js";
import { GitIndex } from "./git.js";
import { CONFIG_FILE } from "./own-files.js";
import { ancestors, commonFolder, inspect, isInside, pathFrom, realPath } from "./paths.js";
import { statSync } from "./system.js";
import { type Listing, walk } from "./walk.js";

export interface Selection extends Listing {
  root: string;
  git: GitIndex;
  /** The files that were named one by one. */
  named: Set<string>;
  /** Whether the entries are all that the root holds. */
  isWholeTree: boolean;
  /** A path from the root as the user would write it. */
  show(path: string): string;
}

interface Input {
  written: string;
  real: string;
  isFolder: boolean;
}

/** With `isCopied`, the root is what the output folder mirrors. */
export function select(paths: string[], isCopied: boolean): Selection {
  const inputs = paths.map((written) => readInput(written, isCopied));
  const root = isCopied ? mirroredFolder(inputs) : projectRoot(inputs);
  const git = new GitIndex(root);
  const folders = [...new Set(inputs.filter((input) => input.isFolder).map(({ real }) => real))];
  const outermost = folders.filter((folder) => !folders.some((other) => other !== folder && isInside(other, folder)));
  const listing = walk(
    root,
    outermost.map((folder) => pathFrom(root, folder)),
    git,
  );
  const named = new Set(inputs.filter((input) => !input.isFolder).map(({ real }) => pathFrom(root, real)));
  const listed = new Set(listing.entries.map(({ path }) => path));
  for (const path of named) if (!listed.has(path)) listing.entries.push({ path, kind: "file" });
  listing.entries.sort((a, b) => (a.path < b.path ? -1 : 1));
  const spellings = new Map(inputs.map(({ real, written }) => [real, written]));
  const only = inputs.length === 1 ? inputs[0] : undefined;
  const show = (path: string): string => {
    if (only?.real === root) return path === "" ? only.written : join(only.written, path);
    const real = join(root, path);
    const around = inputs.find((input) => input.isFolder && isInside(input.real, real));
    return (
      spellings.get(real) ??
      (around ? join(around.written, pathFrom(around.real, real)) : pathFrom(realPath("."), real))
    );
  };
  return { ...listing, root, git, named, isWholeTree: outermost.includes(root), show };
}

function readInput(written: string, isCopied: boolean): Input {
  const stats = attempt("read", written, () => statSync(written));
  if (!stats.isFile() && !stats.isDirectory()) throw new UserError(`cannot read ${written}: it is not a regular file`);
  const isFolder = stats.isDirectory();
  const place = join(realPath(dirname(resolve(written))), basename(written));
  const real = realPath(written);
  if (isFolder || real === place) return { written, real, isFolder };
  // A link to a file stands for that file only where both belong to one project.
  const staysInside = isInside(markedRoot(dirname(place), true) ?? dirname(place), real);
  return { written, real: staysInside && !isCopied ? real : place, isFolder };
}

function mirroredFolder(inputs: Input[]): string {
  const [only] = inputs;
  if (only?.isFolder && inputs.every(({ real }) => real === only.real)) return only.real;
  return commonFolder(inputs.map(({ real }) => dirname(real)));
}

/** The same for a few files as for their whole tree, so that both runs write the same includes. */
function projectRoot(inputs: Input[]): string {
  const common = commonFolder(inputs.map(({ real, isFolder }) => (isFolder ? real : dirname(real))));
  const isOneFolder = inputs.length === 1 && !!inputs[0]?.isFolder;
  const here = realPath(".");
  const fallback = !isOneFolder && isInside(here, common) && dirname(here) !== here ? here : common;
  return markedRoot(common, !isOneFolder) ?? fallback;
}

/** The nearest folder with a config or support headers, up to the repository's top. */
export function markedRoot(
  folder: string,
  takesRepository: boolean,
  marks = [CONFIG_FILE, SUPPORT_FOLDER],
): string | undefined {
  for (const candidate of ancestors(folder)) {
    if (marks.some((name) => inspect(join(candidate, name)))) return candidate;
    if (inspect(join(candidate, ".git"))) return takesRepository ? candidate : undefined;
  }
  return undefined;
}
