import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BIN, CUDA, HIP, SHUFFLE, UNSUPPORTED, workspace } from "../helpers/cli.js";

describe("one file", () => {
  it("goes to stdout, with findings on stderr alone", () => {
    const { stdout, stderr, status } = workspace({ "a.cu": CUDA + UNSUPPORTED }).run("a.cu");
    expect({ stdout, status }).toEqual({ stdout: HIP + UNSUPPORTED, status: 0 });
    expect(stderr).toMatch(/^a\.cu:3:10: error: .* \[unsupported-header\]\n$/);
  });

  it("comes from stdin", () => {
    expect(workspace().exec(process.execPath, [BIN, "-"], { input: CUDA }).stdout).toBe(HIP);
  });

  it("goes to a file that stands alone", () => {
    const space = workspace({ "a.cu": SHUFFLE });
    space.run("a.cu", "-o", "build/a.hip");
    expect(space.list("build")).toEqual(["a.hip"]);
    expect(space.read("build/a.hip")).toContain("#define HIPIFY_WARP_H");
  });
});

describe("a tree", () => {
  const files = {
    "in/a.cu": CUDA,
    "in/lib/b.cu": SHUFFLE,
    "in/data.bin": Buffer.from([0, 255]),
    "in/notes.txt": "cudaFree",
  };

  it("is translated and copied, with its support headers", () => {
    const space = workspace(files);
    expect(space.run("in", "-o", "out")).toMatchObject({ status: 0, stdout: "" });
    expect(space.snapshot("out")).toMatchObject({ "a.cu": HIP, "data.bin": "\0\xff", "notes.txt": "cudaFree" });
    expect(space.list("out")).toContain("hipify_support/warp.h");
  });

  it("is the same after a second run on the output", () => {
    const space = workspace(files);
    space.run("in", "-o", "out");
    space.run("out", "-o", "again");
    expect(space.snapshot("again")).toEqual(space.snapshot("out"));
  });

  it("is not written without a destination", () => {
    const space = workspace(files);
    const before = space.snapshot();
    expect(space.run("in").status).toBe(0);
    expect(space.snapshot()).toEqual(before);
  });

  it("is rewritten in place", () => {
    const space = workspace(files);
    space.run("in", "--in-place");
    expect(space.snapshot("in")).toMatchObject({ "a.cu": HIP, "a.cu.prehip": CUDA });
  });

  it("loses .git and ignored build output, but not an ignored source", () => {
    const ignored = {
      "in/.gitignore": "build/\n*.o\nconfig.h\n",
      "in/build/gen.cu": CUDA,
      "in/a.o": "",
      "in/config.h": "",
    };
    const space = workspace({ ...ignored, "in/.git/HEAD": "" });
    expect(space.run("in", "-o", "out").stderr).toContain("in/build (ignored by git)");
    expect(space.list("out")).toEqual([".gitignore", ".hipify-bases.gz", ".hipify-manifest.json", "config.h"]);
    expect(existsSync(space.path("out/.git"))).toBe(false);
  });

  it("copies what --include and --exclude leave out", () => {
    const space = workspace({ "in/a.cu": CUDA, "in/b.cpp": CUDA, "in/old/c.cu": CUDA });
    space.run("in", "-o", "out", "--include", "*.cu", "--exclude", "old");
    expect(space.snapshot("out")).toMatchObject({ "a.cu": HIP, "b.cpp": CUDA, "old/c.cu": CUDA });
  });

  it("gets .hip names with --rename", () => {
    const space = workspace({ "in/a.cu": '#include "b.cu"\n', "in/b.cu": CUDA });
    space.run("in", "-o", "out", "--rename");
    expect(space.read("out/a.hip")).toContain('#include "b.hip"');
    expect(space.read("out/b.hip")).toBe(HIP);
  });

  it("has an included file translated whatever its name", () => {
    const space = workspace({ "in/a.cu": '#include "body.txt"\n', "in/body.txt": "cudaStream_t s;\n" });
    space.run("in", "-o", "out");
    expect(space.read("out/body.txt")).toBe("hipStream_t s;\n");
  });

  it("goes on past a syntax error and a missing include, and reports a Fortran module that has no twin", () => {
    const broken = '#include "absent.h"\nvoid f( { cudaFree(0); "\n';
    const space = workspace({ "in/a.cu": broken, "in/b.f90": "module m\n  use cutensor\nend\n", "in/c.cu": CUDA });
    const { stderr, status } = space.run("in", "-o", "out");
    expect(status).toBe(0);
    expect(stderr).toMatch(/in\/b\.f90:2:3: error: .*\[cuda-fortran\]/);
    expect(space.read("out/a.cu")).toContain("hipFree(0)");
    expect(space.read("out/c.cu")).toBe(HIP);
  });
});

describe("exit codes", () => {
  it.each([
    [["in", "--check"], 1],
    [["done", "--check"], 0],
    [["in", "--fail-on", "error"], 1],
    [["done", "--fail-on", "warning"], 0],
    [["absent.cu"], 2],
    [["in", "--no-such-flag"], 2],
    [["in", "--offload-arch", "sm_80"], 2],
    [[], 2],
  ])("%j gives %i", (args, expected) => {
    const { status, stderr } = workspace({ "in/a.cu": CUDA + UNSUPPORTED, "done/a.cu": HIP }).run(...args);
    expect(status).toBe(expected);
    expect(stderr).not.toMatch(/\n\s+at /);
  });
});

describe("statistics", () => {
  it("have hipify-clang's layout", () => {
    const { stderr } = workspace({ "a.cu": CUDA }).run("a.cu", "--print-stats");
    expect(stderr.replace(/(ELAPSED s: )[\d.]+/, "$10")).toMatchInlineSnapshot(`
      "
      [HIPIFY] info: file 'a.cu' statistics:
        CONVERTED refs count: 2
        UNCONVERTED refs count: 0
        CONVERSION %: 100.0
        REPLACED bytes: 24
        TOTAL bytes: 62
        CHANGED lines of code: 2
        TOTAL lines of code: 2
        CODE CHANGED (in bytes) %: 38.7
        CODE CHANGED (in lines) %: 100.0
        TIME ELAPSED s: 0
      [HIPIFY] info: CONVERTED refs by type:
        memory: 1
        include_cuda_main_header: 1
      [HIPIFY] info: CONVERTED refs by API:
        CUDA RT API: 2
      [HIPIFY] info: CONVERTED refs by names:
        cudaFree: 1
        cuda_runtime.h: 1
      "
    `);
  });

  it("add a total for several files, in CSV too", () => {
    const space = workspace({ "in/a.cu": CUDA, "in/b.cu": CUDA + UNSUPPORTED });
    space.run("in", "-o", "out", "--print-stats-csv");
    expect(space.read("sum_stat.csv")).toContain(
      "file 'GLOBAL' statistics:\nCONVERTED refs count;4\nUNCONVERTED refs count;1\n",
    );
    expect(space.read("sum_stat.csv")).toMatch(/TOTAL statistics:\nCONVERTED files;2\nPROCESSED files;2\n$/);
  });
});
