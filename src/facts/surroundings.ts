// What a file knows through itself and everything that it includes. Nothing else bears on its translation,
// so a run on a few files gives the same text for them as a run on the whole tree.
import { DEVICE_TABLE } from "../mappings/tables.js";
import { joined, picked } from "../text/lists.js";
import { Reach } from "./branches.js";
import type { FileFacts, MacroDefinition } from "./file-facts.js";
import type { Include } from "./includes.js";
import type { Variable } from "./variables.js";

const IMPLIED_TABLES = new Set(["runtime", DEVICE_TABLE]);
const NO_DEFINITIONS: readonly MacroDefinition[] = [];
const MOST_MACROS_FOLLOWED = 64;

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
  /** Those that an AMD build may follow. */
  readonly includes: readonly Include[];
  readonly variables: readonly Variable[];
  private readonly macros = new Map<string, readonly MacroDefinition[]>();
  private readonly meanings = new Map<string, readonly string[]>();

  /** `files` starts with the file itself. */
  constructor(readonly files: readonly FileFacts[]) {
    this.includes = joined(files.map((file) => file.includes)).filter(isFollowed);
    this.variables = joined(files.map((file) => file.variables));
    for (const include of this.includes) {
      if (include.resolved) continue;
      this.headers.add(include.name);
      if (include.mapping) this.tables.add(include.mapping.table);
    }
    this.isCuda = this.tables.size > 0 || files.some((file) => file.isDeviceSource);
  }

  /** Whether a table's names are declared here, by an include or by nvcc itself. */
  declares(table: string): boolean {
    return this.tables.has(table) || (this.isCuda && IMPLIED_TABLES.has(table));
  }

  macro(name: string): readonly MacroDefinition[] {
    // Remembering pays only where there are many files to ask.
    if (this.files.length === 1) return this.files[0]?.macros.get(name) ?? NO_DEFINITIONS;
    let definitions = this.macros.get(name);
    if (!definitions) {
      const found = picked(this.files, (file) => file.macros.get(name));
      definitions = found.length > 0 ? joined(found) : NO_DEFINITIONS;
      this.macros.set(name, definitions);
    }
    return definitions;
  }

  /** Whether a word is one of `targets`, or a macro that may expand to one. */
  expandsTo(word: string, targets: readonly string[], visited?: Set<string>): boolean {
    if (targets.includes(word)) return true;
    const definitions = this.macro(word);
    if (definitions.length === 0) return false;
    const seen = visited ?? new Set();
    if (seen.has(word) || seen.size > MOST_MACROS_FOLLOWED) return false;
    seen.add(word);
    return definitions.some(({ body }) => body.some((inner) => this.expandsTo(inner, targets, seen)));
  }

  /** A name, and every name that it may stand for through typedefs and one-word macros. */
  meaningsOf(name: string): readonly string[] {
    const known = this.meanings.get(name);
    if (known) return known;
    const meanings = new Set([name]);
    for (const word of meanings) {
      for (const file of this.files) for (const type of file.typeAliases.get(word) ?? []) meanings.add(type);
      for (const { body, parameters } of this.macro(word))
        if (body.length === 1 && !parameters) meanings.add(body[0] as string);
    }
    const all = [...meanings];
    this.meanings.set(name, all);
    return all;
  }

  /** The variables of these CUDA types, by name. */
  variablesOf(types: readonly string[]): Set<string> {
    return new Set(picked(this.variables, ({ type, name }) => (types.includes(type) ? name : undefined)));
  }

  /** Whether the code includes HIP's headers and none of CUDA's. */
  includesOnlyHip(): boolean {
    return this.tables.size === 0 && [...this.headers].some((name) => name.startsWith("hip/"));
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
