import { readdirSync } from "node:fs";
import { packageUrl } from "../package-root.js";
import { picked } from "../text/lists.js";
import { lookUp, readTable } from "./read.js";
import type {
  CustomMappings,
  HeaderMapping,
  NameMapping,
  NamePattern,
  NameTable,
  SupportCondition,
  SupportTable,
  TableIndex,
} from "./types.js";

/** A name's mapping, with what its table says of all its names. */
export interface NameEntry extends NameMapping {
  table: string;
  library: string;
  api: string;
  advice: string;
  /** Matched by a family's pattern, so it may also be a name of the user's. */
  guessed?: boolean;
  /** What the name maps to without a support header. */
  native?: string;
}

interface Prefix {
  prefix: string;
  table: string;
}

interface LoadedTable extends NameTable {
  matchers: (NamePattern & { expression: RegExp })[];
}

/** The table of device functions, which support names belong to where no other table claims them. */
export const DEVICE_TABLE = "device";

/** Stands for the user's own mappings. */
export const CUSTOM_TABLE = "custom";

let index: [string, string[]][] | undefined;
let prefixes: Prefix[] | undefined;
const prefixesByStart = new Map<number, Prefix[]>();
let supportTables: SupportTable[] | undefined;
const tables = new Map<string, LoadedTable>([
  [
    CUSTOM_TABLE,
    { library: "Custom mappings", api: "Custom API", advice: "Port it by hand.", names: {}, matchers: [] },
  ],
]);

function tableIndex(): [string, string[]][] {
  index ??= Object.entries(readTable<TableIndex>("index.json"));
  return index;
}

export function tableNames(): string[] {
  return tableIndex().map(([name]) => name);
}

export function loadTable(name: string): LoadedTable {
  let table = tables.get(name);
  if (!table) {
    const data = readTable<NameTable>(`names/${name}.json`);
    const matchers = (data.patterns ?? []).map((one) => ({ ...one, expression: new RegExp(`^(?:${one.pattern})$`) }));
    table = { ...data, matchers };
    tables.set(name, table);
  }
  return table;
}

function loadSupportTables(): SupportTable[] {
  supportTables ??= readdirSync(packageUrl("mappings/support"))
    .filter((file) => file.endsWith(".json"))
    .sort()
    .map((file) => readTable<SupportTable>(`support/${file}`));
  return supportTables;
}

/** Every entry has every field, in one order, which V8 reads much faster than a hundred shapes. */
function entryIn(table: string, mapping: NameMapping & Partial<NameEntry>): NameEntry {
  const home = loadTable(table);
  const { kind, category, hip, roc, since, unchecked, support, removed, caveat, calls, fields, fieldOrder } = mapping;
  const { sameValueAs, guessed, native, library = home.library, advice = home.advice } = mapping;
  // biome-ignore format: one field a line would hide that this is only a list
  return {
    table, library, api: home.api, advice, kind, category, hip, roc, since, unchecked, support, removed, caveat,
    calls, fields, fieldOrder, sameValueAs, guessed, native,
  };
}

/** The tables that may hold a name. The closest comes first, so that a hit leaves the others unread. */
function tablesFor(name: string): string[] {
  prefixes ??= tableIndex()
    .flatMap(([table, starts]) => starts.map((prefix) => ({ prefix, table })))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const start = startOf(name);
  const close = prefixesByStart.get(start) ?? prefixes.filter(({ prefix }) => !prefix || startOf(prefix) === start);
  prefixesByStart.set(start, close);
  return picked(close, ({ prefix, table }) => (name.startsWith(prefix) ? table : undefined));
}

function derivedEntry(name: string): NameEntry | undefined {
  const candidates = tablesFor(name);
  for (const table of candidates) {
    const mapping = lookUp(loadTable(table).names, name);
    if (mapping) return entryIn(table, mapping);
  }
  for (const table of candidates) {
    const family = loadTable(table).matchers.find(({ expression }) => expression.test(name));
    if (family?.hip) {
      const { expression, hip, support, caveat } = family;
      return entryIn(table, { kind: "function", hip: name.replace(expression, hip), support, caveat });
    }
    if (family)
      return entryIn(table, { kind: "function", library: family.library, advice: family.advice, guessed: true });
  }
  return undefined;
}

/** One of a file's names that the tables know, with the tokens that spell it. */
export interface KnownName {
  name: string;
  entry: NameEntry;
  occurrences: readonly number[];
}

const NO_CUSTOM_MAPPINGS: CustomMappings = { names: {}, headers: {} };

const MOST_REMEMBERED = 1e5;
const START_CODES = 1 << 14;

/** A name's first two characters as one number. */
function startOf(name: string): number {
  return ((name.charCodeAt(0) << 7) ^ (name.length > 1 ? name.charCodeAt(1) : 0)) & (START_CODES - 1);
}

/** The names under one choice of support tables. Tables load when a name first needs them. */
export class Names {
  private static readonly instances = new WeakMap<CustomMappings, Map<string, Names>>();
  private readonly known = new Map<string, NameEntry | null>();
  private readonly support = new Map<string, SupportTable>();
  private readonly byPrefix = new Map<string, string[]>();
  private readonly byFile = new WeakMap<object, KnownName[]>();
  /** Together they rule out nearly every name of a project's own, most of them by their first two characters. */
  private readonly unprefixed: Set<string>;
  private readonly prefixed: RegExp;
  private readonly starts = new Uint8Array(START_CODES);

  static under(conditions: SupportCondition[], custom = NO_CUSTOM_MAPPINGS): Names {
    const key = conditions.join();
    const instances = Names.instances.get(custom) ?? new Map<string, Names>();
    const names = instances.get(key) ?? new Names(conditions, custom);
    Names.instances.set(custom, instances.set(key, names));
    return names;
  }

  private constructor(
    private readonly conditions: SupportCondition[],
    private readonly custom: CustomMappings,
  ) {
    const all = loadSupportTables();
    const chosen = [...all.filter((t) => !t.when), ...all.filter((t) => t.when && conditions.includes(t.when))];
    for (const table of chosen) for (const name in table.names) this.support.set(name, table);
    this.unprefixed = new Set([
      ...Object.keys(loadTable(DEVICE_TABLE).names),
      ...this.support.keys(),
      ...Object.keys(custom.names),
    ]);
    this.prefixed = new RegExp(
      `^(?:${tableIndex()
        .flatMap(([, starts]) => starts)
        .filter(Boolean)
        .join("|")})`,
    );
    for (const name of [...this.unprefixed, ...tableIndex().flatMap(([, starts]) => starts)])
      this.starts[startOf(name)] = 1;
  }

  with(condition: SupportCondition): Names {
    return Names.under([...this.conditions, condition], this.custom);
  }

  customHeader(path: string): HeaderMapping | undefined {
    const mapping = lookUp(this.custom.headers, path);
    return mapping && { ...mapping, table: CUSTOM_TABLE };
  }

  get(name: string): NameEntry | undefined {
    if (!this.starts[startOf(name)]) return undefined;
    let entry = this.known.get(name);
    if (entry === undefined) {
      entry = ((this.unprefixed.has(name) || this.prefixed.test(name)) && this.find(name)) || null;
      if (this.known.size === MOST_REMEMBERED) this.known.clear();
      this.known.set(name, entry);
    }
    return entry ?? undefined;
  }

  /** Those of a file's names that the tables know. */
  among(file: { names: readonly string[]; find(name: string): readonly number[] }): KnownName[] {
    let found = this.byFile.get(file);
    if (!found) {
      found = [];
      for (const name of file.names) {
        const entry = this.get(name);
        if (entry) found.push({ name, entry, occurrences: file.find(name) });
      }
      this.byFile.set(file, found);
    }
    return found;
  }

  /** Every listed name that starts with `prefix`. */
  startingWith(prefix: string): string[] {
    let found = this.byPrefix.get(prefix);
    if (!found) {
      const listed = tableIndex()
        .filter(([, starts]) => starts.some((start) => start.startsWith(prefix) || prefix.startsWith(start)))
        .flatMap(([table]) => Object.keys(loadTable(table).names));
      found = [...new Set([...listed, ...this.unprefixed].filter((name) => name.startsWith(prefix)))];
      this.byPrefix.set(prefix, found);
    }
    return found;
  }

  private find(name: string): NameEntry | undefined {
    const custom = lookUp(this.custom.names, name);
    if (custom) return entryIn(CUSTOM_TABLE, { kind: "function", ...custom });
    const derived = derivedEntry(name);
    const table = this.support.get(name);
    const supplied = table?.names[name];
    if (!table || supplied === undefined) return derived;
    const { kind, category, table: home, advice } = derived ?? entryIn(DEVICE_TABLE, { kind: "function" });
    const mapping = typeof supplied === "string" ? { hip: supplied } : supplied;
    return entryIn(home, { kind, category, advice, native: derived?.hip, support: table.header, ...mapping });
  }
}
