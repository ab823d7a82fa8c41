import { chmodSync, existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findRocm } from "../../scripts/rocm.js";
import { parseDiagnostics } from "../../src/verify/diagnostics.js";
import { BIN, CUDA, workspace } from "../helpers/cli.js";
import { describeWithHipcc } from "../helpers/toolchain.js";

/** A project, and a hipcc that only notes that it ran. */
function withStandIn(files: Record<string, string>) {
  const space = workspace({ ...files, "bin/hipcc": '#!/bin/sh\ntouch "$0.ran"\n' });
  chmodSync(space.path("bin/hipcc"), 0o755);
  const env = { HIPCC: space.path("bin/hipcc"), TMPDIR: space.root };
  return { ...space, run: (...args: string[]) => space.exec(process.execPath, [BIN, ...args], { env }) };
}

describe("--verify", () => {
  it("runs nothing and claims nothing unless it is asked for", () => {
    const space = withStandIn({ "p/a.cu": CUDA });
    expect(space.run("p", "-o", "out").stderr).toContain(
      "Nothing was found to do by hand. No compiler has seen the port",
    );
    expect(space.list("bin")).toEqual(["hipcc"]);
    expect(space.run("p", "-o", "out", "--build", "test -f a.cu").stderr).toContain("Nothing is left to do by hand.");
  });

  it.skipIf(existsSync("/opt/rocm"))("says what to install, and writes nothing, where there is no ROCm", () => {
    const space = workspace({ "p/a.cu": CUDA });
    const { status, stderr } = space.exec(process.execPath, [BIN, "p", "-o", "out", "--verify"], {
      env: { PATH: "", HIPCC: "", ROCM_PATH: "" },
    });
    expect([status, stderr, space.list()]).toEqual([2, expect.stringContaining("Install"), ["p/a.cu"]]);
  });

  it("gives one finding, at the CUDA line, for a thousand echoes", () => {
    const space = withStandIn({ "p/src/a.cu": `__global__ void k() {}\n${"int n = lost;\n".repeat(1000)}` });
    const build = `cd src; grep -n lost a.cu | sed "s/^\\([0-9]*\\):.*/a.cu:\\1:9: error: use of undeclared identifier 'lost'/"; false`;
    const { status, stdout } = space.run("p", "--build", build, "--format", "json");
    const { findings, verification } = JSON.parse(stdout);
    expect([status, verification.passed]).toEqual([1, false]);
    expect(findings).toMatchObject([
      { path: "p/src/a.cu", line: 2, column: 9, subject: "lost", message: expect.stringContaining("999 more") },
    ]);
    expect(space.list("p")).toEqual(["src/a.cu"]);
  });

  it("adds nothing to an error that is reported already", () => {
    const space = withStandIn({ "p/a.cu": "#include <nvjpeg.h>\n" });
    const { stdout } = space.run(
      "p",
      "--build",
      `echo "a.cu:2:10: fatal error: 'nvjpeg.h' file not found"; false`,
      "--format",
      "json",
    );
    expect(JSON.parse(stdout).findings.map(({ rule }) => rule)).toEqual(["unsupported-header"]);
  });

  it("reports a build that fails with no error from a compiler", () => {
    const { status, stderr } = withStandIn({ "p/a.cu": CUDA }).run("p", "-o", "out", "--build", "echo no luck; exit 3");
    expect([status, stderr]).toEqual([1, expect.stringContaining("error: no luck [build-failed]")]);
  });
});

it.each([
  ["a.cpp:(.text+0x9): undefined reference to `solve(int)'", "undefined reference to `solve(int)'", []],
  [
    "In file included from a.cu:3:\n/usr/x.h:7:1: error: bad\nb.h:5:2: note: in instantiation",
    "bad",
    ["/usr/x.h", "b.h", "a.cu"],
  ],
  ["CMake Error at src/CMakeLists.txt:4 (message):\n  No\n  luck\n\n", "No luck", ["src/CMakeLists.txt"]],
  ["sh: 1: ptxas: not found\nmake: *** [Makefile:7: a] Error 127", "sh: 1: ptxas: not found", ["Makefile"]],
  ["a.f90:3:9:\n\n    3 | x\n      | 1\nError: Odd at (1)", "Odd at (1)", ["a.f90"]],
])("reads the diagnostic in %j", (output, message, files) => {
  expect(parseDiagnostics(output).map((one) => [one.message, one.places.map(({ file }) => file)])).toEqual([
    [message, files],
  ]);
});

describeWithHipcc("--fix", () => {
  it("repairs the input until the port compiles, so that the next run needs no compiler", () => {
    const code = [
      '#include "a.h"',
      "__host__ __device__ int twice(int n) { return 2 * n; }",
      "template <class T> __device__ int f(T t) { cudaError_t e; /* é */ T::type n = 1; auto u = t; return u.get<2>() + n; }",
      "__global__ void k(int *v) { *v = twice(f(Box())); }\n",
    ].join("\n");
    const header =
      "int twice(int n);\nstruct Box { using type = int; template <int N> __device__ int get() { return N; } };\n";
    const space = workspace({ "p/a.cu": code, "p/include/a.h": header });
    const env = { HIPCC: findRocm().hipcc, TMPDIR: space.root };
    const { status, stderr } = space.exec(process.execPath, [BIN, "p", "-o", "out", "--fix"], { env });
    expect(status, stderr).toBe(0);
    expect(space.read("p/a.cu")).toContain("typename T::type n = 1; auto u = t; return u.template get<2>()");
    expect(space.read("p/include/a.h")).toMatch(/^__host__ __device__ int twice/);
    expect(space.read("p/a.cu.prehip")).toBe(code);
    expect(space.run("p", "-o", "out", "--check").status).toBe(0);
  });
});
