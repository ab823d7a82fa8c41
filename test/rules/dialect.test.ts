import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeWithHipcc, runHipcc, scratchFolder } from "../helpers/toolchain.js";
import { translated } from "../helpers/translate.js";

/** What nvcc takes, and a piece of its port. */
const REPAIRED = [
  [
    "struct C { __host__ __device__ int f(); };\ninline int C::f() { return 1; }",
    "__host__ __device__ inline int C::f",
  ],
  [
    "template <class T> __device__ T top();\ntemplate <> int top<int>() { return 1; }",
    "template <> __device__ int top",
  ],
  [
    "#ifdef __CUDA_ARCH__\n__device__ int flip(int x) { return x; }\n#else\n#define flip(x) x\n#endif\nint host() { return flip(1); }",
    "__host__ __device__ int flip",
  ],
  [
    "#include <memory>\ntemplate <class A> struct Pool { using P = typename std::allocator_traits<A>::rebind_alloc<int>; };",
    "::template rebind_alloc<int>",
  ],
  ["bool bad(float x) { return isnan(x); }", "#include <math.h>"],
  [
    "template <class T> struct A { __device__ T limit(T); };\ntemplate <class T> struct B : A<T> { __device__ T f(T v) { return limit(v); } };",
    "this->limit(v)",
  ],
  ["template <class D> struct S { __device__ void f() { static_cast<D *>(this)->g<2>(); } };", "->template g<2>"],
  ["void f(void *p, int n) { double (*u)[n][3] = (double (*)[n][3])p; }", "(decltype(u))p"],
  ["struct Count { int n; };\nextern __shared__ Count count;\n__global__ void zero() { count.n = 0; }", "count[0].n"],
  [
    "struct Span { int n = 1; };\n__global__ void spans() { __shared__ Span all[4]; all[0].n = 2; }",
    "Unconstructed<Span[4]> all_memory",
  ],
  ["__device__ int store(int *p) {\n  if (*p) return 1;\n  *p = 1;\n}", "  *p = 1;\n  return 0;\n}"],
  [
    "void complain();\n__host__ __device__ void check(bool b) { if (b) complain(); }\n__global__ void use() { check(false); }",
    "HIPIFY_ON_HOST(complain())",
  ],
  ["#define UNROLL #pragma unroll 2\n__device__ void loop() { UNROLL for (;;); }", '_Pragma("unroll 2")'],
  ["static unsigned long inline __rdtsc() { return 0; }", "__rdtsc_own()"],
  ["struct cudaGraphicsResource *image;", "struct _hipGraphicsResource *image;"],
  ["int length(const char *s) { return strlen(s); }", "#include <string.h>"],
  ["extern const uint3 threadIdx;", "#ifndef __HIPCC__\nextern"],
  ["struct __builtin_align__(8) Two { int a, b; };", "struct __align__(8) Two"],
  ["__device__ bool some(int n) { return any(n > 0); }", "hipify::any(n > 0)"],
  ["__global__ void __launch_bounds__(warpSize, 8) bounded() {}", "HIPIFY_WAVES(hipify::warp_size, 8)"],
];

describe("nvcc's dialect", () => {
  it("needs no return in a void template with default arguments", () => {
    const code = "template <bool A = true>\n__global__ void __launch_bounds__(64) k(float *p) { *p = 1; }\n";
    expect(translated(code).body).toBe(code);
  });

  it.each(REPAIRED)("is repaired in %s", (code, port) => expect(translated(`${code}\n`).text).toContain(port));

  it.each([
    "__host__ int side();\n__device__ int side() { return 1; }",
    "__host__ __device__ int f(int);\nint f(float) { return 1; }",
    "bool bad(double x) { return sqrt(x) > std::isnan(x); }",
    "template <class T> struct A { __device__ T max(T, T); };\ntemplate <class T> struct B : A<T> { __device__ float f(float v) { return max(v, v); } };",
    "struct Span { __device__ Span() {} int n; };\n__global__ void k() { __shared__ Span all[4]; }",
    "__device__ int f(int n) { if (n) { return 1; } else { return 2; } }",
    "__device__ int f(int n) { switch (n) { case 1: return 1; default: return 2; } }",
    "__device__ int f(int n) { while (true) { if (n++) return 1; } }",
    "struct S { __device__ S() {} __device__ ~S() {} };",
    "__device__ bool f(Vector v) { return any(v > 0); }",
    "__device__ float saturate(float x) { return x; }\n__device__ float f() { return saturate(2.f); }",
  ])("leaves alone %s", (code) => expect(translated(`${code}\n`).body).toBe(`${code}\n`));

  it.each([
    [
      "a.cu",
      "#include <thrust/sort.h>\nvoid f() { thrust::max_element(a, b); }\n",
      "sort.h>\n#include <thrust/extrema.h>\n",
    ],
    [
      "a.h",
      "#include <vector_types.h>\nstruct __align__(16) P { float4 v; };\n",
      "struct __attribute__((aligned(16))) P",
    ],
    ["a.cpp.cuda", "#include <cuda.h>\n", "hip/hip_runtime.h"],
    [
      "a.cu",
      "#ifndef __CUDA_ARCH__\n#define __CUDA_ARCH__ 0\n#endif\n__global__ void k(int *v) { *v = __CUDA_ARCH__; }\n",
      "*v = 900;",
    ],
    ["Makefile", 'F = -I$(CUDA_HOME)/include\na:\n\tnvcc $(F) a.cu\n\t./record "$(F)"\n', "F = -I$(ROCM_ROOT)/include"],
    [
      "Makefile",
      "F = -I$(CUDA_HOME)/include\na:\n\tnvcc $(F) a.cu\n\trm -r $(F:-I%=%)\n",
      "F = -I$(CUDA_HOME)/include",
    ],
  ])("is ported in %s: %s", (path, code, port) => expect(translated(code, { path }).text).toContain(port));

  it("reports keywords that a header's declaration lacks", () => {
    const { lines } = translated('#include "a.h"\n__host__ __device__ int f() { return 1; }\n', {
      files: { "a.h": "int f();\n" },
    });
    expect(lines("redeclared-space")).toEqual([2]);
  });
});

describeWithHipcc("the repaired dialect", () => {
  it("compiles", () => {
    const folder = scratchFolder();
    const code = `${REPAIRED.map(([one]) => one).join("\n")}\n`;
    writeFileSync(join(folder, "a.cu"), translated(code, { inlineSupport: true }).text);
    const { status, stderr } = runHipcc(["--offload-arch=gfx90a", "-w", "-c", "a.cu"], folder);
    expect(status, stderr).toBe(0);
  });
});
