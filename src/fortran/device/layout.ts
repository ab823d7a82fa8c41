// Lays C++ out with its namespaces, its conditions, and the `#line` marks that lead back to the Fortran source.

import type { Guard } from "../syntax/conditions.js";
import { beyond, FOR_GPU, openingLine } from "../syntax/conditions.js";
import type { CppPiece } from "./companion.js";
import { ORIGINAL_MARK } from "./names.js";

/** Up to this many empty lines keep the count in step, in place of a mark. */
const LONGEST_GAP = 2;

export function cppText(opening: string[], pieces: CppPiece[], path: string): string {
  const out = [...opening];
  let [namespace, guard]: [string | undefined, Guard] = [undefined, []];
  /** The Fortran line that the next one is taken for. */
  let counted: number | undefined;
  const put = (text: string): void => {
    out.push(text);
    if (counted !== undefined) counted += text.split("\n").length;
  };
  const enter = (wanted: Guard): void => {
    while (guard.some((test, index) => test !== wanted[index])) {
      guard = guard.slice(0, -1);
      put("#endif");
      // A mark in a branch that is not compiled has no effect.
      counted = undefined;
    }
    for (const test of wanted.slice(guard.length)) put(openingLine([test]));
    guard = wanted;
  };
  for (const piece of pieces) {
    const wanted = ["fortran", "unit", ...piece.namespace].join("::");
    const isLong = piece.lines.some(({ line }) => line);
    if (wanted !== namespace || isLong) enter([]);
    if (wanted !== namespace) out.push(...(namespace ? ["}"] : []), "", `namespace ${wanted} {`);
    if (isLong) out.push("");
    [namespace, counted] = [wanted, undefined];
    for (const { text, guard: tests, depth, line } of piece.lines) {
      enter(beyond(tests, [FOR_GPU]));
      const previous = out.length - 1;
      // What one statement became stays on one line.
      if (line && counted === line + 1 && !/^#|\/\//.test(out[previous] ?? "") && !text.startsWith("#")) {
        out[previous] += ` ${text}`;
        continue;
      }
      while (line && counted !== undefined && counted < line && line - counted <= LONGEST_GAP) put("");
      if (line && counted !== line) {
        out.push(`#line ${line} ${JSON.stringify(path + ORIGINAL_MARK)}`);
        counted = line;
      }
      put(text.startsWith("#") ? text : "  ".repeat(depth) + text);
    }
  }
  enter([]);
  return `${[...out, "}"].join("\n")}\n`;
}
