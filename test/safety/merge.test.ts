import { rmSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { merge } from "../../src/files/merge.js";
import { UNSUPPORTED, workspace } from "../helpers/cli.js";
import { holds } from "../helpers/properties.js";

const ORIGINAL = "void a() { cudaFree(0); }\nint one = 1;\nint two = 2;\n\nint three = 3;\n";

function editedPort() {
  const space = workspace({ "in/a.cu": ORIGINAL });
  const change = (path: string, from: string, to: string) => space.write(path, space.read(path).replace(from, to));
  const port = (...args: string[]) => space.run("in", "-o", "out", ...args);
  port();
  change("out/a.cu", "one = 1", "one = 10");
  return { ...space, change, port };
}

describe("hand edits in an output folder", () => {
  it("survive changes to other lines, run after run", () => {
    const { change, port, read } = editedPort();
    change("in/a.cu", "two = 2", "two = cudaSuccess");
    expect(port("--check").status).toBe(1);
    expect(port().status).toBe(0);
    change("in/a.cu", "three = 3", "three = 30");
    expect(port().status).toBe(0);
    expect(read("out/a.cu")).toContain("int one = 10;\nint two = hipSuccess;\n\nint three = 30;\n");
    expect(port("--check").status).toBe(0);
  });

  it("survive lines that are added and removed right beside them", () => {
    const { change, port, read } = editedPort();
    change("in/a.cu", "int one = 1;\nint two = 2;\n", "int zero;\nint one = 1;\n");
    expect(port().status).toBe(0);
    expect(read("out/a.cu")).toContain("int zero;\nint one = 10;\n\nint three");
  });

  it("are marked where the same line changed, until a person has chosen", () => {
    const { change, port, read, write } = editedPort();
    change("in/a.cu", "one = 1", "one = 11");
    expect(port()).toMatchObject({ status: 1, stderr: expect.stringContaining("conflict: out/a.cu") });
    expect(read("out/a.cu")).toContain(
      "<<<<<<< edited by hand\nint one = 10;\n=======\nint one = 11;\n>>>>>>> new port\n",
    );
    expect(port().status).toBe(1);
    write("out/a.cu", read("out/a.cu").replace(/<<<<<<<[\s\S]*new port\n/, "int one = 21;\n"));
    expect(port().status).toBe(0);
    expect(read("out/a.cu")).toContain("one = 21");
  });

  it("are not lost in a folder with no bases, as release 0.1 wrote it", () => {
    const { change, port, read, path } = editedPort();
    rmSync(path("out/.hipify-bases.gz"));
    change("in/a.cu", "three = 3", "three = 30");
    expect(port().status).toBe(1);
    for (const line of ["one = 10", "three = 30"]) expect(read("out/a.cu")).toContain(line);
  });

  it("are kept in a backup by --force", () => {
    const { port, read } = editedPort();
    port("--force");
    expect([read("out/a.cu"), read("out/a.cu.prehip")]).toEqual([
      expect.stringContaining("one = 1;"),
      expect.stringContaining("one = 10;"),
    ]);
  });

  it("lose no line that either side added", () => {
    const lines = fc.array(fc.constantFrom("a\n", "b\r\n", "}\n", "\n", "é\n"), { maxLength: 12 });
    holds(fc.tuple(lines, fc.nat(12), fc.nat(12)), ([base, first, second]) => {
      const text = (all: string[]) => Buffer.from(all.join(""));
      const { content } = merge(
        text(base.toSpliced(first, 0, "mine\n")),
        text(base),
        text(base.toSpliced(second, 0, "theirs\n")),
      );
      for (const line of ["mine", "theirs", ...base]) expect(content.toString()).toContain(line);
    });
  });
});

it("says when a rerun has other options", () => {
  const space = workspace({ "in/a.cu": ORIGINAL });
  space.run("in", "-o", "out", "--offload-arch", "gfx90a");
  expect(space.run("in", "-o", "out").stderr).toContain(
    "out was made with --offload-arch gfx90a, and this run has no options",
  );
});

describe("--baseline", () => {
  it("fails only on new findings, also after lines move", () => {
    const space = workspace({ "in/a.cu": UNSUPPORTED });
    const check = () => space.run("in", "--fail-on", "error", "--baseline", "known.json");
    expect(check().status).toBe(0);
    space.write("in/a.cu", `\n\n  ${UNSUPPORTED}`);
    expect(check()).toMatchObject({ status: 0, stderr: "" });
    space.write("in/a.cu", `${UNSUPPORTED}${UNSUPPORTED}`);
    expect(check()).toMatchObject({ status: 1, stderr: expect.stringMatching(/^in\/a.cu:2:[^\n]*\n$/) });
  });

  it("never overwrites a file that is something else", () => {
    const space = workspace({ "a.cu": UNSUPPORTED });
    expect(space.run(".", "--baseline", "a.cu")).toMatchObject({ status: 2, stderr: expect.stringContaining("a.cu") });
    expect(space.read("a.cu")).toBe(UNSUPPORTED);
  });
});
