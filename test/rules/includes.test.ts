import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

const RUNTIME = "#include <hip/hip_runtime.h>\n";
const KERNEL = "__global__ void k() {}\n";
const SHUFFLE = "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\n";

describe("the runtime header", () => {
  it("goes below a file's opening comment, and above a function's own", () => {
    expect(translated(`// Licence\n\n// Steps.\n${KERNEL}`).text).toBe(
      `// Licence\n\n${RUNTIME}\n// Steps.\n${KERNEL}`,
    );
  });

  it("is included once", () => {
    expect(translated("#include <cuda.h>\n#include <cuda_runtime.h> // why\n").text).toBe(`${RUNTIME}// why\n`);
  });

  it("moves in front of the project's macros and headers", () => {
    const { text } = translated(`#define T 4\n#include <cuda_runtime.h>\n${KERNEL}`);
    expect(text).toBe(`${RUNTIME}#define T 4\n${KERNEL}`);
  });

  it("is added for a header's kernels", () => {
    expect(translated('#include "k.h"\n', { files: { "k.h": KERNEL } }).text).toBe(`${RUNTIME}#include "k.h"\n`);
  });

  it("goes inside a header's guard", () => {
    const { text } = translated(`#ifndef K_H\n#define K_H\n${KERNEL}#endif\n`, { path: "k.cuh" });
    expect(text).toBe(`#ifndef K_H\n#define K_H\n${RUNTIME}\n${KERNEL}#endif\n`);
  });

  it("stays out of fragments, and of files with no CUDA", () => {
    expect(translated("cudaStream_t s;\n", { path: "members.inl" }).text).toBe("hipStream_t s;\n");
    expect(translated("double f(double x) { return sqrt(x); }\n").text).not.toContain("hip");
  });

  it("is added to a header whose types are CUDA's only under nvcc", () => {
    const { text } = translated("#ifdef __CUDACC__\ntypedef float2 Complex;\n#endif\n", { path: "c.h" });
    expect(text).toBe(`#ifdef __HIPCC__\n${RUNTIME}#endif\n#ifdef __HIPCC__\ntypedef float2 Complex;\n#endif\n`);
  });

  it("takes the file's line ends", () => {
    expect(translated("__global__ void k() {}\r\n").text).not.toMatch(/[^\r]\n/);
  });
});

describe("library headers", () => {
  it("get ROCm's path and the macros that it needs", () => {
    const { text } = translated("#include <cublas_v2.h>\n", { path: "a.cpp" });
    expect(text).toMatch(/#define HIPBLAS_V2\n[\s\S]*#include <hipblas\/hipblas.h>\n/);
  });

  it("stay the project's where it has one of that name", () => {
    const code = '#include "cufft.h"\n';
    expect(translated(code, { path: "a.cpp", files: { "cufft.h": "" } }).text).toBe(code);
  });

  it("get the type that hipRAND's needs in C", () => {
    expect(translated("#include <curand.h>\n", { path: "a.c" }).text).toMatch(/__half;\n#endif\n#include <hiprand/);
  });

  it("are probed for by their new name", () => {
    const { text } = translated("#if __has_include(<cufft.h>)\n#include <cufft.h>\n#endif\n", { path: "a.h" });
    expect(text).toContain("#if __has_include(<hipfft/hipfft.h>)\n");
  });

  it("are reported where ROCm has none", () => {
    expect(translated("\n#include <nvjpeg.h>\n").lines("unsupported-header")).toEqual([2]);
  });

  it("follow --rename", () => {
    expect(translated('#include "k.cu"\n', { rename: true, files: { "k.cu": "" } }).text).toBe('#include "k.hip"\n');
  });
});

describe("support headers", () => {
  it("are included by a relative path, and listed with what they include", () => {
    const { text, support } = translated(SHUFFLE, { path: "src/gpu/k.cu" });
    expect(text).toContain('#include "../../hipify_support/warp.h"\n');
    expect(support).toEqual(expect.arrayContaining(["warp.h", "warp_lanes.h"]));
  });

  it("stay inside the condition that holds every use", () => {
    const { text } = translated(`#ifdef WITH_GPU\n${SHUFFLE}#endif\n`, { path: "k.h" });
    expect(text).toMatch(/^#ifdef WITH_GPU\n#include "hipify_support\/warp.h"\n/);
  });

  it("come first in a file that includes their user inside braces", () => {
    const { text } = translated('struct S {\n#include "m.inl"\n};\n', { files: { "m.inl": SHUFFLE } });
    expect(text).toMatch(/warp\.h"\n\nstruct S/);
  });

  it("are inlined on request", () => {
    const { text, support } = translated(SHUFFLE, { inlineSupport: true });
    expect(text).toContain("#ifndef HIPIFY_WARP_H");
    expect(text).not.toContain('#include "');
    expect(support).toEqual([]);
  });
});

it("follows Thrust's CUDA internals to rocThrust's, and reports those that it lacks", () => {
  const { text, lines } = translated(
    "#include <thrust/system/cuda/detail/par.h>\n#include <thrust/system/cuda/experimental/pinned_allocator.h>\n",
  );
  expect(text).toContain("<thrust/system/hip/detail/par.h>");
  expect(lines("unsupported-header")).toEqual([2]);
});

it("names the library that a header or a name belongs to", () => {
  const { problems } = translated("#include <nvjpeg.h>\nnvjpegHandle_t handle;\n");
  expect(problems.map(({ message }) => /\((.*)\)/.exec(message)?.[1])).toEqual(["nvJPEG", "nvJPEG"]);
});
