import { readTable } from "./read.js";

/** Functions that HIP has and CUDA has not, by the type of the first parameter. Projects often write their own. */
export const HIP_OVERLOADS: ReadonlyMap<string, string[]> = new Map(
  Object.entries(readTable<Record<string, string[]>>("hip-overloads.json")),
);

/** Device functions that HIP or clang declares and CUDA does not. */
export const RESERVED_FUNCTIONS = readTable<string[]>("reserved-functions.json");
