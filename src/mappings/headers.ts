import { lookUp, readTable } from "./read.js";
import type { HeaderMapping } from "./types.js";

let headers:
  | { exact: Record<string, HeaderMapping>; families: { prefix: string; mapping: HeaderMapping }[] }
  | undefined;

export function headerMapping(path: string): HeaderMapping | undefined {
  if (!headers) {
    const exact = readTable<Record<string, HeaderMapping>>("headers.json");
    const families = Object.entries(exact)
      .filter(([key]) => /[/*]$/.test(key))
      .sort(([a], [b]) => b.length - a.length)
      .map(([key, mapping]) => ({ prefix: key.replace(/\*$/, ""), mapping }));
    headers = { exact, families };
  }
  const listed = lookUp(headers.exact, path);
  const family = listed ? undefined : headers.families.find(({ prefix }) => path.startsWith(prefix));
  // A folder that maps to a folder keeps the rest of the path.
  if (!family?.mapping.hip?.endsWith("/")) return listed ?? family?.mapping;
  return { ...family.mapping, hip: family.mapping.hip + path.slice(family.prefix.length) };
}

/** Also knows a header that is named by its whole path in an installed toolkit. */
export function toolkitHeader(name: string): HeaderMapping | undefined {
  const path = name.replaceAll("\\", "/");
  return headerMapping(/\/cuda[^/]*\/(?:.*\/)?include\/(.*)$/i.exec(path)?.[1] ?? path);
}

let tablesByTwin: Map<string, string> | undefined;

export function isRocmHeader(name: string): boolean {
  return /^(?:hip\w*|roc\w+|rccl|miopen)\//.test(name);
}

/** The table of the CUDA header that one of ROCm's stands for in a port. */
export function tableOfRocmHeader(name: string): string | undefined {
  if (!tablesByTwin) {
    const mappings = Object.values(readTable<Record<string, HeaderMapping>>("headers.json"));
    tablesByTwin = new Map(mappings.toReversed().map(({ hip = "", table }) => [hip, table]));
  }
  return tablesByTwin.get(name) ?? tablesByTwin.get(name.slice(0, name.indexOf("/") + 1));
}

let thrust: Record<string, string[]> | undefined;

/** Those of Thrust's headers that `device_vector.h` does not include on ROCm, with the names that they declare. */
export function thrustHeaders(): Record<string, string[]> {
  thrust ??= readTable<Record<string, string[]>>("thrust-headers.json");
  return thrust;
}
