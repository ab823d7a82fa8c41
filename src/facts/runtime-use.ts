// How much a file relies on the runtime header, which nvcc includes unasked and hipcc does not.
import { DEVICE_TABLE, type Names } from "../mappings/tables.js";
import type { Source } from "../parse/source.js";
import type { Tokens } from "../scan/tokens.js";
import type { Branches } from "./branches.js";
import { type Declaration, isConditional } from "./declarations.js";

export enum RuntimeUse {
  None,
  /** Names that may be CUDA's, or that stand under a condition: they count only in a `.cu` file. */
  Possible,
  /** Calls the runtime whatever the build's switches are. */
  Api,
  /** Has kernels, launches or thread indices whatever the build's switches are. */
  Kernels,
}

export const CUDA_KEYWORDS = ["__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__"];

/** The device table also lists C's own functions, such as `sqrt`, which hipcc declares without the header. */
const NOT_FROM_C = /^(?:__|cu|CU|atomic|make_)/;

export function threadIndices(tokens: Tokens): number[] {
  return tokens.findAny(["threadIdx", "blockIdx"]).filter((token) => tokens.wordAfter(token) === ".");
}

export function findRuntimeUse(source: Source, branches: Branches, names: Names, own: Declaration[]): RuntimeUse {
  const { tokens, launches } = source;
  const isCertain = (token: number): boolean =>
    !tokens.directiveOf(token) && !isConditional(tokens, tokens.branchOf(token));
  let use = RuntimeUse.None;
  const raise = (occurrences: readonly number[], level: RuntimeUse): void => {
    if (level <= use) return;
    const compiled = occurrences.filter((token) => !branches.isLeftAlone(token));
    if (compiled.length > 0) use = Math.max(use, compiled.some(isCertain) ? level : RuntimeUse.Possible);
  };
  raise([...launches.map(({ open }) => open.first), ...tokens.find("__global__")], RuntimeUse.Kernels);
  raise([...threadIndices(tokens), ...tokens.findAny([...CUDA_KEYWORDS, "__forceinline__"])], RuntimeUse.Possible);
  const declared = new Set(own.map(({ name }) => name));
  for (const { name, entry, occurrences } of names.among(tokens)) {
    if (use >= RuntimeUse.Api) break;
    if (declared.has(name)) continue;
    if (entry.table === "runtime" && name.startsWith("cuda")) {
      const free = occurrences.filter((token) => !/^(?:\.|->|::)$/.test(tokens.wordBefore(token)));
      raise(free, RuntimeUse.Api);
    } else if (entry.table !== DEVICE_TABLE || entry.kind !== "function" || NOT_FROM_C.test(name)) {
      raise(occurrences, RuntimeUse.Possible);
    }
  }
  return use;
}
