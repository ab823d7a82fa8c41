import { posix } from "node:path";
import type { Draft } from "../text/draft.js";
import type { Span } from "../text/edits.js";
import type { SourceNeeds } from "./context.js";
import { hostCompiler } from "./rules.js";

const CXX_FILE = /(?:^|[/)}])([\w.%*+-]+\.(?:cc|cpp|cxx))$/;

/** `a.cpp`, `%.cpp` or `*.cpp`, without its folder. Undefined for any other word. */
export function cxxFileIn(word: string): string | undefined {
  return CXX_FILE.exec(word)?.[1];
}

/** `given` are the files and patterns that the host's compiler gets at this place, and `toHipcc` the exceptions. */
export function reportHostUnits(draft: Draft, at: Span, given: string[], toHipcc: string[], needs: SourceNeeds): void {
  for (const [path, header] of needs.hipccOnlyUnits) {
    const name = posix.basename(path);
    const fits = (pattern: string): boolean => /^[%*]\./.test(pattern) && name.endsWith(pattern.slice(1));
    const isNamed = given.includes(name);
    if (toHipcc.includes(name) || !(isNamed || given.some(fits))) continue;
    const message = `${path} includes ${header}, whose ROCm form needs hipcc, ${isNamed ? "but goes" : "and may go"} to the host's compiler`;
    draft.report(hostCompiler, at, message, { severity: isNamed ? "error" : "warning" });
  }
}
