import { own, readJson } from "./tables.js";
import type { HeaderMapping } from "./types.js";

let headers: { exact: Record<string, HeaderMapping>; families: [string, HeaderMapping][] } | undefined;

export function headerMapping(path: string): HeaderMapping | undefined {
  if (!headers) {
    const exact = readJson<Record<string, HeaderMapping>>("headers.json");
    const families = Object.entries(exact)
      .filter(([key]) => /[/*]$/.test(key))
      .sort(([a], [b]) => b.length - a.length);
    headers = { exact, families };
  }
  const listed = own(headers.exact, path);
  if (listed) return listed;
  for (const [key, mapping] of headers.families) {
    const prefix = key.replace(/\*$/, "");
    if (!path.startsWith(prefix)) continue;
    // A folder that maps to a folder keeps the rest of the path.
    return mapping.hip?.endsWith("/") ? { ...mapping, hip: mapping.hip + path.slice(prefix.length) } : mapping;
  }
  return undefined;
}

/** Also knows a header that is named by its whole path in an installed toolkit. */
export function toolkitHeader(name: string): HeaderMapping | undefined {
  const path = name.replaceAll("\\", "/");
  return headerMapping(/\/cuda[^/]*\/(?:.*\/)?include\/(.*)$/i.exec(path)?.[1] ?? path);
}
