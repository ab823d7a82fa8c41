// Leads from a place that a compiler names back to the file of the input, and to the place in it.

import { isAbsolute, join, posix, resolve } from "node:path";
import { readSource } from "../files/disk-project.js";
import { pathFrom, realPath } from "../files/paths.js";
import { ORIGINAL_MARK } from "../fortran/device/names.js";
import { library } from "../libraries.js";
import type { FileResult, PortResult } from "../port/result.js";
import { decode } from "../text/encoding.js";
import type { Finding } from "../text/findings.js";
import { Lines } from "../text/lines.js";
import { addTo } from "../text/lists.js";
import { inputOffsetOf } from "../text/position-map.js";
import type { FileKind } from "../translate/translator.js";
import type { Mention } from "./diagnostics.js";
import { portedPath } from "./units.js";

export interface PortedFile {
  file: FileResult;
  /** From the port's folder. */
  path: string;
}

export interface Located extends PortedFile {
  mention: Mention;
  /** Device code that was Fortran counts the lines of the input. */
  isInInput?: boolean;
}

const LONGEST_LINE = 400;

export class Places {
  private readonly byPath = new Map<string, PortedFile>();
  private readonly byName = new Map<string, PortedFile[]>();
  private readonly texts = new Map<string, string>();

  constructor(private readonly result: PortResult) {
    for (const file of result.files) {
      const ported = { file, path: portedPath(file, result.destination) };
      this.byPath.set(ported.path, ported);
      addTo(this.byName, posix.basename(ported.path), ported);
    }
  }

  /** Undefined for a file that is not the project's. A build may have changed folders unannounced, so an ending will do. */
  locate(mention: Mention): Located | undefined {
    const original =
      mention.file.endsWith(ORIGINAL_MARK) &&
      this.locate({ ...mention, file: mention.file.slice(0, -ORIGINAL_MARK.length) });
    if (original) return { ...original, isInInput: true };
    const { destination } = this.result;
    const exact = this.byPath.get(pathFrom(destination, realPath(resolve(destination, mention.folder, mention.file))));
    const tail = posix.normalize(mention.file).replace(/^(?:\.\.\/)+/, "");
    const similar = isAbsolute(mention.file)
      ? []
      : (this.byName.get(posix.basename(tail)) ?? []).filter(({ path }) => `/${path}`.endsWith(`/${tail}`));
    const found = exact ?? (similar.length === 1 ? similar[0] : undefined);
    return found && { ...found, mention };
  }

  /** The first place where a file of one of these kinds spells a word. */
  search(word: string, kinds: FileKind[]): Located | undefined {
    const pattern = new RegExp(`(?<!\\w)${word.replace(/\W/g, "\\$&")}(?!\\w)`);
    for (const ported of this.byPath.values()) {
      const text = kinds.includes(ported.file.kind) ? this.textOf(ported) : "";
      const offset = text.search(pattern);
      if (offset >= 0)
        return {
          ...ported,
          mention: { file: ported.path, folder: "", message: "", ...new Lines(text).positionOf(offset) },
        };
    }
    return undefined;
  }

  /** For what has no place: the topmost build file, or else the first file. */
  fallback(): Located | undefined {
    const all = [...this.byPath.values()];
    const ported =
      all.filter(({ file }) => /^c?make$/.test(file.kind)).sort((a, b) => a.path.length - b.path.length)[0] ?? all[0];
    return ported && { ...ported, mention: { file: ported.path, folder: "", message: "", line: 1, column: 1 } };
  }

  /** As the compiler read it. */
  textOf({ path }: PortedFile): string {
    const text = this.texts.get(path) ?? decode(readSource(join(this.result.destination, path)))?.text ?? "";
    this.texts.set(path, text);
    return text;
  }

  /** The place in the input. */
  positionOf(located: Located): Pick<Finding, "line" | "column" | "sourceLine" | "length"> {
    const { texts, map } = located.file;
    const output = this.textOf(located);
    const inOutput = offsetOf(output, located.mention);
    const translated = texts?.after ?? output;
    const offset = located.isInInput
      ? offsetOf(texts?.before ?? output, { ...located.mention, column: 1 })
      : texts
        ? inputOffsetOf(map, sameOffsetIn(translated, output, inOutput))
        : inOutput;
    const lines = new Lines(texts?.before ?? output);
    const { line, column } = lines.positionOf(offset);
    const sourceLine = lines.textOf(line, LONGEST_LINE);
    return { line, column, sourceLine, length: /^\w+/.exec(sourceLine.slice(column - 1))?.[0].length ?? 1 };
  }
}

export function offsetOf(text: string, { line, column }: Mention): number {
  let start = 0;
  for (let row = 1; row < line && text.includes("\n", start); row++) start = text.indexOf("\n", start) + 1;
  const [own = ""] = text.slice(start, start + column).split("\n", 1);
  return start + Buffer.from(own).toString("utf8", 0, column - 1).length;
}

/** A file on the disk may have been edited since it was translated. Lines that changed lead to where the change starts. */
function sameOffsetIn(translated: string, edited: string, offset: number): number {
  if (translated === edited) return offset;
  let [inTranslated, inEdited] = [0, 0];
  for (const { added, removed, value } of library("diff").diffLines(translated, edited)) {
    if (!removed && offset < inEdited + value.length)
      return added ? Math.max(0, inTranslated - 1) : inTranslated + offset - inEdited;
    inTranslated += added ? 0 : value.length;
    inEdited += removed ? 0 : value.length;
  }
  return inTranslated;
}
