import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { VERSION_MACROS } from "../../src/mappings/macros.js";
import { describeWithHipcc, runHipcc, scratchFolder } from "../helpers/toolchain.js";
import { entries, headers } from "./tables.js";

const DEFINES = ["HIPBLAS_V2", "HIPBLAS_USE_HIP_HALF", "HIP_ENABLE_WARP_SYNC_BUILTINS"];
const KEYWORDS = ["", "int"];

/** Lines that count only where the installed ROCm is as new as `since`. */
function from(since: string | undefined, lines: string): string {
  if (!since) return lines;
  const [major = 0, minor = 0] = since.split(".").map(Number);
  return `#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= ${major * 100 + minor}\n${lines}\n#endif`;
}

/** A using-declaration compiles for a function, a type, a template, a variable and an enumerator alike. */
function mention(target: string, kind: string, at: number): string {
  if (kind === "namespace") return `namespace check${at} = ::${target};`;
  const using = `namespace check${at} { using ::${target}; }`;
  return target.includes("::") ? using : `#ifndef ${target}\n${using}\n#endif`;
}

function compilerErrors(lines: string[]): string[] {
  const folder = scratchFolder();
  writeFileSync(join(folder, "targets.hip"), ["#include <hip/hip_runtime.h>", ...lines].join("\n"));
  const flags = ["--offload-arch=gfx90a", "--cuda-host-only", "-std=c++17", "-fsyntax-only", "-w", "-ferror-limit=0"];
  const { status, stderr } = runHipcc([...flags, ...DEFINES.map((name) => `-D${name}`), "targets.hip"], folder);
  const errors = stderr.split("\n").filter((line) => line.includes("error: "));
  return status === 0 || errors.length > 0 ? errors : [stderr];
}

const checkedHeaders = headers.filter(({ unchecked }) => !unchecked);
const pathsOf = ({ hip, roc, also = [] }: (typeof headers)[number]) => [hip ?? [], roc ?? [], also].flat();

describeWithHipcc("ROCm's headers", () => {
  it("are at every path that the tables name", () => {
    const probes = checkedHeaders.flatMap((header) =>
      pathsOf(header).map((path) => from(header.since, `#if !__has_include(<${path}>)\n#error ${path}\n#endif`)),
    );
    expect(probes.length).toBeGreaterThan(200);
    expect(compilerErrors(probes)).toEqual([]);
  });

  // ROCm 7.2's fp4 and fp6 headers do not compile in one unit.
  it.each([
    ["every target but fp6's", (text: string) => !text.includes("fp6"), 6000],
    ["fp6's targets", (text: string) => text.includes("fp6"), 20],
  ])("declare %s, and nothing that is made up", (_, isWanted, least) => {
    // hipCUB's main header has all its names, and Thrust's are few.
    const isNeeded = (path: string) =>
      !/^(hipcub\/(?!hipcub)|thrust\/(?!system\/hip\/(execution_policy|error))|hipfft\/hipfftw)/.test(path);
    const includes = checkedHeaders.flatMap((header) =>
      pathsOf(header)
        .filter((path) => isNeeded(path) && isWanted(path))
        .map((path) => from(header.since, `#include <${path}>`)),
    );
    const targets = entries
      .filter(
        ({ name, unchecked, support }) => !unchecked && !support && isWanted(name.replace(/^__NV_E(2M3|3M2)$/, "fp6")),
      )
      .flatMap(({ hip, roc, calls = [], sameValueAs, kind, since }) =>
        [hip, roc, sameValueAs, ...calls.map((call) => call.hip)]
          .filter((target) => typeof target === "string" && !KEYWORDS.includes(target))
          .map((target) => ({ target: target as string, kind, since })),
      );
    const versions = [...VERSION_MACROS.values()].filter(({ hip, deviceOnly }) => !deviceOnly && isWanted(hip));
    const errors = compilerErrors([
      ...new Set(includes),
      ...targets.map(({ target, kind, since }, at) => from(since, mention(target, kind, at))),
      ...versions.map(({ hip }) => `#ifndef ${hip}\n#error ${hip}\n#endif`),
      mention("hipMadeUp", "function", targets.length),
    ]);
    expect(targets.length).toBeGreaterThan(least);
    expect(errors).toEqual([expect.stringContaining("hipMadeUp")]);
  });
});
