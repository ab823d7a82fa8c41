import { expect, test } from "vitest";
import { translated } from "../../helpers/translate.js";

test.each([
  ["prop.warpSize", "HIPIFY_WARP_SIZE_OF(prop)"],
  ["n / all[i + 1].warpSize", "n / HIPIFY_WARP_SIZE_OF(all[i + 1])"],
  ["n & pointer->warpSize", "n & HIPIFY_WARP_SIZE_OF(pointer)"],
  ["(int)(*pointer).warpSize", "(int)HIPIFY_WARP_SIZE_OF((*pointer))"],
  ["at::current<A, B>(cudaSuccess)->warpSize", "HIPIFY_WARP_SIZE_OF(at::current<A, B>(hipSuccess))"],
  ["n < state.devices()[0].warpSize", "n < HIPIFY_WARP_SIZE_OF(state.devices()[0])"],
])("the property in %s is 32", (cuda, hip) => {
  const result = translated(
    `int f(cudaDeviceProp prop, cudaDeviceProp *pointer, cudaDeviceProp all[]) { return ${cuda}; }`,
  );
  expect(result.body).toContain(`return ${hip};`);
  expect(result.support).toEqual(["warp_host.h"]);
  expect(result.problems).toEqual([]);
});

test("the property is found in a macro, and in C", () => {
  const code = "#include <cuda_runtime.h>\n#define LANES(p) (p).warpSize\n";
  expect(translated(code, { path: "host.c" }).body).toContain("#define LANES(p) HIPIFY_WARP_SIZE_OF((p))");
});

test.each([
  ["a write", "void f(cudaDeviceProp p) { p.warpSize = 32; }", {}],
  ["the project's member", "struct Plan { int warpSize; };\nint f(Plan p) { return p.warpSize; }", {}],
  ["HIP code", "#include <hip/hip_runtime.h>\nint f(hipDeviceProp_t p) { return p.warpSize; }", {}],
  ["code without CUDA", "int f(Image p) { return p.warpSize; }", { path: "image.cpp" }],
  ["--warp native", "int f(cudaDeviceProp p) { return p.warpSize; }", { warp: "native" as const }],
])("%s keeps the member", (_, code, options) => {
  expect(translated(code, options).body).toContain("p.warpSize");
});

test("only the query for the warp size goes through the header", () => {
  const { body } = translated(`#include <cuda.h>
void f(int *v) {
  cudaDeviceGetAttribute(v, cudaDevAttrWarpSize, 0);
  cuDeviceGetAttribute(v, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
  cudaDeviceGetAttribute(v, cudaDevAttrClockRate, 0);
}`);
  expect(body.match(/hipifyDeviceGetAttribute\(v, hipDeviceAttributeWarpSize/g)).toHaveLength(2);
  expect(body).toContain("hipDeviceGetAttribute(v, hipDeviceAttributeClockRate");
});

test("an attribute is followed into a wrapper of the same file", () => {
  const result = translated(`int get(cudaDeviceAttr a) { int v; cudaDeviceGetAttribute(&v, a, 0); return v; }
int lanes() { return get(cudaDevAttrWarpSize); }`);
  expect(result.body).toContain("hipifyDeviceGetAttribute(&v, a, 0)");
  expect(result.problems).toEqual([]);
});

test("a size that is out of reach draws a warning", () => {
  const { problems } = translated(`int lanes() { return get(cudaDevAttrWarpSize); }
void f(cudaDeviceProp p) { show(&p.warpSize); }`);
  expect(problems.map(({ line, rule }) => [line, rule])).toEqual([
    [1, "warp-host-size"],
    [2, "warp-host-size"],
  ]);
});
