import { describe, expect, it } from "vitest";
import { translate } from "../../src/index.js";
import { CUDA, HIP, workspace } from "../helpers/cli.js";

const CLEAN = {
  "a.cu":
    '// NOTE\n__global__ void k(int *v) { *v = __shfl_sync(~0u, 1\'000, 0); }\nvoid f() { puts("NOTE"); cudaFree(0); }\n',
  Makefile: "# NOTE\nFLAGS = -O2 \\\n  -lineinfo\na:\n\tnvcc $(FLAGS) a.cu\n",
  "CMakeLists.txt": "# NOTE\ncmake_minimum_required(VERSION 3.22)\nproject(a CUDA)\nadd_executable(a a.cu)\n",
};

const withNote = (bytes: number[]) => (text: string) =>
  Buffer.from(text.replaceAll("NOTE", String.fromCharCode(...bytes)), "latin1");

const FORMS: Record<string, (text: string) => Buffer> = {
  crlf: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  cr: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  bom: (text) => Buffer.from(`\uFEFF${text}`),
  utf8: (text) => Buffer.from(text.replaceAll("NOTE", "温度 🌡")),
  latin1: withNote([0xe9, 0xa0, 0xff]),
  gbk: withNote([0xce, 0xc2, 0xb6, 0xc8]),
  // Its second byte is that of a backslash.
  "shift-jis": withNote([0x89, 0xb7, 0x95, 0x5c]),
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "utf16le with no mark": (text) => Buffer.from(text, "utf16le"),
  "utf16be with no mark": (text) => Buffer.from(text, "utf16le").swap16(),
};

describe("files as people save them", () => {
  it.each(Object.keys(FORMS))("%s gives the clean file's translation, saved the same way", (form) => {
    const save = FORMS[form] as (text: string) => Buffer;
    const space = workspace();
    for (const [name, text] of Object.entries(CLEAN)) {
      space.write(`clean/${name}`, text);
      space.write(`saved/${name}`, save(text));
    }
    for (const tree of ["clean", "saved"]) space.run(tree, "--in-place");
    for (const name of Object.keys(CLEAN)) {
      expect(space.bytes(`saved/${name}`).toString("latin1")).toBe(
        save(space.read(`clean/${name}`)).toString("latin1"),
      );
    }
  });

  it("keep a missing final newline, and an empty or binary file; a name in capitals counts", () => {
    const binary = Buffer.from("cudaFree\0\x01");
    const space = workspace({ "in/A.CU": "cudaStream_t s;", "in/empty.cu": "", "in/binary.cu": binary });
    expect(space.run("in", "-o", "out").status).toBe(0);
    expect(space.snapshot("out")).toMatchObject({
      "A.CU": expect.stringMatching(/hipStream_t s;$/),
      "empty.cu": "",
      "binary.cu": "cudaFree\0\x01",
    });
  });

  it("end a Latin-1 string where the compiler does, and follow a UTF-8 name from such a file", () => {
    const code = (call: string) =>
      `#include "gr\xc3\xb6.def"\nvoid f() { puts("\\"Men\xfc\\""); ${call}(0); puts("cudaFree"); }\n`;
    const space = workspace({ "in/a.h": Buffer.from(code("cudaFree"), "latin1"), "in/grö.def": CUDA });
    space.run("in", "-o", "out");
    expect(space.snapshot("out")).toMatchObject({ "a.h": expect.stringContaining(code("hipFree")), "grö.def": HIP });
  });

  it("give an added line the line end of its neighbour", () => {
    expect(translate("#include <cublas_v2.h>\r\nint a;\n", { path: "a.h" }).text).toMatch(/^(?:.*\r\n)+int a;\n$/);
  });
});

describe("deep nesting", () => {
  const depth = 10_000;

  it.each([
    [
      "parentheses",
      `__global__ void k(CUdeviceptr p) { while (atomicCAS(p + ${"(".repeat(depth)}min(1, 2u)${")".repeat(depth)}, 0, 1)); cudaFree(0); }`,
    ],
    ["braces", `void f() ${"{".repeat(depth)} cudaFree(0); ${"}".repeat(depth)}`],
    ["conditions", `${"#if A\n".repeat(depth)}void f() { cudaFree(0); }\n${"#endif\n".repeat(depth)}`],
    ["a condition's parentheses", `#if ${"(".repeat(depth)}1${")".repeat(depth)}\nvoid f() { cudaFree(0); }\n#endif\n`],
  ])("of %s is translated", (_, code) => {
    expect(translate(code).text).toContain("hipFree(0)");
  });
});
