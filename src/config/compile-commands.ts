import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { unquote } from "../build/flags.js";
import { splitWords } from "../build/script/words.js";
import { inspect, realPath } from "../files/paths.js";
import { UserError } from "../text/user-error.js";
import { readJson } from "./read-json.js";

interface Entry {
  directory?: string;
  file?: string;
  command?: string;
  arguments?: string[];
}

export function wordsOf(line: string): string[] {
  return splitWords(line, { start: 0, end: line.length }).map(({ text }) => unquote(text));
}

/** The values of `-I`, `-isystem` and their like among a compiler's arguments. */
export function includeFoldersIn(words: string[]): string[] {
  return words.flatMap((word, index) => {
    const attached = /^(?:-I|-isystem|-iquote|--include-path|--system-include)=?(.*)$/.exec(word)?.[1];
    return attached === undefined ? [] : unquote(attached || (words[index + 1] ?? "")).split(",");
  });
}

/** `path` is compile_commands.json, or the folder that holds it. */
export function readCompileCommands(path: string): { units: string[]; includeFolders: string[] } {
  const file = inspect(realPath(path))?.isDirectory() ? join(path, "compile_commands.json") : path;
  const entries = readJson(file) as Entry[];
  if (!Array.isArray(entries) || entries.some((entry) => typeof entry?.file !== "string")) {
    throw new UserError(`${file} must be a list of entries, each with a "file"`);
  }
  const [units, includeFolders] = [new Set<string>(), new Set<string>()];
  for (const entry of entries) {
    const inFolder = (name: string): string => resolve(dirname(file), String(entry.directory ?? "."), name);
    const words = Array.isArray(entry.arguments) ? entry.arguments.map(String) : wordsOf(String(entry.command ?? ""));
    // CMake keeps nvcc's include paths in a response file.
    const responses = words.flatMap((word, index) =>
      word === "--options-file" ? [inFolder(words[index + 1] ?? "")] : [],
    );
    const more = responses
      .filter((name) => inspect(name)?.isFile())
      .flatMap((name) => wordsOf(readFileSync(name, "utf8")));
    units.add(inFolder(entry.file as string));
    for (const folder of includeFoldersIn([...words, ...more])) includeFolders.add(inFolder(folder));
  }
  return { units: [...units], includeFolders: [...includeFolders] };
}
