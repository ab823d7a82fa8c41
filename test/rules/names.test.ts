import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

const inFunction = (code: string) => `void f() {\n${code}\n}\n`;

describe("renaming", () => {
  it("reaches code, macro bodies and every branch", () => {
    const { body } = translated("#define DROP(p) cudaFree(p)\n#if 0\ncudaStream_t s;\n#else\ncudaEvent_t e;\n#endif\n");
    expect(body).toBe("#define DROP(p) hipFree(p)\n#if 0\nhipStream_t s;\n#else\nhipEvent_t e;\n#endif\n");
  });

  it("leaves comments and strings", () => {
    const code = '// cudaFree\nconst char *a = "cudaFree", *b = R"x(")cudaFree)x"; /* cudaFree */\n';
    expect(translated(code).text).toBe(code);
  });

  it.each([
    ["a member", "struct S { int cudaFree; };\nint f(S s, S *p) { return s.cudaFree + p->cudaFree; }\n"],
    ["a name in the project's namespace", "namespace my { int cudaMalloc(int); }\nint x = my::cudaMalloc(1);\n"],
    ["a longer name", "int cudaMallocCount, my_cudaFree;\n"],
    ["a local variable", "int f() { int cudaSuccess = 1; return cudaSuccess; }\n"],
    ["the project's namespace", "namespace cub { int bear; }\nint x = cub::bear;\n"],
  ])("leaves %s", (_, code) => {
    expect(translated(code, { path: "own.cpp" }).text).toBe(code);
  });

  it("renames a namespace, and leaves its alias", () => {
    const { text } = translated("#include <cub/cub.cuh>\nnamespace c = cub;\ncub::Sum a;\nc::Max b;\n");
    expect(text).toContain("namespace c = hipcub;\nhipcub::Sum a;\nc::Max b;\n");
  });

  it("finds a name that a line splice cuts in two", () => {
    expect(translated(inFunction("cuda\\\nFree(0);")).body).toBe(inFunction("hipFree(0);"));
  });

  it("leaves HIP's branch and its CUDA twin", () => {
    const code = "#ifdef __HIPCC__\n#define gpuFree hipFree\n#else\n#define gpuFree cudaFree\n#endif\n";
    expect(translated(code, { path: "gpu.h" }).text).toBe(code);
  });

  it("translates a CUDA branch whose HIP neighbour defines something else", () => {
    const code =
      "#ifdef __CUDACC__\n#define DROP cudaFree\n#endif\n#ifdef __HIPCC__\n#define WAIT hipDeviceSynchronize\n#endif\n";
    expect(translated(code, { path: "gpu.h" }).text).toContain("#ifdef __HIPCC__\n#define DROP hipFree\n");
  });

  it("reaches a macro that is a bare list of arguments", () => {
    const { body } = translated("#define ARGS handle, CUBLAS_OP_N, m, &alpha, (const T **)list, n\n");
    expect(body).toContain("HIPBLAS_OP_N");
  });

  it("counts what it converts and what it cannot", () => {
    const { statistics } = translated(`#include <nvjpeg.h>\n${inFunction("cudaFree(0); cudaFree(0);")}`);
    expect(statistics.uses).toMatchObject([
      { name: "cudaFree", count: 2, converted: true, category: "memory" },
      { name: "nvjpeg.h", count: 1, converted: false },
    ]);
  });
});

describe("names with no counterpart", () => {
  it("are errors with advice", () => {
    const { problems } = translated(inFunction("cuptiFinalize();"));
    expect(problems).toMatchObject([{ rule: "unsupported-name", severity: "error", line: 2, column: 1 }]);
    expect(problems[0]?.advice).toMatch(/ROCprofiler/);
  });

  it("are not reported behind a probe for their header", () => {
    const probe = "#if __has_include(<cupti.h>)\n#define HAS 1\n#include <cupti.h>\n#else\n#define HAS 0\n#endif\n";
    expect(translated(`${probe}#if HAS\nint x = cuptiFinalize();\n#endif\n`).problems).toEqual([]);
  });

  it("are not reported in code that no AMD build compiles", () => {
    expect(translated("#if 0\nint x = cuptiFinalize();\n#endif\n").problems).toEqual([]);
  });
});

describe("calls", () => {
  it("casts a kernel that is passed as an argument", () => {
    const { body } = translated(inFunction("cudaFuncSetCacheConfig(k<float, 2>, cudaFuncCachePreferL1);"));
    expect(body).toContain("hipFuncSetCacheConfig((const void*)k<float, 2>, hipFuncCachePreferL1);");
  });

  it("passes a symbol's address where each thread has its own default stream", () => {
    const { body } = translated(
      "#define CUDA_API_PER_THREAD_DEFAULT_STREAM\nvoid f(const void *p) { cudaMemcpyToSymbol(rate, p, 4); }",
    );
    expect(body).toContain("hipMemcpyToSymbol((const void *)&(rate), p, 4);");
  });

  it("marks a symbol, but not a pointer that holds its address", () => {
    const { body } = translated(
      "void f(const void *p) { cudaMemcpyToSymbol(n::rate, p, 4); cudaMemcpyToSymbol(p, p, 4); }",
    );
    expect(body).toContain("hipMemcpyToSymbol(HIP_SYMBOL(n::rate), p, 4); hipMemcpyToSymbol(p, p, 4);");
  });

  it.each([
    ["cublasGemmEx(h, c, CUDA_R_32F, algo);", "hipblasGemmEx(h, c, HIPBLAS_COMPUTE_32F, algo);"],
    ["cublasGemmEx(h, c, type, algo);", "hipblasGemmEx(h, c, hipify::compute_type(type), algo);"],
    [
      "cudaMemLocation at; cudaMemPrefetchAsync(p, n, at, 0, s);",
      "n, at.type == hipMemLocationTypeDevice ? at.id : hipCpuDeviceId, s);",
    ],
    ["CUctxCreateParams none = {}; cuCtxCreate(&c, &none, 0, d);", "none */ hipCtxCreate(&c, 0, d);"],
    ["if (status == CUFFT_LICENSE_ERROR) stop();", "if (0 /* status == CUFFT_LICENSE_ERROR: not in HIP */) stop();"],
    ["size_t n; *(CUdeviceptr *)slot = n;", "*(hipDeviceptr_t *)slot = (hipDeviceptr_t)n;"],
  ])("adapts %s", (cuda, hip) => {
    const { body, problems } = translated(inFunction(cuda));
    expect(body).toContain(hip);
    expect(problems).toEqual([]);
  });

  it("takes the roc form with --roc, and reports a call that has none", () => {
    const { body, lines } = translated(inFunction("cublasSaxpy(h);\ncublasGemmEx(h);"), { roc: true });
    expect(body).toContain("rocblas_saxpy(h);");
    expect(lines("unsupported-name")).toEqual([3]);
  });

  it("keeps a static symbol from being lost in a separable link", () => {
    const { body } = translated("static __constant__ int t[4];\nvoid f() { cudaMemcpyToSymbol(t, p, 4); }");
    expect(body).toContain("static __attribute__((used)) __constant__ int t[4];");
  });

  it("does not cast twice", () => {
    const { body } = translated(inFunction("cudaFuncSetCacheConfig((void *)k, cudaFuncCachePreferL1);"));
    expect(body).toContain("hipFuncSetCacheConfig((void *)k,");
  });

  it("names the fields of a struct that HIP orders differently", () => {
    expect(translated("cudaMemsetParams p = {q, 0, 7};\n").body).toBe(
      "hipMemsetParams p = {.dst = q, .pitch = 0, .value = 7};\n",
    );
    expect(translated("cudaMemsetParams p = {0};\n").body).toBe("hipMemsetParams p = {0};\n");
  });
});

describe("pasted names", () => {
  it("changes the prefix", () => {
    const { body, problems } = translated(`#define RT(name) cuda##name\n${inFunction("RT(Free)(0);")}`);
    expect(body).toContain("#define RT(name) hip##name\n");
    expect(problems).toEqual([]);
  });

  it("changes the argument where HIP's name differs in more than its prefix", () => {
    expect(translated("#define RT(name) cuda##name\nRT(DeviceProp) p;\n").body).toContain("RT(DeviceProp_t) p;");
  });

  it("follows a macro from a header", () => {
    const files = { "rt.h": "#define RT(name) cuda##name\n" };
    expect(translated('#include "rt.h"\nRT(DeviceProp) p;\n', { files }).body).toContain("RT(DeviceProp_t) p;");
  });

  it("leaves a paste that makes only the project's names", () => {
    const code = "#define MINE(name) cuda##name\nint MINE(Counter);\n";
    expect(translated(code).text).toBe(code);
  });

  it("reports a use that made a name of the project's", () => {
    const { lines } = translated("#define RT(name) cuda##name\nRT(Stream_t) s;\nint RT(Counter);\n");
    expect(lines("pasted-name")).toEqual([3]);
  });
});

describe("case labels", () => {
  it("keeps the code of a label that HIP lacks", () => {
    const code = "switch (s) {\ncase CUBLAS_STATUS_SUCCESS: a();\ncase CUBLAS_STATUS_LICENSE_ERROR: b();\n}";
    const { body, problems } = translated(inFunction(code));
    expect(body).toContain("/* case CUBLAS_STATUS_LICENSE_ERROR: not in HIP */ b();");
    expect(problems).toEqual([]);
  });

  it("warns where two labels with their own code become one", () => {
    const { body, problems } = translated(
      inFunction("switch (e) {\ncase cudaSuccess: return;\ncase CUDA_SUCCESS: a();\n}"),
    );
    expect(body.match(/case hipSuccess/g)).toHaveLength(1);
    expect(problems).toMatchObject([{ rule: "case-label", line: 4, severity: "warning" }]);
  });
});

it("follows Thrust and CUB into the namespace that the build wraps them in", () => {
  const code = "#include <cub/cub.cuh>\nauto p = own::thrust::cuda::par;\nown::cub::Sum a;\nother::cub::Sum b;\n";
  const { text } = translated(code, { files: { Makefile: "FLAGS = -DTHRUST_CUB_WRAPPED_NAMESPACE=own\n" } });
  expect(text).toContain("own::thrust::hip::par;\nhipcub::Sum a;\nother::cub::Sum b;");
});
