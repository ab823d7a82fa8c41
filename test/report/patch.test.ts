import { chmodSync, existsSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type FileChange, unifiedPatch } from "../../src/report/patch.js";
import { workspace } from "../helpers/cli.js";
import { AWKWARD } from "./results.js";

const bytes = (text: string, encoding: BufferEncoding = "utf8") => Buffer.from(text, encoding);
const edit = (path: string, before: string, after: string, encoding?: BufferEncoding): FileChange => ({
  path,
  before: bytes(before, encoding),
  after: bytes(after, encoding),
});

/** Has git apply the patch, take it back and apply it again, and compares the bytes each time. */
function applied(changes: FileChange[]) {
  const space = workspace({ "the.patch": unifiedPatch(changes) });
  space.git("init", "-q");
  for (const { path, before, isLink, mode, modeBefore = mode } of changes) {
    if (before && isLink) symlinkSync(String(before), space.path(path));
    else if (before) space.write(path, Buffer.from(before));
    if (before && modeBefore) chmodSync(space.path(path), modeBefore);
  }
  for (const side of ["after", "before", "after"] as const) {
    const { status, stderr } = space.git(
      "-c",
      "core.autocrlf=false",
      "apply",
      "--whitespace=nowarn",
      ...(side === "before" ? ["-R"] : []),
      "the.patch",
    );
    expect([status, stderr]).toEqual([0, ""]);
    for (const { path, [side]: content } of changes.filter(({ isLink }) => !isLink)) {
      expect(existsSync(space.path(path)) ? space.bytes(path) : undefined, path).toEqual(content);
    }
  }
  return space;
}

describe("a patch", () => {
  it("reads like git's", () => {
    const before = Array.from({ length: 14 }, (_, index) => `${index + 1}\n`).join("");
    const after = before.replace("2\n", "two\n2.5\n").replace("14\n", "14");
    expect(
      String(unifiedPatch([edit("a.cu", before, after), { path: "new.h", after: bytes("x\n") }])),
    ).toMatchInlineSnapshot(`
      "diff --git a/a.cu b/a.cu
      index b83bdb1469471e08189e3040905b8dcbb99bdc53..5e092b9bc72217e217a28a89ce3936127bd378a4
      --- a/a.cu
      +++ b/a.cu
      @@ -1,5 +1,6 @@
       1
      -2
      +two
      +2.5
       3
       4
       5
      @@ -11,4 +12,4 @@
       11
       12
       13
      -14
      +14
      \\ No newline at end of file
      diff --git a/new.h b/new.h
      new file mode 100644
      index 0000000000000000000000000000000000000000..587be6b4c3f93f93c489c0111bba5596147a26cb
      --- /dev/null
      +++ b/new.h
      @@ -0,0 +1,1 @@
      +x
      "
    `);
  });

  it("is empty where nothing differs", () => {
    expect(unifiedPatch([edit("a.cu", "x\n", "x\n"), { path: "b.cu" }])).toHaveLength(0);
  });

  it("keeps line ends and encodings", () => {
    applied([
      edit("crlf.cu", "a\r\ncuda\r\nb\r\n", "a\r\nhip\r\nb\r\n"),
      edit("mixed.cu", "a\ncuda\r\nb\rc", "a\nhip\r\nb\rc"),
      edit("latin1.cu", "// caf\xe9\x85\ncuda\n", "// caf\xe9\x85\nhip\n", "latin1"),
      edit("marked.cu", "\ufeffcuda\n", "\ufeffhip\n"),
      edit("utf16.cu", "\ufeffcuda\r\n", "\ufeffhip\r\n", "utf16le"),
      edit("looks-like-a-patch.cu", "-- a/x\n\\ No newline\n", "++ b/x\n@@ -1 +1 @@\n"),
    ]);
  });

  it("creates and removes files, empty and binary ones too", () => {
    const contents = ["x\n", "", "\0\x01"].map((text) => bytes(text));
    applied(
      contents.flatMap((one, index) => [
        { path: `new/in here/${index}`, after: one },
        { path: `old ${index}`, before: one },
      ]),
    );
  });

  it("sets, keeps and changes the executable bit", () => {
    const space = applied([
      { path: "new", after: bytes("x\n"), mode: 0o755 },
      { ...edit("kept", "x\n", "y\n"), mode: 0o755 },
      { ...edit("made", "x\n", "x\n"), mode: 0o755, modeBefore: 0o644 },
      { ...edit("unmade", "x\n", "y\n"), mode: 0o644, modeBefore: 0o755 },
    ]);
    const isExecutable = (name: string) => (statSync(space.path(name)).mode & 0o100) !== 0;
    expect(["new", "kept", "made", "unmade"].map(isExecutable)).toEqual([true, true, true, false]);
  });

  it("creates, moves and removes links", () => {
    const changes = [
      { path: "new", after: bytes("a.hip") },
      edit("moved", "a.cu", "a.hip"),
      { path: "gone", before: bytes("a.cu") },
    ];
    const space = applied(changes.map((change) => ({ ...change, isLink: true })));
    expect(space.list()).toEqual(["moved", "new", "the.patch"]);
    expect(["new", "moved"].map((name) => readlinkSync(space.path(name)))).toEqual(["a.hip", "a.hip"]);
  });

  it("takes any name and any text", () => {
    const names = [
      ...AWKWARD,
      "a b.cu",
      " lead and trail ",
      "tab\t.cu",
      'quote".cu',
      "back\\slash",
      "é 行.cu",
      "-x",
      "a b/a b",
    ];
    applied(
      names.flatMap((name) => [
        edit(`text/${name}`, `${name}\ncuda\n`, `${name}\nhip\n`),
        edit(`wide/${name}`, "cuda", "hip", "utf16le"),
        { path: `empty/${name}`, after: bytes("") },
      ]),
    );
  });

  it("applies for random texts and random bytes", () => {
    const piece = fc.constantFrom("a\n", "b\n", "c\r\n", "\n", "d", "1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\n5\n6\n7\n");
    const text = fc.array(piece, { maxLength: 25, size: "max" }).map((pieces) => bytes(pieces.join("")));
    const binary = fc.uint8Array({ maxLength: 200, size: "max" }).map((array) => Buffer.from([0, ...array]));
    const pairs = fc.sample(fc.oneof(fc.tuple(text, text), fc.tuple(binary, binary)), { seed: 5, numRuns: 300 });
    applied(pairs.map(([before, after], index) => ({ path: `f${index}`, before, after })));
  });
});
