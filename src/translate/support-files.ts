// The headers in support/, as they go into a port.

import { readdirSync } from "node:fs";
import { CMAKE_TABLES_FILE, cmakeTablesText } from "../build/cmake/tables.js";
import { TOOLKIT_SCRIPT, toolkitScriptText } from "../build/stand-in.js";
import { WRAPPER_FILE, wrapperText } from "../build/wrapper.js";
import { SUPPORT_FOLDER } from "../mappings/support-folder.js";
import { packageUrl, readPackageFile } from "../package-root.js";

const SIBLING_INCLUDE = /^[ \t]*#[ \t]*include "(\w+\.h)".*\n/gm;
const GENERATED = new Map([
  [WRAPPER_FILE, wrapperText],
  [CMAKE_TABLES_FILE, cmakeTablesText],
  [TOOLKIT_SCRIPT, toolkitScriptText],
]);
const texts = new Map<string, string>();
const siblings = new Map<string, string[]>();
const names = new Map<string, Set<string>>();

export interface GeneratedFile {
  /** From the port's root. */
  path: string;
  text: string;
}

let topics: Map<string, string> | undefined;

/** The files are sorted into folders by topic here, and lie side by side in a port. */
function topicOf(name: string): string | undefined {
  const filesIn = (folder: string): string[] => readdirSync(packageUrl(folder));
  topics ??= new Map(
    filesIn("support").flatMap((topic) => filesIn(`support/${topic}`).map((file) => [file, topic] as const)),
  );
  return topics.get(name);
}

export function isSupportName(name: string): boolean {
  return topicOf(name) !== undefined;
}

/** `written` holds the files that are made for one project. */
export function generatedFiles(names: string[], written = new Map<string, string>()): GeneratedFile[] {
  return [...new Set([...names, ...written.keys()])]
    .sort()
    .map((name) => ({ path: `${SUPPORT_FOLDER}/${name}`, text: written.get(name) ?? supportText(name) }));
}

export function supportText(header: string): string {
  const text =
    texts.get(header) ?? GENERATED.get(header)?.() ?? readPackageFile(`support/${topicOf(header)}/${header}`);
  texts.set(header, text);
  return text;
}

export function supportGuard(header: string): string {
  return `HIPIFY_${header.replace(".", "_").toUpperCase()}`;
}

/** The headers with all that they include, sorted. */
export function withIncluded(headers: Iterable<string>): string[] {
  const all = new Set(headers);
  for (const header of all) for (const name of siblingsOf(header)) all.add(name);
  return [...all].sort();
}

function siblingsOf(header: string): string[] {
  const known = siblings.get(header) ?? [...supportText(header).matchAll(SIBLING_INCLUDE)].map(([, name = ""]) => name);
  siblings.set(header, known);
  return known;
}

/** The header's text, with what it includes in place. Those in `done` are left out. */
export function inlinedText(header: string, done: Set<string>): string {
  if (done.has(header)) return "";
  done.add(header);
  const text = supportText(header);
  return text.replace(SIBLING_INCLUDE, (_, name: string, offset: number) => {
    const before = text.slice(0, offset);
    // What a condition other than the guard brings in may be absent later on.
    const depth = before.split(/^\s*#\s*if/m).length - before.split(/^\s*#\s*endif/m).length;
    return inlinedText(name, depth > 1 ? new Set(done) : done);
  });
}

/** Whether one of a project's macros has the name of something in a header. */
export function isBrokenBy(header: string, macros: ReadonlyMap<string, unknown>): boolean {
  const used = namesIn(header);
  for (const macro of macros.keys()) if (used.has(macro)) return true;
  return false;
}

function namesIn(header: string): Set<string> {
  let known = names.get(header);
  if (!known) {
    const code = withIncluded([header]).map(supportText).join("\n");
    known = new Set(code.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"[^"\n]*"/g, "").match(/\b(?!HIPIFY_)[A-Za-z]\w*/g));
    names.set(header, known);
  }
  return known;
}
