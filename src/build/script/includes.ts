// Which scripts of a project include which, also by a name that a variable completes.
import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { addTo, groupedBy } from "../../text/lists.js";
import { buildKindOf } from "../kinds.js";
import { splitWords } from "./words.js";

export interface IncludedFiles {
  paths: string[];
  /** Whether the name is completed when the build runs, so that any of the paths may be meant. */
  isComputed: boolean;
}

const INCLUDE_LINE = {
  make: /(?<=^[ \t]*[-s]?include[ \t]+)\S.*/gm,
  shell: /(?<=(?:^|[;&] )[ \t]*(?:source|\.)[ \t]+)(?:"[^\n]*"|\S)+/gm,
};
const VARIABLE = /\$(?:\([^()]*\)|\{[^{}]*\}|\w+)|\*/g;
const SETS_VARIABLE = /^[ \t]*(?:export +)?[\w.]+[ \t]*[:?+]?=/m;
/** What a computed name is never taken to stand for. */
const OTHER_TEXT = /\.(?:md|txt|rst|log|json|ya?ml|py|[chd]|cu|cuh|[ch]pp|cc|orig|bak|prehip)$|(?:^|\/)README/i;

const known = new WeakMap<ProjectFiles, ScriptIncludes>();

export class ScriptIncludes {
  private includers?: Map<string, string[]>;
  private byFolder?: Map<string, string[]>;

  private constructor(private readonly files: ProjectFiles) {}

  static of(files: ProjectFiles): ScriptIncludes {
    const includes = known.get(files) ?? new ScriptIncludes(files);
    known.set(files, includes);
    return includes;
  }

  /** `$(TOP)/make/common.mk` is looked for in the folders above, since that is where such a variable points. */
  resolve(written: string, from: string[]): IncludedFiles {
    const name = written.replace(/["']/g, "");
    const slash = name.lastIndexOf("/") + 1;
    const file = name.slice(slash);
    // In `$(TOP)common.mk`, the variable is the folder.
    const lastName = /[)}]([\w-]+\.\w+)$/.exec(file)?.[1];
    const tail = name.slice(0, slash).replace(/^.*[)}]\/?|^\$\w+\//, "");
    const isBelowVariable = tail.length < slash || (slash === 0 && lastName !== undefined);
    const pattern = patternOf(file, tail);
    for (const path of from) {
      for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
        const exact = posix.join(folder, tail, lastName ?? file);
        if (this.files.has(exact)) return { paths: [exact], isComputed: false };
        const paths = pattern ? this.fragmentsIn(posix.join(folder, tail, "."), pattern) : [];
        if (paths.length > 0) return { paths, isComputed: true };
        if (!isBelowVariable || folder === posix.dirname(folder)) break;
      }
    }
    return { paths: [], isComputed: false };
  }

  includersOf(path: string): string[] {
    this.includers ??= this.readIncluders();
    return (this.includers.get(path) ?? []).filter((one) => one !== path);
  }

  private readIncluders(): Map<string, string[]> {
    const includers = new Map<string, string[]>();
    const byName = groupedBy(this.files.list(), (path) => posix.basename(path));
    const dialects = new Map<string, "make" | "shell">();
    for (const path of this.files.list()) {
      const kind = buildKindOf(path);
      if (kind === "make" || kind === "shell") dialects.set(path, kind);
    }
    for (const [path, dialect] of dialects) {
      const line = (this.files.read(path)?.match(INCLUDE_LINE[dialect]) ?? []).join(" ");
      for (const { text } of splitWords(line, { start: 0, end: line.length })) {
        const { paths } = this.resolve(text, [path]);
        // With an unknown folder, any file of that name may be meant.
        const namesakes = byName.get(/[\w.-]*(?=["']?$)/.exec(text)?.[0] ?? "") ?? [];
        for (const included of paths.length > 0 ? paths : namesakes.filter(buildKindOf)) {
          addTo(includers, included, path);
          if (!dialects.has(included)) dialects.set(included, dialect);
        }
      }
    }
    return includers;
  }

  private fragmentsIn(folder: string, pattern: RegExp): string[] {
    this.byFolder ??= groupedBy(this.files.list(), posix.dirname);
    return (this.byFolder.get(folder) ?? []).filter((path) => {
      const text = pattern.test(posix.basename(path)) && !OTHER_TEXT.test(path) ? this.files.read(path) : undefined;
      return text !== undefined && !text.startsWith("#!") && SETS_VARIABLE.test(text);
    });
  }
}

/** Undefined for a plain name, and for one of which nothing at all is known. */
function patternOf(file: string, folder: string): RegExp | undefined {
  const parts = file.split(VARIABLE);
  if (parts.length === 1 || (folder === "" && parts.join("") === "")) return undefined;
  return new RegExp(`^${parts.map((part) => part.replace(/\W/g, "\\$&")).join(".+")}$`);
}
