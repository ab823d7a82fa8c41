import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

const HEADERS = ["cub/cub.cuh", "cublas_v2.h", "cuda_bf16.h", "cuda_fp16.h", "cufft.h", "curand_kernel.h"];
const ported = (code: string, options = {}) =>
  translated(`${HEADERS.map((name) => `#include <${name}>\n`).join("")}${code}\n`, options);
const rulesIn = (code: string, options = {}) => ported(code, options).problems.map(({ rule }) => rule);

describe("a twin that means something else", () => {
  it.each([
    [
      "enum-number",
      "int f(cublasOperation_t op) { return op ? 1 : 2; }",
      "int f(cublasStatus_t s) { return s ? 1 : 2; }",
    ],
    [
      "enum-number",
      "void f(bool t) { g((cublasOperation_t)t); }",
      "void f(bool t) { g((cublasOperation_t)CUBLAS_OP_T); }",
    ],
    [
      "type-layout",
      "struct B { int n; double4 p; };\nvoid f(B *b) { fread(b, sizeof(B), 1, 0); }",
      "struct B { int n; double4 p; };\nvoid f(B *b) { cudaMalloc(&b, sizeof(B)); }",
    ],
    [
      "device-property",
      "bool f(cudaDeviceProp p) { return p.unifiedAddressing; }",
      'void f(cudaDeviceProp p) { printf("%d", p.unifiedAddressing); }',
    ],
    [
      "array-part",
      "void f(int y) { cudaMemcpyToArray(a, 0, y, p, n, k); }",
      "void f() { cudaMemcpyToArray(a, 0, 0, p, n, k); }",
    ],
    [
      "fft-input",
      "void f() { cufftExecR2C(p, in, out); use(in); }",
      "void f() { cufftExecR2C(p, in, out); cudaFree(in); }",
    ],
    [
      "random-sequence",
      "__device__ void f() { curand_init(7, 0, 0, s); }",
      "__device__ void f() { curand_init(clock64(), 0, 0, s); }",
    ],
    [
      "random-sequence",
      "__device__ void f(curandState *s) { curand_init(7, 0, 0, s); curand_uniform_double(s); }",
      "__device__ void f(curandState *s) { curand_init(7, 0, 0, &s[1]); curand_uniform(s); }",
    ],
    [
      "last-error",
      "void f() { k<<<1, 1>>>(); cudaDeviceSynchronize(); cudaGetLastError(); }",
      "void f() { k<<<1, 1>>>(); cudaGetLastError(); cudaDeviceSynchronize(); cudaGetLastError(); }",
    ],
    [
      "cub-extreme",
      "void f(__nv_bfloat16 *v) { cub::DeviceReduce::Min(t, n, v, v, 9); }",
      "void f(float *v) { cub::DeviceReduce::Min(t, n, v, v, 9); }",
    ],
    [
      "cub-start-value",
      "void f(float *v) { cub::DeviceReduce::Reduce(t, n, v, v, 9, op); }",
      "void f(float *v) { cub::DeviceReduce::Reduce(t, n, v, v, 9, op, 0.f); }",
    ],
    ["half-order", "bool f(__half a, __half b) { return a <= b; }", "bool f(__half a, __half b) { return a < b; }"],
    [
      "texture-description",
      "void f(cudaTextureDesc d) { d.maxAnisotropy = 2; }",
      "void f(cudaTextureDesc d) { d.maxAnisotropy = 0; }",
    ],
    ["vector-struct", "void f(float2 p) { auto [x, y] = p; }", "void f(Pair p) { auto [x, y] = p; }"],
    ["vector-struct", "__device__ void f() { g(&threadIdx.x); }", "void f() { int blockDim[3]; g(&blockDim[0]); }"],
    [
      "vector-list",
      "struct P { float3 p; float m; }; P a = {1, 2, 3, 4};",
      "struct P { float3 p; float m; }; P a = {{1, 2, 3}, 4};",
    ],
    ["launch-size", "void f() { k<<<1, 32, 65 * 1024>>>(); }", "void f() { k<<<1, 32, 64 * 1024>>>(); }"],
  ])("is reported by %s in %s", (rule, matters, harmless) => {
    expect(rulesIn(matters)).toEqual([rule]);
    expect(rulesIn(harmless)).toEqual([]);
  });

  it("is not reported for a release that agrees with CUDA", () => {
    expect(
      rulesIn("void f() { k<<<1, 1>>>(); cudaSetValidDevices(0, 0); cudaGetLastError(); }", { rocm: "7.2" }),
    ).toEqual([]);
  });

  it.each([
    ["void f() { cuCtxSynchronize(); }", "hipDeviceSynchronize()"],
    ["cufftHandle plan = -1;", "= (hipfftHandle)-1;"],
    ["void f(cudaTextureObject_t t) { unsigned long long n = t; }", "= (unsigned long long)t;"],
    ["void f(float *v) { cub::DeviceScan::ExclusiveScan(t, n, v, v, op, 0, 9); }", "op, (float)0, 9"],
    ["__half_raw one = {0x3C00};", "{.x = 0x3C00}"],
    ["__device__ void f(size_t n) { g((__nv_bfloat16)n); }", "hipify::ull2bfloat16_rn(n)"],
    ["__device__ void f(__half2 *p, __half a) { p[0] = {a, a}; }", "= __half2{a, a}"],
    ["void f() { struct float2 a; }", "{ float2 a; }"],
  ])("is rewritten in %s", (code, port) => expect(ported(code).text).toContain(port));

  it("leaves a project's own tex2D alone", () => {
    const code = "int tex2D(long rows, int c);\nint f(long rows) { return tex2D(rows, 1); }";
    expect(ported(code, { offloadArch: ["gfx90a"] }).text).toContain(code);
  });

  it("keeps what a build's macros and ptxas options mean", () => {
    const { text, problems } = translated("a:\n\tnvcc -DCUDA_API_PER_THREAD_DEFAULT_STREAM -Xptxas -dlcm=cg a.cu\n", {
      path: "Makefile",
    });
    expect(text).toContain("-DHIP_API_PER_THREAD_DEFAULT_STREAM");
    expect(problems.map(({ subject }) => subject)).toEqual(["-Xptxas -dlcm=cg"]);
  });
});
