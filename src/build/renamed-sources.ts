// Follows `--rename` in a build file: the names of sources that are renamed, and the patterns that select them.
import { posix } from "node:path";
import type { ProjectFiles } from "../facts/include-resolver.js";
import type { Draft } from "../text/draft.js";
import type { Span } from "../text/edits.js";
import type { BuildContext } from "./context.js";
import { buildLeftover } from "./rules.js";

const CUDA_SOURCE = /(?<![\w+-])([\w+-]*)\.cu(?![\w|]|\.(?:[\w.]*h|in)\b)/g;

const renamedNames = new WeakMap<ProjectFiles, Set<string>>();

/** The extensions in a span that are to become `.hip`. The others are reported. */
export function renamedSourcesIn(
  text: string,
  { start, end }: Span,
  mayDestroy: (offset: number) => boolean,
  { files }: BuildContext,
  draft: Draft,
): Span[] {
  const extensions: Span[] = [];
  for (const { 0: name, 1: stem, index } of text.slice(start, end).matchAll(CUDA_SOURCE)) {
    const span = { start: start + index, end: start + index + name.length };
    const isPattern = stem === "" || /[$%*?)}\]]/.test(text[span.start - 1] ?? "");
    if (isPattern ? !mayDestroy(span.start) : isRenamed(name, files)) {
      extensions.push({ ...span, start: span.end - ".cu".length });
      continue;
    }
    const message = isPattern
      ? "a pattern for .cu files is not renamed: the command may mean other files than the sources"
      : `${name} is not renamed: the project has no such file`;
    draft.report(buildLeftover, span, message, { advice: "Change it to .hip if it stands for renamed sources." });
  }
  return extensions;
}

/** A build file that is ported with no sources beside it is taken at its word. */
function isRenamed(name: string, files: ProjectFiles): boolean {
  let names = renamedNames.get(files);
  if (!names) {
    const renamed = files.list().filter((path) => /\.(?:cu|hip)$/.test(path) && !files.isExcluded(path));
    names = new Set(renamed.map((path) => `${/[\w+-]*$/.exec(posix.parse(path).name)?.[0]}.cu`));
    renamedNames.set(files, names);
  }
  return names.size === 0 || names.has(name);
}
