import { readFileSync } from "node:fs";
import type { NameKind, NameMapping, NamePattern } from "../../../src/mappings/types.js";

/** A regular expression for a whole CUDA name, and the candidate that it gives. */
export type NamingRule = [pattern: string, replacement: string];

/** One file of recipes/: how one table follows from the headers. Every regular expression must match a whole name. */
export interface Recipe {
  library: string;
  api: string;
  advice: string;
  prefixes: string[];
  cuda?: {
    headers: string[];
    /** The names to take from what the headers declare, and those of them to leave out. */
    take: string;
    skip?: string;
    /** Only from the files whose path ends so. */
    files?: string;
    /** Read as nvcc's device pass reads them, and match names letter for letter. */
    deviceCode?: boolean;
    /** The oldest major release to read, where earlier ones need headers that are packaged elsewhere. */
    from?: number;
    /** Released apart from the toolkit, so that its names have no `removed`. */
    separate?: boolean;
  };
  /** The headers that declare the targets. */
  rocm?: string[];
  /** Stands in for headers that ROCm's packages do not offer. */
  listed?: { since: string; unchecked: string; names: string[] };
  /** Tried in order. Candidates match whatever their letter case and underscores. */
  rules?: NamingRule[];
  rocRules?: NamingRule[];
  /** The names whose HIP target the roc* header declares too. */
  rocKeeps?: string;
  /** A function with other parameters is no counterpart, rather than one whose calls need a person. */
  sameCallOnly?: boolean;
  /** Exceptions to the rules: the target, or null where a look-alike is no counterpart. */
  renames?: Record<string, string | null>;
  rocRenames?: Record<string, string | null>;
  /** Names that the CUDA headers at hand do not show. They go through the rules like the rest. */
  extra?: { kind: NameKind; removed?: string; names: string[] }[];
  /** Rules from HIP's names back to those of CUDA releases whose headers are not at hand. */
  reverse?: NamingRule[];
  /** Regular expression to what the matching entries get as well. */
  details?: Record<string, Partial<NameMapping>>;
  /** Regular expression to the advice for matching names that have no target. The first match wins. */
  alternatives?: Record<string, string>;
  patterns?: NamePattern[];
}

export function readRecipeFile<Content>(name: string): Content {
  return JSON.parse(readFileSync(new URL(`../recipes/${name}.json`, import.meta.url), "utf8"));
}

const compiled = new Map<string, RegExp>();

export function whole(pattern: string): RegExp {
  const regex = compiled.get(pattern) ?? new RegExp(`^(?:${pattern})$`);
  compiled.set(pattern, regex);
  return regex;
}

export function applyRules(rules: NamingRule[], name: string): string[] {
  return rules.filter(([pattern]) => whole(pattern).test(name)).map(([from, to]) => name.replace(whole(from), to));
}

/** The values whose key, a regular expression, matches the name. */
export function matching<Value>(byPattern: Record<string, Value> | undefined, name: string): Value[] {
  return Object.entries(byPattern ?? {}).flatMap(([pattern, value]) => (whole(pattern).test(name) ? [value] : []));
}
