// What only some reports need is loaded at first use, so that a plain run starts without it.
import { requireLate } from "../package-root.js";

interface Libraries {
  diff: typeof import("diff");
  "node:crypto": typeof import("node:crypto");
  "node:zlib": typeof import("node:zlib");
}

const loaded: Partial<Libraries> = {};

export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  loaded[name] ??= requireLate(name);
  return loaded[name] as Libraries[Name];
}
