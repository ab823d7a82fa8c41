// A script with the files that it includes and, for a fragment, with those that include it.

import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { SUPPORT_FOLDER } from "../../mappings/support-folder.js";
import { ScriptIncludes } from "./includes.js";
import { parseMake } from "./parse-make.js";
import { parseShell } from "./parse-shell.js";
import type { Script } from "./script.js";

export interface Family {
  /** The script itself comes first. */
  scripts: Script[];
  /** The Makefiles above it that run make and hand variables down. Only their variables count, and none for certain. */
  callers: Script[];
  /** Whether a variable that none of them sets can only come from the user. */
  isWhole: boolean;
  /** Whether there are more includers than were read. */
  isCut: boolean;
}

const DEPENDENCY_FILES = /\.(?:d|dep|deps|depend|P)\b|dep/i;
const MOST_INCLUDERS = 20;

/** A file of Make's that other files include. */
export function isFragment(path: string): boolean {
  return !/^(?:GNU)?[Mm]akefile$/.test(posix.basename(path));
}

export function familyOf(script: Script, files: ProjectFiles): Family {
  const includes = ScriptIncludes.of(files);
  const scripts = new Map([[script.path, script]]);
  const parse = script.dialect === "make" ? parseMake : parseShell;
  const add = (path: string, isOneOfSeveral = false): void => {
    const text = scripts.has(path) ? undefined : files.read(path);
    if (text !== undefined) scripts.set(path, isOneOfSeveral ? uncertain(parse(path, text)) : parse(path, text));
  };
  const includers = script.dialect === "shell" || isFragment(script.path) ? includes.includersOf(script.path) : [];
  for (const path of includers.slice(0, MOST_INCLUDERS)) add(path);
  let isWhole = includers.length === 0;
  for (const member of scripts.values()) {
    for (const { text } of member.includes) {
      const { paths, isComputed } = includes.resolve(text, [member.path, script.path]);
      // The other files that a computed name may stand for are not read along with this one.
      if (!paths.includes(script.path)) for (const path of paths.slice(0, MOST_INCLUDERS)) add(path, isComputed);
      if ((isComputed || paths.length === 0) && !DEPENDENCY_FILES.test(text) && !text.includes(SUPPORT_FOLDER))
        isWhole = false;
    }
  }
  const callers =
    script.dialect === "make" ? exportingMakefiles(script.path, files).filter(({ path }) => !scripts.has(path)) : [];
  return {
    scripts: [...scripts.values()],
    callers,
    isWhole: isWhole && callers.length === 0,
    isCut: includers.length > MOST_INCLUDERS,
  };
}

function exportingMakefiles(below: string, files: ProjectFiles): Script[] {
  const folders = below.split("/").slice(0, -1);
  return folders.flatMap((_, depth) => {
    const path = [...folders.slice(0, depth), "Makefile"].join("/");
    const text = files.read(path) ?? "";
    if (!/^\s*export\b/m.test(text) || !/\$[({]MAKE[)}]|\bmake +(?:-C|--directory)|&& *make\b/.test(text)) return [];
    return [uncertain(parseMake(path, text))];
  });
}

function uncertain(script: Script): Script {
  return { ...script, assignments: script.assignments.map((one) => ({ ...one, isCertain: false })) };
}
