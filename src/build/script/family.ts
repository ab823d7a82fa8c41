// A script with the files that it includes and, for a fragment, with those that include it.
import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { unquote } from "../flags.js";
import { buildKindOf } from "../kinds.js";
import { parseMake } from "./parse-make.js";
import { parseShell } from "./parse-shell.js";
import type { Script } from "./script.js";

export interface Family {
  /** The script itself comes first. */
  scripts: Script[];
  /** Whether a variable that none of them sets can only come from the user. */
  isWhole: boolean;
}

const DEPENDENCY_FILES = /\.(?:d|dep|deps|depend|P)\b|dep/i;
const INCLUDE_LINE = /^[ \t]*[-s]?include[ \t].*/gm;
const MOST_INCLUDERS = 20;

interface IncludeLines {
  path: string;
  words: string[];
}

const includeLines = new WeakMap<ProjectFiles, IncludeLines[]>();

/** A file of Make's that other files include. */
export function isFragment(path: string): boolean {
  return !/^(?:GNU)?[Mm]akefile$/.test(posix.basename(path));
}

export function familyOf(script: Script, files: ProjectFiles): Family {
  const scripts = new Map([[script.path, script]]);
  const parse = script.dialect === "make" ? parseMake : parseShell;
  const add = (path: string): void => {
    const text = scripts.has(path) ? undefined : files.read(path);
    if (text !== undefined) scripts.set(path, parse(path, text));
  };
  const includers = script.dialect === "make" && isFragment(script.path) ? includersOf(script.path, files) : [];
  for (const path of includers.slice(0, MOST_INCLUDERS)) add(path);
  let isWhole = includers.every((path) => path === script.path);
  for (const member of scripts.values()) {
    for (const include of member.includes) {
      const found = resolveInclude(unquote(include.text), [member.path, script.path], files);
      if (found) add(found);
      else if (!DEPENDENCY_FILES.test(include.text)) isWhole = false;
    }
  }
  const callers =
    script.dialect === "make" ? exportingMakefiles(script.path, files).filter(({ path }) => !scripts.has(path)) : [];
  return { scripts: [...scripts.values(), ...callers], isWhole: isWhole && callers.length === 0 };
}

/** The Makefiles above that run make and hand variables down. Only their variables count, and none for certain. */
function exportingMakefiles(below: string, files: ProjectFiles): Script[] {
  const folders = below.split("/").slice(0, -1);
  return folders.flatMap((_, depth) => {
    const path = [...folders.slice(0, depth), "Makefile"].join("/");
    const text = files.read(path) ?? "";
    if (!/^\s*export\b/m.test(text) || !/\$[({]MAKE[)}]|\bmake +(?:-C|--directory)|&& *make\b/.test(text)) return [];
    const { assignments, ...rest } = parseMake(path, text);
    return [{ ...rest, commands: [], assignments: assignments.map((one) => ({ ...one, isCertain: false })) }];
  });
}

/** A Makefile whose include leads to another file of that name is not among them. */
function includersOf(fragment: string, files: ProjectFiles): string[] {
  const name = posix.basename(fragment);
  const mayBeMeant = (path: string, written: string): boolean =>
    written.includes(name) && (resolveInclude(unquote(written), [path], files) ?? fragment) === fragment;
  return includeLinesIn(files)
    .filter(({ path, words }) => words.some((word) => mayBeMeant(path, word)))
    .map(({ path }) => path);
}

function includeLinesIn(files: ProjectFiles): IncludeLines[] {
  let known = includeLines.get(files);
  if (!known) {
    known = files
      .list()
      .filter((path) => buildKindOf(path) === "make")
      .map((path) => ({ path, words: (files.read(path)?.match(INCLUDE_LINE) ?? []).join(" ").split(/\s+/) }));
    includeLines.set(files, known);
  }
  return known;
}

/** `$(TOP)/make/common.mk` is looked for in the folders above, since that is where such a variable points. */
function resolveInclude(written: string, from: string[], files: ProjectFiles): string | undefined {
  const tail = written.replace(/^.*[)}]\/?|^\$\w+\//, "");
  for (const path of from) {
    for (let folder = posix.dirname(path); tail !== ""; folder = posix.dirname(folder)) {
      if (files.has(posix.join(folder, tail))) return posix.join(folder, tail);
      if (tail === written || folder === "." || folder === "/") break;
    }
  }
  return undefined;
}
