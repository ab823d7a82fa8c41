// What the test programs in a configure script ask of the generated headers.

import { headerMapping } from "../mappings/headers.js";
import { Names } from "../mappings/tables.js";
import { picked } from "../text/lists.js";
import type { FileLayer } from "./file-layer.js";

export function layerOfProbes(text: string): FileLayer {
  const names = Names.under([]);
  const definitions = picked([...new Set(text.match(/\b(?:cu|CU|nv|nccl)\w+(?=\s*[(;,)*&]| \w+\s*[;=])/g))], (name) => {
    const { hip, kind = "macro", table = "", support } = names.get(name) ?? {};
    return hip && !support && kind !== "namespace" ? { name, target: hip, kind, table, isCertain: true } : undefined;
  });
  const headers = picked([...new Set(text.match(/\b\w+\.h\b/g))], (name) => {
    const mapping = headerMapping(name);
    return mapping?.hip ? { name, mapping } : undefined;
  });
  return { isSource: false, isC: true, definitions, headers, ownNames: [], support: [] };
}
