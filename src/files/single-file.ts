import { basename, dirname } from "node:path";
import { clearLeftovers, writeAtomically } from "./atomic.js";
import { attempt } from "./failures.js";
import { inspect, realPath } from "./paths.js";
import { type Action, type Output, tryEach } from "./plan.js";
import { mkdirSync, readFileSync, writeFileSync } from "./system.js";

export interface SingleFile {
  folder: string;
  actions: Action[];
  /** Returns the write that failed. */
  write(): string[];
}

/** The one file that `-o` or `--report` names is replaced as a compiler would replace it. A pipe is written to. */
export function planSingleFile(shown: string, content: Uint8Array, mode?: number): SingleFile {
  const path = realPath(shown);
  const stats = inspect(path);
  const output: Output = { kind: "text", path: basename(path), content };
  const isSame = stats?.isFile() && attempt("read", shown, () => readFileSync(path)).equals(content);
  const replace = (): void => {
    mkdirSync(dirname(path), { recursive: true });
    clearLeftovers(dirname(path));
    if (!isSame) writeAtomically(path, content, { mode: stats?.mode ?? mode });
  };
  const write = stats && !stats.isFile() ? (): void => writeFileSync(shown, content) : replace;
  return {
    folder: dirname(path),
    actions: isSame ? [] : [{ path: output.path, verb: stats ? "update" : "create", output }],
    write: () => tryEach([shown], () => attempt("write", shown, write)),
  };
}
