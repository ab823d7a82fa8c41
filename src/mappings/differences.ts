// Where a CUDA name and its HIP twin do not mean the same. scripts/vendors/compare.ts measures these.
import { readTable } from "./read.js";

type Both = [cuda: number, hip: number];

export interface Differences {
  constants: Record<string, Both>;
  /** An enum's numbers in CUDA that stand for something else in HIP. */
  enums: Record<string, number[]>;
  /** In bytes. */
  layouts: Record<string, { size: Both; alignment: Both }>;
  /** Integers in CUDA, and pointers in HIP. */
  handles: string[];
  /** The size of each field, or null for one that HIP lacks and the name's own entry does not list. */
  fields: Record<string, Record<string, [cuda: number, hip: number | null]>>;
  /** Types that `struct` or `enum` may stand in front of, whose twin is only a typedef: its tag, where it has one. */
  tags: Record<string, string | null>;
  /** Functions whose twin can only fail, with the first ROCm release in which it works. */
  failing: Record<string, string | null>;
}

let loaded: Differences | undefined;

export function differences(): Differences {
  loaded ??= readTable<Differences>("differences.json");
  return loaded;
}

let results: Record<string, string> | undefined;

/** Each device function to a call of it whose result differs. scripts/vendors/device-results.ts finds these. */
export function resultDifferences(): Record<string, string> {
  results ??= readTable<Record<string, string>>("result-differences.json");
  return results;
}
