import { rmSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { port } from "../../src/port/port.js";
import { workspace } from "../helpers/cli.js";

const FILLER = Object.fromEntries(
  Array.from({ length: 100 }, (_, n) => [`p/more/f${n}.cu`, "void f() { cudaFree(0); }\n"]),
);

/** Each file's texts. Every change of text also changes the port of some other file. */
const VERSIONS: Record<string, (string | undefined)[]> = {
  "p/a.cu": ['#include "lanes.h"\n#include "own.h"\n__global__ void k(int *p) { *p = min(*p, LIMIT); }\n', "int a;\n"],
  "p/b.cpp": ["int b;\n", '#include "lanes.h"\nint warpSize;\n', "void go() { call(parent); }\n"],
  "p/lanes.h": ["inline int lanes() { return warpSize; }\n", "inline int lanes() { return 1; }\n"],
  "p/own.h": ["#define LIMIT 4\n", "#define LIMIT 4u\n", "#include <thrust/sort.h>\n#define LIMIT 4\n", undefined],
  "p/c.cu": ["__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }\n"],
  "p/d.cu": ["__device__ int v;\nvoid put(int *p) { cudaMemcpyToSymbol(v, p, 4); }\n"],
  "p/Makefile": ["a:\n\tnvcc -std=c++11 a.cu\n", "a:\n\tnvcc -std=c++11 --default-stream per-thread a.cu\n"],
};

function project() {
  const first = Object.fromEntries(Object.entries(VERSIONS).map(([path, [text]]) => [path, text]));
  const space = workspace({ ...FILLER, ...first });
  const run = (cacheFolder?: string, options = {}) => port(space.path("p"), { cacheFolder, ...options });
  const outcome = async (cacheFolder?: string, options = {}) => {
    const { files, generated } = await run(cacheFolder, options);
    const texts = files.map(({ path, content, findings }) => [
      path,
      content && Buffer.from(content).toString(),
      findings,
    ]);
    return JSON.stringify([texts, generated]);
  };
  return { ...space, run, outcome, cache: space.path("cache") };
}

describe("the cache of results", () => {
  it("is used for the files that rest on no change", async () => {
    const { run, write, cache } = project();
    const before = await run(cache);
    write("p/own.h", "#define LIMIT 5\n");
    const again = (await run(cache)).files.filter(({ seconds }, at) => seconds !== before.files[at].seconds);
    expect(again.map(({ path }) => path)).toEqual(["Makefile", "a.cu", "lanes.h", "own.h"]);
  });

  it.each([{}, { keepCuda: true }])("gives what a run without it gives after any changes, with %o", async (options) => {
    const { outcome, write, path, cache } = project();
    const changes = Object.entries(VERSIONS).flatMap(([name, texts]) => texts.map((text) => ({ name, text })));
    for (const { name, text } of fc.sample(fc.constantFrom(...changes), { seed: 7, numRuns: 30 })) {
      if (text === undefined) rmSync(path(name), { force: true });
      else {
        write(name, text);
        utimesSync(path(name), 1, 1);
      }
      expect(await outcome(cache, options), `${name}: ${text}`).toBe(await outcome(undefined, options));
    }
  });

  it("is passed over with other options, and when it is damaged", async () => {
    const { outcome, list, write, bytes, cache } = project();
    const wanted = await outcome(cache);
    expect(await outcome(cache, { warp: "native" })).toBe(await outcome(undefined, { warp: "native" }));
    for (const name of list("cache")) write(`cache/${name}`, bytes(`cache/${name}`).subarray(0, 999));
    expect(await outcome(cache)).toBe(wanted);
  });
});
