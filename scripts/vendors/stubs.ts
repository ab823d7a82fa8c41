// Finds the functions that ROCm declares and that can only fail.

import glob from "fast-glob";
import { readFileSync } from "../../src/files/system.js";
import type { Installation } from "./tools.js";
import { run } from "./tools.js";

const DEFINITION = /^hipError_t (hip\w+)\([^;{]*\{([\s\S]*?)^\}/gm;
const RETURNED = /\b(?:HIP_RETURN\w*\s*\(|return\b)\s*(\S\w*)/g;

const LIBRARIES = ["hipblas", "hipblaslt", "hipfft", "hiprand", "hipsolver", "hipsparse"];

/** A whole function of two instructions: load a number that is not zero, and return. */
const FAILS_AT_ONCE = /<(hip\w+)(?:@@\w+)?>:\n(?:.*endbr64\n)?.*\smov\s+\$0x[1-9a-f]\w*,%eax\n.*\sret/g;

/** The runtime logs each call, so its stubs show only in its source: every way out of them names an error. */
export function runtimeStubsIn(sourceFolder: string): string[] {
  const texts = glob.sync("*.cpp", { cwd: sourceFolder, absolute: true }).map((path) => readFileSync(path, "utf8"));
  return texts
    .flatMap((text) => [...text.replace(/\/\/.*/g, "").matchAll(DEFINITION)])
    .filter(([, , body = ""]) => {
      const results = [...body.matchAll(RETURNED)].map(([, result = ""]) => result);
      return results.length > 0 && results.every((result) => /^hipError[A-Z]/.test(result));
    })
    .map(([, name = ""]) => name);
}

export function libraryStubsOf({ enter }: Installation): string[] {
  return LIBRARIES.flatMap((library) => {
    const path = run([...enter, "gcc", `-print-file-name=lib${library}.so`]).stdout.trim();
    const listing = `objdump -d --no-show-raw-insn "$0" | grep -A3 '^[0-9a-f]* <hip'`;
    const { status, stdout } = run([...enter, "sh", "-c", listing, path]);
    if (status !== 0) throw new Error(`cannot read lib${library}.so`);
    return [...stdout.matchAll(FAILS_AT_ONCE)].map(([, name = ""]) => name);
  });
}
