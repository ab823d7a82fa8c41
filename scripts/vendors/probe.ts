// Asks a compiler for the values of many constant expressions at once.

import { join } from "node:path";
import { writeFileSync } from "../../src/files/system.js";
import { inScratchFolder, run } from "./tools.js";

const DEFINED = /^probe(\d+):\n\s*\.(quad|zero)\s+(-?\d+)/gm;

/** The value of each expression that is a constant integer. The others are absent. */
export function valuesOf(compiler: string[], headers: string[], expressions: string[]): Map<string, number> {
  const open = [...new Set(expressions)];
  const head = [...headers, "type_traits"].map((header) => `#include <${header}>`);
  const lines = open.map((text, at) => `extern "C" constexpr long long probe${at} __attribute__((used)) = ${text};`);
  return inScratchFolder((folder) => {
    for (;;) {
      writeFileSync(join(folder, "unit.cpp"), [...head, ...lines, ""].join("\n"));
      const { status, stdout, stderr } = run([...compiler, "-std=c++17", "-w", "-S", "unit.cpp", "-o", "-"], folder);
      if (status === 0) {
        const found = [...stdout.matchAll(DEFINED)];
        return new Map(
          found.map(([, at, kind, value]) => [open[Number(at)] as string, kind === "zero" ? 0 : Number(value)]),
        );
      }
      const errors = [...stderr.matchAll(/unit\.cpp:(\d+):\d+: +(?:error|note: in expansion|required from here)/g)];
      const failing = errors.map(([, line]) => Number(line) - 1 - head.length).filter((at) => lines[at]);
      if (failing.length === 0)
        throw new Error(`${compiler.join(" ")} cannot read the headers:\n${stderr.slice(0, 2000)}`);
      for (const at of failing) lines[at] = "";
    }
  });
}
