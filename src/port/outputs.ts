// What a port consists of: translated files, copies, links and support files.

import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isInside, pathFrom, realPath } from "../files/paths.js";
import { type Output, PERMISSIONS } from "../files/plan.js";
import type { Selection } from "../files/selection.js";
import { readFileSync, readlinkSync, statSync } from "../files/system.js";
import { hipFileName } from "../parse/source.js";
import { UserError } from "../text/user-error.js";
import type { GeneratedFile } from "../translate/support-files.js";
import type { FileResult } from "./result.js";

const EXECUTABLE = 0o755;

export interface OutputChoice {
  /** The name that a file has in the port. */
  nameOf(path: string): string;
  /** Also list what does not change. */
  isCopied: boolean;
  generated: GeneratedFile[];
}

export function outputsOf(
  selection: Selection,
  files: FileResult[],
  { nameOf, isCopied, generated }: OutputChoice,
): Output[] {
  const results = new Map(files.map((file) => [file.path, file]));
  const outputs = new Map<string, Output>();
  const add = (output: Output): void => {
    if (outputs.has(output.path)) throw new UserError(`two files would be named ${selection.show(output.path)}`);
    outputs.set(output.path, output);
  };
  for (const { path, kind } of selection.entries) {
    const source = join(selection.root, path);
    const content = results.get(path)?.content;
    const renamed = kind === "folder" ? path : nameOf(path);
    if (kind === "link") {
      const target = linkTarget(selection.root, source, nameOf, isCopied);
      if (isCopied || renamed !== path || target !== readlinkSync(source)) add({ kind, path: renamed, target, source });
    } else if (content || (renamed !== path && !isCopied)) {
      const mode = statSync(source).mode & PERMISSIONS;
      add({ kind: "text", path: renamed, content: content ?? readFileSync(source), source, mode });
    } else if (isCopied) add(kind === "file" ? { kind: "copy", path: renamed, source } : { kind, path });
  }
  for (const { path, text } of generated) {
    outputs.set(path, {
      kind: "text",
      path,
      content: Buffer.from(text),
      mode: text.startsWith("#!") ? EXECUTABLE : undefined,
    });
  }
  return [...outputs.values()];
}

/** A link within the tree leads to the port's file. One out of the tree leads where it did. */
function linkTarget(root: string, link: string, nameOf: (path: string) => string, isCopied: boolean): string {
  const written = readlinkSync(link);
  const target = resolve(dirname(link), written);
  if (!isInside(root, target)) return isCopied ? target : written;
  const way = isAbsolute(written) && isCopied ? relative(dirname(link), target) || "." : written;
  const path = pathFrom(root, target);
  return nameOf(path) === path ? way : hipFileName(way);
}

export function linksOutOfTree({ root, entries, show }: Selection): string[] {
  return entries
    .filter(({ kind, path }) => kind === "link" && !isInside(root, realPath(join(root, path))))
    .map(
      ({ path }) =>
        `${show(path)} is a link to ${pathFrom(".", realPath(join(root, path)))}, which is outside the tree and not translated`,
    );
}
