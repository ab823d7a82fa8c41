// What a file knows through itself and everything that it includes.
import { isRocmHeader, tableOfRocmHeader } from "../mappings/headers.js";
import { DEVICE_TABLE } from "../mappings/tables.js";
import { joined, picked } from "../text/lists.js";
import { Reach } from "./branches.js";
import type { FileFacts, MacroDefinition } from "./file-facts.js";
import type { Include } from "./includes.js";

const IMPLIED_TABLES = new Set(["runtime", DEVICE_TABLE]);
const NO_DEFINITIONS: readonly MacroDefinition[] = [];
const MOST_MACROS_FOLLOWED = 64;

const nameSets = new WeakMap<FileFacts, Set<string>>();

const spelledByFile = new WeakMap<readonly string[], WeakMap<FileFacts, string[]>>();

function namesOf(file: FileFacts): Set<string> {
  let names = nameSets.get(file);
  if (!names) {
    names = new Set(file.names);
    nameSets.set(file, names);
  }
  return names;
}

/** Whether an AMD build may read the included file. */
export function isFollowed({ reach }: Include): boolean {
  return reach !== Reach.Off && reach !== Reach.Foreign;
}

export class Surroundings {
  /** The headers from outside the project, as they are written. */
  readonly headers = new Set<string>();
  /** The tables of the CUDA headers among them. For a file with nothing of HIP's, also of those that are ported already. */
  readonly tables = new Set<string>();
  readonly includesCuda: boolean;
  readonly includesHip: boolean;
  /** Whether names without a prefix, such as `warpSize`, are likely to be CUDA's. */
  readonly isCuda: boolean;
  /** Those that an AMD build may follow. */
  readonly includes: readonly Include[];
  private readonly macros = new Map<string, readonly MacroDefinition[]>();

  /** `files` starts with the file itself. */
  constructor(readonly files: readonly FileFacts[]) {
    this.includes = joined(files.map((file) => file.includes)).filter(isFollowed);
    for (const include of this.includes) {
      if (include.resolved) continue;
      this.headers.add(include.name);
      if (include.mapping) this.tables.add(include.mapping.table);
    }
    this.includesCuda = this.tables.size > 0;
    const ofRocm = picked(this.includes, ({ name, resolved, reach }) =>
      !resolved && reach === Reach.Live && isRocmHeader(name) ? name : undefined,
    );
    this.includesHip = ofRocm.length > 0;
    if (!files[0]?.namesHip) for (const table of picked(ofRocm, tableOfRocmHeader)) this.tables.add(table);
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

  /** The files that spell a name, but for the one that asks, which has its own index. */
  othersWith(name: string, asker: string): FileFacts[] {
    return this.files.filter((file) => file.path !== asker && namesOf(file).has(name));
  }

  /** Far cheaper than reading the files, so rules ask this first. */
  spells(name: string): boolean {
    return this.files.some((file) => namesOf(file).has(name));
  }

  /** Those of a table's names that are spelled. Each file is asked once, however many include it. */
  spelledAmong(names: readonly string[]): string[] {
    const found = spelledByFile.get(names) ?? new WeakMap<FileFacts, string[]>();
    spelledByFile.set(names, found);
    const spelled = new Set<string>();
    for (const file of this.files) {
      const own = found.get(file) ?? names.filter((name) => namesOf(file).has(name));
      found.set(file, own);
      for (const name of own) spelled.add(name);
    }
    return spelled.size > 0 ? names.filter((name) => spelled.has(name)) : [];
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
