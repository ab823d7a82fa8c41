import { createRequire } from "node:module";

interface Libraries {
  ajv: typeof import("ajv");
  diff: typeof import("diff");
  "fast-glob": typeof import("fast-glob");
  "fastest-levenshtein": typeof import("fastest-levenshtein");
  ignore: typeof import("ignore");
  "jsonc-parser": typeof import("jsonc-parser");
  "node-diff3": typeof import("node-diff3");
  "node:child_process": typeof import("node:child_process");
  "node:crypto": typeof import("node:crypto");
  "node:os": typeof import("node:os");
  "node:v8": typeof import("node:v8");
  "node:worker_threads": typeof import("node:worker_threads");
  "node:zlib": typeof import("node:zlib");
  "proper-lockfile": typeof import("proper-lockfile");
  "tree-sitter": typeof import("tree-sitter");
  "tree-sitter-cpp": object;
}

const loaded: Partial<Libraries> = {};

/** Loads a library where it is first needed, which keeps it out of the start of every other run. */
export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  loaded[name] ??= createRequire(import.meta.url)(name);
  return loaded[name] as Libraries[Name];
}
