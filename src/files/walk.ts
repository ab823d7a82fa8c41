import type { Dirent } from "node:fs";
import { join } from "node:path";
import type { Ignore } from "ignore";
import { library } from "../libraries.js";
import { kindOf } from "../translate/translator.js";
import { causeOf } from "./failures.js";
import type { GitIndex } from "./git.js";
import { isOwnFile, MANIFEST_FILE } from "./own-files.js";
import { listFolder, readFileSync } from "./system.js";

export interface Entry {
  /** From the root. */
  path: string;
  /** A folder is listed only where it is empty. */
  kind: "file" | "link" | "folder";
}

export interface Skipped {
  path: string;
  reason: string;
}

export interface Listing {
  entries: Entry[];
  skipped: Skipped[];
  unreadable: Skipped[];
}

interface IgnoreFile {
  /** The folder that holds it, with its slash. */
  prefix: string;
  rules: Ignore;
}

const VERSION_CONTROL = new Set([".git", ".hg", ".svn"]);

/** Lists folders of a project in a fixed order, without version control and build output. Links are not followed. */
export function walk(root: string, folders: string[], git: GitIndex, limit = Infinity): Listing {
  const listing: Listing = { entries: [], skipped: [], unreadable: [] };
  const visit = (folder: string, inherited: IgnoreFile[]): void => {
    const prefix = folder === "" ? "" : `${folder}/`;
    let children: Dirent[];
    try {
      children = listFolder(join(root, folder)).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      listing.unreadable.push({ path: folder, reason: causeOf(error) });
      return;
    }
    const has = (name: string): boolean => children.some((child) => child.name === name);
    const generated = folders.includes(folder) ? undefined : generatedBy(has);
    if (generated) return void listing.skipped.push({ path: folder, reason: generated });
    if (children.length === 0 && folder !== "") listing.entries.push({ path: folder, kind: "folder" });
    const ignores = has(".gitignore") ? [...inherited, ...readIgnoreFile(root, prefix)] : inherited;
    const isInIgnored = isIgnored(folder, true, ignores);
    for (const child of children) {
      const path = prefix + child.name;
      if (VERSION_CONTROL.has(child.name) || isOwnFile(child.name) || listing.entries.length >= limit) continue;
      // A source that git ignores, such as a local config.h, is still needed to build.
      const mayBeOutput = ignores.length > 0 && (isInIgnored || child.isDirectory() || !kindOf(path));
      if (mayBeOutput && isIgnored(path, child.isDirectory(), ignores) && !git.tracks(path)) {
        listing.skipped.push({ path, reason: "ignored by git" });
      } else if (child.isDirectory()) visit(path, ignores);
      else if (child.isFile() || child.isSymbolicLink())
        listing.entries.push({ path, kind: child.isFile() ? "file" : "link" });
      else listing.skipped.push({ path, reason: "not a regular file" });
    }
  };
  for (const folder of folders) visit(folder, ignoreFilesAbove(root, folder));
  return listing;
}

function generatedBy(has: (name: string) => boolean): string | undefined {
  if (has("CMakeCache.txt") && !has("CMakeLists.txt")) return "a CMake build folder";
  return has(MANIFEST_FILE) ? "the output of an earlier run" : undefined;
}

function ignoreFilesAbove(root: string, folder: string): IgnoreFile[] {
  const parts = folder === "" ? [] : folder.split("/");
  return parts.flatMap((_, depth) =>
    readIgnoreFile(
      root,
      parts
        .slice(0, depth)
        .map((part) => `${part}/`)
        .join(""),
    ),
  );
}

function readIgnoreFile(root: string, prefix: string): IgnoreFile[] {
  try {
    const text = readFileSync(join(root, prefix, ".gitignore"), "utf8");
    const ignore = library("ignore");
    return [{ prefix, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
  } catch {
    return [];
  }
}

/** The nearest file with a word on the path decides. */
function isIgnored(path: string, isFolder: boolean, ignores: IgnoreFile[]): boolean {
  for (const { prefix, rules } of ignores.toReversed()) {
    if (path.length <= prefix.length) continue;
    const { ignored, unignored } = rules.test(path.slice(prefix.length) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
