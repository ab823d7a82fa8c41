import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeWithHipcc, runHipcc, scratchFolder } from "../helpers/toolchain.js";
import { translated } from "../helpers/translate.js";

const PLAIN = "inline __device__ float2 operator*(float2 a, float2 b) { return make_float2(a.x * b.x, a.y * b.y); }\n";
const COMPLEX = `typedef float2 Complex;
__host__ __device__ inline Complex operator*(Complex a, const Complex &b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
`;
const ATOMIC = "__device__ float atomicMax(float *p, float v) { return *p = v + 12345; }\n";

describe("a project's operators", () => {
  it("give way where HIP's does the same", () => {
    const { body, problems } = translated(PLAIN);
    expect(body).toMatch(/^#ifndef __HIP_PLATFORM_AMD__.*\ninline .*\n#endif\n$/);
    expect(problems).toEqual([]);
  });

  it("win, with a warning, where they mean something else", () => {
    const { text, problems } = translated(COMPLEX);
    expect(text).toContain("HIPIFY_PREFERRED __host__ __device__ inline Complex operator*");
    expect(problems).toMatchObject([{ rule: "vector-operator", line: 2 }]);
  });

  it("are left alone where nothing clashes", () => {
    const code = "__device__ float2 operator*(float2 a, float s);\n__device__ float2 operator+(float2 a, float2 b);\n";
    expect(translated(code).body).toBe(code);
  });
});

describe("overloads that become one", () => {
  const pair = (second: string) =>
    `int code(cudaError_t e) { return e; }\nint code(CUresult r) { return ${second}; }\n`;

  it("are reported on the second", () => {
    expect(translated(pair("-r")).problems).toMatchObject([{ rule: "merged-overloads", severity: "error", line: 2 }]);
  });

  it("are an error in the file whose macro switches the second on", () => {
    const files = { "e.h": pair("-r").replace("\n", "\n#ifdef DRIVER\n").concat("#endif\n") };
    expect(translated('#include "e.h"\n', { files }).problems).toEqual([]);
    expect(translated('#define DRIVER\n#include "e.h"\n', { files }).problems).toMatchObject([
      { severity: "error", line: 1 },
    ]);
  });

  it("lose the second where it does the same", () => {
    const { text, problems } = translated(pair("r"));
    expect(text).toMatch(/#ifndef __HIP_PLATFORM_AMD__.*\nint code\(hipError_t r\).*\n#endif/);
    expect(problems).toEqual([]);
  });
});

describe("arithmetic on CUdeviceptr", () => {
  it.each([
    ["use(a + n);", "use((hipDeviceptr_t)((uintptr_t)a + n));"],
    ["size_t d = b - a;", "size_t d = (uintptr_t)b - (uintptr_t)a;"],
    ["a += n * 4;", "a = (hipDeviceptr_t)((uintptr_t)a + (n * 4));"],
    ["use((float *)(list[1] + n));", "use((float *)((uintptr_t)list[1] + n));"],
    ["if (a % 256) use(b);", "if ((uintptr_t)a % 256) use(b);"],
    ["use(list + 1);", "use(list + 1);"],
  ])("turns %s into %s", (cuda, hip) => {
    expect(translated(`void f(CUdeviceptr a, CUdeviceptr b, CUdeviceptr *list, int n) { ${cuda} }`).body).toContain(
      `{ ${hip} }`,
    );
  });
});

describeWithHipcc("with the AMD compiler", () => {
  it("the project's product and atomic are the ones that are called", () => {
    const kernel =
      "__global__ void k(float *x, float *p) { *x = (make_float2(0, 3) * make_float2(0, 5)).x + 1; atomicMax(p, 0); }\n";
    const root = scratchFolder();
    writeFileSync(join(root, "k.hip"), translated(COMPLEX + ATOMIC + kernel, { inlineSupport: true }).text);
    const { stdout } = runHipcc(
      ["--offload-arch=gfx90a", "--cuda-device-only", "-O2", "-S", "-emit-llvm", "k.hip", "-o", "-"],
      root,
    );
    expect(stdout).toContain("-1.400000e+01");
    expect(stdout).toContain("1.234500e+04");
  });
});

it.each([
  ["float3 a = {0}, b{1.5f};", "float3 a = {0, 0, 0}, b{1.5f, 0, 0};"],
  ["typedef int4 Box; Box a = {x, y};", "typedef int4 Box; Box a = {x, y, 0, 0};"],
  ["float2 a[4] = {0}; float2 b[2] = {{1}, {2, 3}};", "float2 a[4] = {}; float2 b[2] = {{1, 0}, {2, 3}};"],
  ["float2 a = {b}, c = {}, d = {1, 2};", "float2 a = {b}, c = {}, d = {1, 2};"],
])("the vector initialisers in %s become %s", (cuda, hip) => {
  expect(translated(cuda).body).toBe(hip);
});

it("a global named texture is reported, and a local is not", () => {
  expect(translated("unsigned texture;\n__global__ void k(int texture) {}").lines("taken-name")).toEqual([1]);
});

it("renames a project's function that HIP's headers define too", () => {
  const { body } = translated(
    "__device__ unsigned __lane_id() { return 1; }\n__device__ int f() { return __lane_id(); }\n",
  );
  expect(body.match(/__lane_id_own\(/g)).toHaveLength(2);
});
