import { chmodSync, rmSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BIN, CUDA, HIP, SHUFFLE, UNSUPPORTED, workspace } from "../helpers/cli.js";

const TREE = {
  "src/a.cu": `#include "../include/b.h"\n${SHUFFLE}`,
  "include/b.h": `#include <cublas.h>\n${CUDA}`.replaceAll("\n", "\r\n"),
  "src/c d.cu": '#include "b.h"\nvoid f() { cublasInit(); }',
  "src/Makefile": "a:\n\tnvcc -lib a.cu -o a.a\n",
};

function repository(files: Record<string, string>) {
  const space = workspace(files);
  space.git("init", "-q");
  space.git("add", ".");
  return space;
}

describe("--diff", () => {
  it.each([[[]], [["--rename"]]])("gives a patch that makes the tree of --in-place %j", (options) => {
    const [patched, rewritten] = [repository(TREE), repository(TREE)];
    const input = patched.run(".", "--diff", ...options).stdout;
    expect(patched.exec("git", ["apply"], { input }).status).toBe(0);
    rewritten.run(".", "--in-place", ...options);
    expect(patched.snapshot()).toEqual(rewritten.snapshot());
    expect(statSync(patched.path("hipify_support/hipcc-wrapper")).mode & 0o100).not.toBe(0);
  });
});

describe("a generated tree", () => {
  it("is checked for staleness, keeps its times, and loses what lost its source", () => {
    const space = workspace({ "in/a.cu": CUDA, "in/sub/b.cu": CUDA });
    const check = () => space.run("in", "-o", "out", "--check");
    expect(check().status).toBe(1);
    space.run("in", "-o", "out");
    expect(check().status).toBe(0);
    const { mtimeMs, ino } = statSync(space.path("out/a.cu"));
    rmSync(space.path("in/sub"), { recursive: true });
    expect(check()).toMatchObject({ status: 1, stderr: "would remove out/sub/b.cu\n" });
    space.write("out/mine.txt", "kept");
    space.run("in", "-o", "out");
    expect(space.list("out")).toEqual([".hipify-bases.gz", ".hipify-manifest.json", "a.cu", "mine.txt"]);
    expect(statSync(space.path("out/a.cu"))).toMatchObject({ mtimeMs, ino });
  });
});

describe("reports", () => {
  it("go to stdout by --format, and to files by their names", () => {
    const space = workspace({ "in/a.cu": UNSUPPORTED });
    const { stdout } = space.run(
      "in",
      "--format",
      "github",
      "--report",
      "r.html",
      "--report",
      "r.sarif",
      "--report",
      "r.json",
    );
    expect(stdout).toMatch(/^::error file=in\/a\.cu,line=1,/);
    expect(space.read("r.html")).toMatch(/^<!doctype html>/i);
    expect(JSON.parse(space.read("r.sarif")).version).toBe("2.1.0");
    expect(JSON.parse(space.read("r.json"))).toEqual(JSON.parse(space.run("in", "--format=json").stdout));
  });
});

describe("as a hook", () => {
  it("gives each file the text of a run on the whole tree, in any order", () => {
    const whole = repository(TREE);
    whole.run(".", "--in-place");
    const single = repository(TREE);
    for (const path of Object.keys(TREE)) expect(single.run("--in-place", path).status).toBe(0);
    expect(single.snapshot()).toEqual(whole.snapshot());
  });

  it("blocks a commit, and then lets it pass", () => {
    const space = repository({ "a.cu": CUDA });
    const hook = `#!/bin/sh\ngit diff --cached --name-only --diff-filter=d -z | xargs -0 -r '${process.execPath}' '${BIN}' --check --\n`;
    space.write(".git/hooks/pre-commit", hook);
    chmodSync(space.path(".git/hooks/pre-commit"), 0o755);
    expect(space.git("commit", "-m", "Add")).toMatchObject({ status: 1, stderr: "would update a.cu\n" });
    space.run("--in-place", "a.cu");
    expect(space.git("commit", "-am", "Add").status).toBe(0);
    expect(space.snapshot()).toEqual({ "a.cu": HIP });
  });
});
