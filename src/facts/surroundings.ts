// What a file knows through itself and everything that it includes. Nothing else bears on its translation,
// so a run on a few files gives the same text for them as a run on the whole tree.
import { DEVICE_TABLE } from "../mappings/tables.js";
import { Reach } from "./branches.js";
import type { FileFacts, MacroDefinition } from "./file-facts.js";
import type { Include } from "./includes.js";

const IMPLIED_TABLES = new Set(["runtime", DEVICE_TABLE]);
const DEEPEST_MACRO = 8;

/** Whether an AMD build may read the included file. */
export function isFollowed({ reach }: Include): boolean {
  return reach !== Reach.Off && reach !== Reach.Foreign;
}

export class Surroundings {
  /** The headers from outside the project, as they are written. */
  readonly headers = new Set<string>();
  /** The tables of the CUDA headers among them. */
  readonly tables = new Set<string>();
  /** Whether names without a prefix, such as `warpSize`, are likely to be CUDA's. */
  readonly isCuda: boolean;
  private readonly macros = new Map<string, MacroDefinition[]>();

  /** `files` starts with the file itself. */
  constructor(readonly files: readonly FileFacts[]) {
    for (const include of files.flatMap((file) => file.includes)) {
      if (include.resolved || !isFollowed(include)) continue;
      this.headers.add(include.name);
      if (include.mapping) this.tables.add(include.mapping.table);
    }
    this.isCuda = this.tables.size > 0 || files.some((file) => file.isDeviceSource);
  }

  /** Whether a table's names are declared here, by an include or by nvcc itself. */
  declares(table: string): boolean {
    return this.tables.has(table) || (this.isCuda && IMPLIED_TABLES.has(table));
  }

  macro(name: string): MacroDefinition[] {
    let definitions = this.macros.get(name);
    if (!definitions) {
      definitions = this.files.flatMap((file) => file.macros.get(name) ?? []);
      this.macros.set(name, definitions);
    }
    return definitions;
  }

  /** Whether a word is one of `targets`, or a macro that may expand to one. */
  expandsTo(word: string, targets: readonly string[], seen = new Set<string>()): boolean {
    if (targets.includes(word)) return true;
    if (seen.has(word) || seen.size > DEEPEST_MACRO ** 2 || !/^[A-Za-z_]/.test(word)) return false;
    seen.add(word);
    return this.macro(word).some(({ body }) => body.some((inner) => this.expandsTo(inner, targets, seen)));
  }

  /** A name, and every name that it may stand for through typedefs and one-word macros. */
  meaningsOf(name: string): string[] {
    const meanings = new Set([name]);
    for (const word of meanings) {
      for (const file of this.files) for (const type of file.typeAliases.get(word) ?? []) meanings.add(type);
      for (const { body, parameters } of this.macro(word))
        if (body.length === 1 && !parameters) meanings.add(body[0] as string);
    }
    return [...meanings];
  }

  /** The namespace that an alias stands for. `cg` is so usual that headers use it without declaring it. */
  aliasTarget(name: string): string | undefined {
    const declared = this.files.find((file) => file.aliases.has(name))?.aliases.get(name);
    return declared ?? (name === "cg" && this.isCuda && !this.opensNamespace(name) ? "cooperative_groups" : undefined);
  }

  opensNamespace(name: string): boolean {
    return this.files.some((file) => file.namespaces.includes(name));
  }
}
