import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import table from "../../mappings/support/legacy-cublas.json";
import { firstApiArity } from "../../src/rules/legacy/blas-arity.js";
import { translated } from "../helpers/translate.js";

describe("blas-generation", () => {
  test("knows the arity of every routine in the support headers", () => {
    const text = [1, 2, 3]
      .map((level) => readFileSync(`support/legacy/legacy_cublas_level${level}.h`, "utf8"))
      .join("");
    const shapes = new Map(
      [...text.matchAll(/#define (\w+)\([^)]*\) \\\n.*?##name\(([^)]*)\)/g)].map(([, macro, list]) => [macro, list]),
    );
    const routines = [...text.matchAll(/^(HIPIFY_BLAS_\w+)\((\w+),/gm)];
    expect(routines).toHaveLength(Object.values(table.names).filter((target) => typeof target === "string").length);
    for (const [, macro, name] of routines)
      expect([name, firstApiArity(`cublas${name}`)]).toEqual([name, shapes.get(macro).split(",").length]);
  });

  test("finds the first API in a file that gets cublas.h from its includer", () => {
    const { body, text, problems } = translated("cublasStatus s;\nfloat f() { return cublasSasum(n, x, 1); }\n");
    expect(body).toBe("hipblasStatus_t s;\nfloat f() { return hipifyBlasSasum(n, x, 1); }\n");
    expect(text).toContain("legacy_cublas.h");
    expect(problems).toEqual([]);
  });

  test.each(["<cublas.h>", "<cublas_v2.h>"])("judges each call by itself under %s", (header) => {
    const { body } = translated(
      `#include ${header}\nvoid f() { cublasSscal(n, 2, x, 1); cublasSscal(h, n, &a, x, 1); }`,
    );
    expect(body).toContain("hipifyBlasSscal(n, 2, x, 1); hipblasSscal(h, n, &a, x, 1);");
  });

  test("leaves a call that a macro shortens, and a variable named cublasStatus", () => {
    const code = "#define X x, 1\nvoid f() { cublasStatus_t cublasStatus = cublasSscal(h, n, &a, X); }";
    expect(translated(`#include <cublas_v2.h>\n${code}`).body).toContain("cublasStatus = hipblasSscal(h, n, &a, X)");
  });
});

describe("named-symbol", () => {
  const declarations = "__constant__ float a[4], gain;\ntexture<float> t;\n__global__ void k(int n) {}\n";
  test.each([
    ['cudaMemcpyToSymbol("gain", p, 4)', "hipMemcpyToSymbol(HIP_SYMBOL(gain), p, 4)"],
    ['cudaMemcpyFromSymbol(p, "ga" "in", 4)', "hipMemcpyFromSymbol(p, HIP_SYMBOL(gain), 4)"],
    ['cudaMemcpyToSymbol("a", a, 4)', "hipMemcpyToSymbol(HIP_SYMBOL(::a), a, 4)"],
    ['cudaGetTextureReference(&r, "t")', "hipifyGetTextureReference(&r, &t)"],
    ['cudaFuncSetCacheConfig("k", c)', "hipFuncSetCacheConfig((const void*)k, c)"],
    ['cudaLaunch("k")', "hipLaunchByPtr((const void*)k)"],
    ["cudaMemcpyToSymbol(gain, text, 4)", "hipMemcpyToSymbol(HIP_SYMBOL(gain), text, 4)"],
  ])("%s", (call, hip) => {
    const { body, problems } = translated(`${declarations}void f(float *a, char *text) { ${call}; }`);
    expect(body).toContain(hip);
    expect(problems).toEqual([]);
  });

  test("stops a macro from making a string", () => {
    expect(translated("#define SET(v) cudaMemcpyToSymbol(#v, &h_##v, 4)\n").body).toContain(
      "Symbol(HIP_SYMBOL(v), &h_##v, 4)",
    );
  });

  test.each(['"missing"', '"late"', '"_Z1ki"', "name", "s.c_str()", "NAME"])("reports %s", (argument) => {
    const call = `void f(const char *name) { cudaGetSymbolSize(&n, ${argument}); }`;
    const { body, problems } = translated(`#define NAME "late"\n${call}\n__device__ int late;\n`);
    expect(body).toContain(`(&n, ${argument})`);
    expect(problems).toMatchObject([{ rule: "named-symbol", severity: "error", line: 2 }]);
  });

  test("warns where the declaration must come from another file", () => {
    const { body, problems } = translated('void f() { cudaMemcpyToSymbol("gain", p, 4); }', { path: "set.cuh" });
    expect(body).toContain("(HIP_SYMBOL(gain), p, 4)");
    expect(problems).toMatchObject([{ rule: "named-symbol", severity: "warning" }]);
  });
});

describe("reference-linkage", () => {
  test.each([
    ["static texture<float> a, b;", "HIPIFY_PER_UNIT texture<float> a, b;"],
    ["static const surface<void, 2> a;", "HIPIFY_PER_UNIT surface<void, 2> a;"],
    ["namespace n { texture<int> a(0); }", "namespace n { HIPIFY_PER_UNIT texture<int> a(0); }"],
    ["namespace { texture<int> a; }", "namespace { } HIPIFY_PER_UNIT texture<int> a; namespace { }"],
    ["#define T(n) static texture<int> n##_t;", "#define T(n) HIPIFY_PER_UNIT texture<int> n##_t;"],
    ["typedef texture<int> T; static T a;", "typedef texture<int> T; HIPIFY_PER_UNIT T a;"],
    ["static T a; void f() { cudaBindTexture(0, a, p); }", "HIPIFY_PER_UNIT T a;"],
  ])("%s", (cuda, hip) => {
    const { body, problems } = translated(`${cuda}\n`);
    expect(body).toContain(hip);
    expect(problems).toEqual([]);
  });

  test.each([
    "__device__ int f(texture<int> a) { texture<int> b = a; return 1; }",
    "static texture<int> &get(); static texture<int> copy(int which);",
    'texture<int> a; extern "C" __global__ void k() {}',
    "struct Scene { int texture, surface; }; int f(Scene s) { return s.texture < s.surface; }",
  ])("leaves %s", (code) => {
    expect(translated(code)).toMatchObject({ body: code, problems: [] });
  });

  test("knows CUDA's type by its arguments in a header that includes nothing", () => {
    const header = (code: string): string => translated(code, { path: "textures.h" }).body;
    expect(header("static texture<int, 1, cudaReadModeElementType> a;\n")).toContain("HIPIFY_PER_UNIT texture<int");
    expect(header("static texture<rgba> a;\n")).toBe("static texture<rgba> a;\n");
  });

  test("reports a reference that is shared, or that cannot leave its unnamed namespace", () => {
    const { problems } = translated("extern texture<int> a;\nnamespace { namespace n { texture<int> b; } }\n");
    expect(problems.map(({ severity }) => severity)).toEqual(["warning", "error"]);
  });
});

describe("texture-hardware", () => {
  const severities = (call: string, ...offloadArch: string[]): string[] =>
    translated(`__global__ void k() { ${call}; }`, { offloadArch }).problems.map(({ severity }) => severity);

  test("depends on the GPUs that the port is for", () => {
    expect(severities("tex2D<float>(t, x, y)")).toEqual(["warning"]);
    expect(severities("tex2D<float>(t, x, y)", "gfx90a", "gfx1100")).toEqual([]);
    expect(severities("surf2Dwrite(v, s, x, y)", "gfx90a", "gfx942:xnack+")).toEqual(["error"]);
    expect(severities("tex2DLod<float>(t, x, y, l)", "gfx90a")).toEqual(["error"]);
    expect(severities("tex2Dgather<float4>(t, x, y)", "gfx1100")).toEqual([]);
    expect(severities("tex1Dfetch<float>(t, x)", "gfx942")).toEqual([]);
  });

  test("reports linear filtering on gfx90a only for the textures that lack it", () => {
    expect(severities("m = cudaFilterModeLinear; tex3D<float>(t, x, y, z)", "gfx90a")).toEqual(["warning"]);
    expect(severities("m = cudaFilterModeLinear; tex2D<float>(t, x, y)", "gfx90a")).toEqual([]);
  });
});

test("texture-object leaves HIP's calls where the resource cannot be linear", () => {
  const port = (kind: string): string =>
    translated(`void f() { r.resType = ${kind}; cudaCreateTextureObject(&t, &r, &d, 0); }`).body;
  expect(port("cudaResourceTypeArray")).toContain("hipCreateTextureObject");
  expect(port("cudaResourceTypeLinear")).toContain("hipifyCreateTextureObject");
  expect(port("kind")).toContain("hipifyCreateTextureObject");
});

test("texture-setting reports a change that no bind follows", () => {
  const code = [
    "void setUp() { t.addressMode[0] = m; }",
    "void bind() { t.filterMode = m; cudaBindTextureToArray(t, a);",
    "  t.normalized = 1; other.normalized = 1; }",
    "void toggle() { t.filterMode = m; }",
  ];
  expect(translated(code.join("\n")).lines("texture-setting")).toEqual([3, 4]);
});

test("texture-handle reports bit operations, but not printing or a cast", () => {
  const code = "void f(cudaTextureObject_t t) {\n  g(t >> 32);\n  out << t << end;\n  g((size_t)t & 1);\n}";
  expect(translated(code).lines("texture-handle")).toEqual([2]);
});
