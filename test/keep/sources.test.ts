import { describe, expect, it } from "vitest";
import { translate } from "../../src/translate/translate-text.js";
import { translated } from "../helpers/translate.js";

/** Also checks that the next run asks for the same headers. */
function kept(code: string, options = {}) {
  const result = translated(code, { keepCuda: true, ...options });
  expect(translate(result.text, { path: "kernel.cu", keepCuda: true, ...options }).generated).toEqual(result.generated);
  const file = (name: string) => result.generated.find(({ path }) => path === `hipify_support/${name}`)?.text;
  return { ...result, file, names: file("cuda_names.h") };
}

describe("a source that keeps CUDA's names", () => {
  it("stays as it is, and gets only the names and headers that it uses", () => {
    const code =
      "#include <cufft.h>\nvoid f(cudaStream_t s, cufftHandle p) { if (cudaFree(0) == cudaSuccess) cufftDestroy(p); }\n";
    const { text, names, file } = kept(code);
    expect(text).toBe(code);
    expect(names).toContain("typedef hipStream_t cudaStream_t;");
    expect(names).toContain("constexpr auto cudaSuccess = hipSuccess;");
    expect(names).toContain("#define cufftDestroy hipfftDestroy");
    expect(names).not.toContain("cudaMalloc");
    expect(file("include/cufft.h")).toContain("#include <hipfft/hipfft.h>");
    expect(file("include/cublas_v2.h")).toBeUndefined();
  });

  it("gets no macro for a name that it also gives to a member", () => {
    const { names } = kept("struct Pool { void cudaFree(); };\nvoid f(Pool p) { p.cudaFree(); cudaFree(0); }\n");
    expect(names).toContain("HIPIFY_FORWARD_CALL(cudaFree, hipFree)");
    expect(names).not.toContain("#define cudaFree");
  });

  it("hides HIP's warp names, but not from ROCm's headers", () => {
    const code = "#include <thrust/sort.h>\n__global__ void k(int *v) { *v = __shfl_sync(~0u, *v, 0) + warpSize; }\n";
    const { text, names, file } = kept(code);
    expect(text).toBe(code);
    expect(names).toContain("#define __shfl_sync hipify::shfl_sync");
    expect(file("enter_rocm.h")).toMatch(/#undef __shfl_sync\n[\s\S]*#undef warpSize/);
    expect(file("include/thrust/sort.h")).toMatch(
      /enter_rocm\.h>\n#include_next <thrust\/sort\.h>\n#include <hipify\/leave_rocm/,
    );
  });

  it("has calls adapted by the header, also with commas in a kernel's name", () => {
    const code =
      "void f(cudaEvent_t e) { cudaEventCreate(&e); cudaEventCreate(&e, 1); cudaFuncSetCacheConfig(k<1, 2>, c); }\n";
    const { text, names } = kept(code);
    expect(text).toBe(code);
    expect(names).toContain("#define hipify_cudaEventCreate_2(a, b) hipEventCreateWithFlags(a, b)");
    expect(names).toContain("#define cudaFuncSetCacheConfig(...) hipFuncSetCacheConfig((const void*)__VA_ARGS__)");
  });

  it.each([
    ["#ifdef __CUDACC__", "#if defined(__CUDACC__) || defined(__HIPCC__)"],
    ["#ifndef __CUDA_ARCH__", "#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)"],
    ["#if __CUDA_ARCH__ >= 700", "#if defined(__HIP_DEVICE_COMPILE__) || (__CUDA_ARCH__ >= 700)"],
    ["#if __CUDA_ARCH__ < 700", "#if !defined(__HIP_DEVICE_COMPILE__) && (__CUDA_ARCH__ < 700)"],
    ["#ifdef CUBLAS_API_H_", "#ifdef CUBLAS_API_H_"],
  ])("leaves nvcc's reading of %s as it was", (before, after) => {
    expect(kept(`${before}\nint a;\n#endif\n`).text).toBe(`${after}\nint a;\n#endif\n`);
  });

  it("gets a branch for each vendor where no header can help", () => {
    const asm = '  asm("mov.u32 %0, %%laneid;"\n      : "=r"(lane));\n';
    const { text } = kept(`__device__ int f() {\n  unsigned lane;\n${asm}  return lane;\n}\n`);
    expect(text).toContain(`#ifdef __HIP_PLATFORM_AMD__\n  lane = hipify::lane_id();\n#else\n${asm}#endif\n`);
    expect(text).toMatch(/^#ifdef __HIP_PLATFORM_AMD__\n#include "hipify_support\/warp\.h"\n#endif\n/);
  });

  it.each([
    ["a macro", '#define SHOW \\\n  printf("%d", CUDART_VERSION)\n'],
    ["a macro's arguments", "CHECK(a,\n  CUDART_VERSION,\n  b);\n"],
    ["a comment", "int a = CUDART_VERSION; /* one\n two */\n"],
  ])("does not cut through %s", (_, code) => {
    expect(kept(code).text).toBe(`#ifdef __HIP_PLATFORM_AMD__\n${code.replace("CUDART", "HIP")}#else\n${code}#endif\n`);
  });

  it("has the findings of a renamed port", () => {
    const code =
      "#include <cuda_runtime.h>\n#include <nvjpeg.h>\n__global__ void k(volatile int *v) { while (*v == 0) {} }\n";
    expect(kept(code).problems).toEqual(translated(code).problems);
    expect(kept(code).problems.length).toBeGreaterThan(0);
  });

  it("is warned where a macro reaches into its own HIP code", () => {
    const code =
      "__device__ int a() { return warpSize; }\n#ifdef __HIPCC__\n__device__ int b() { return warpSize; }\n#endif\n#include <cuda.h>\n";
    expect(kept(code).lines("hidden-name")).toEqual([3]);
  });
});

describe("a PyTorch extension's source", () => {
  const files = { "setup.py": "CUDAExtension('a', ['kernel.cu'])\n" };

  it("keeps its names for PyTorch, and gets its warps ported", () => {
    const code = "void f() { cudaFree(0); }\n__device__ int g(int v) {\n  return __shfl_sync(~0u, v, 0);\n}\n";
    const { text, generated } = translated(code, { files });
    expect(text).toContain("void f() { cudaFree(0); }\n");
    expect(text).toContain("  return hipify::shfl_sync(~0u, v, 0);\n#else\n  return __shfl_sync(~0u, v, 0);\n#endif");
    expect(generated.map(({ path }) => path)).not.toContain("hipify_support/cuda_names.h");
  });
});
