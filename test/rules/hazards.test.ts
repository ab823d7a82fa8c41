import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

const withProperties = (code: string) => `void f(cudaDeviceProp p) { ${code} }`;

describe("what builds and then misbehaves", () => {
  it.each([
    ["dynamic-parallelism", "__global__ void a() { b<<<1, 1>>>(); }\nvoid *address = (void *)a;"],
    ["dynamic-parallelism", "#define GPU __device__\nGPU void a() { cudaDeviceSynchronize(); }"],
    ["launch-bounds", "__global__ void __launch_bounds__(64, 8, 2) a() {}"],
    ["compute-capability", withProperties("if (p.major >= 8) fast();")],
    ["compute-capability", withProperties("cores = coresOf(p.major, p.minor);")],
    [
      "compute-capability",
      "void f() { int m; cudaDeviceGetAttribute(&m, cudaDevAttrComputeCapabilityMajor, 0); if (m > 7) g(); }",
    ],
    ["cuda-in-string", 'void *f() { return dlopen("libcuda.so.1", 2); }'],
    ["cuda-in-string", 'void *f(void *lib) { return dlsym(lib, "cuInit"); }'],
    ["cuda-in-string", 'const char *module = "kernels.ptx";'],
    ["cuda-in-string", '#include <nvrtc.h>\nconst char *option = "--gpu-architecture=compute_70";'],
    ["cuda-in-string", 'const char *source = "__global__ void k(int *v) {"\n"*v = __shfl_sync(~0u, *v, 0); }";'],
  ])("%s is reported in %s", (rule, code) => {
    expect(translated(code).problems.map((finding) => finding.rule)).toEqual([rule]);
  });

  it.each([
    "void a() { b<<<1, 1>>>(); }",
    "__global__ void __launch_bounds__(64) a() {}",
    "const int threads = 256;\n__global__ void __launch_bounds__(threads, 8) a() {}",
    "__global__ void __launch_bounds__(64, 1) a() {}",
    withProperties('printf("%d.%d", p.major, p.minor);'),
    withProperties("if (p.major < 2) exit(1);"),
    withProperties("if (p.major * 10 + p.minor < 35) exit(1);"),
    "struct V { int major; };\nbool f(V v) { return v.major >= 8; }",
    'const char *text = "needs libcuda.so to run, and cuInit";',
    'const char *source = "__global__ void k(int *v) { *v = 1; }";',
  ])("nothing is reported in %s", (code) => {
    expect(translated(code).problems).toEqual([]);
  });
});

it("notes code that needs unfused products", () => {
  const lines = (code: string) =>
    translated(`__device__ double f(double a, double b) { ${code} }`).lines("unfused-arithmetic");
  expect(lines("double p = a * b; return fma(a, b, -p);")).toEqual([1]);
  expect(lines("return a * 134217729.0;")).toEqual([1]);
  expect(lines("return fma(a, b, -a);")).toEqual([]);
});

describe("a launch from device code", () => {
  const program = (child: string, body: string, host = "parent<<<1, 1>>>(0);") =>
    translated(`${child}\n__global__ void parent(int *p) { ${body} }\nvoid go() { ${host} }\n`);
  const CHILD = "__global__ void child(int *p) {}";

  it("is queued, and the host runs it after the parent", () => {
    const { body, problems } = program(CHILD, "child<<<2, 32>>>(p);");
    expect(body).toContain("HIPIFY_CHILD(child)(2, 32)(p);");
    expect(body).toContain("(parent<<<1, 1>>>(0), hipify::run_children());");
    expect(problems.map(({ severity }) => severity)).toEqual(["warning"]);
  });

  it.each([
    ["waits on the device", CHILD, "child<<<1, 1>>>(p); cudaDeviceSynchronize();", undefined],
    ["only its arguments tell", "template <class T> __global__ void child(T *p) {}", "child<<<1, 1>>>(p);", undefined],
    ["not only started", CHILD, "child<<<1, 1>>>(p);", "cudaLaunchKernel((void *)parent, 1, 1, 0, 0, 0);"],
  ])("is an error that says %s", (reason, child, body, host) => {
    const { text, problems } = program(child, body, host);
    expect(text).toContain("child<<<1, 1>>>(p);");
    expect(problems).toContainEqual(
      expect.objectContaining({ severity: "error", message: expect.stringContaining(reason) }),
    );
  });
});
