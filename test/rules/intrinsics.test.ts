import { describe, expect, it } from "vitest";
import { intrinsicRules } from "../../src/rules/intrinsics/index.js";
import { translated } from "../helpers/translate.js";

const PARAMETERS =
  "int i, unsigned u, size_t n, float f, double d, const unsigned char *bytes, int *ints, float *floats, int2 pair";

const device = (statements: string): string => `__device__ void step(${PARAMETERS}) { ${statements} }\n`;
const host = (statements: string): string => `void step(${PARAMETERS}) { ${statements} }\n`;
const includes = (code: string, header: string, options = {}): boolean =>
  translated(code, options).text.includes(`hipify_support/${header}`);

it.each(intrinsicRules)("$id does what its example shows", ({ example }) => {
  const { text } = translated(example.cuda);
  for (const line of example.hip.split("\n")) expect(text).toContain(line);
});

describe("directed-rounding", () => {
  it("warns once for each function, and not for rounding to nearest", () => {
    const calls = [
      "f = __fadd_rd(f, f);",
      "f = __fadd_rd(f, 1);",
      "d = __dmul_ru(d, d);",
      "f = __fmaf_ieee_rn(f, f, f);",
    ];
    expect(translated(device(calls.join("\n"))).lines("directed-rounding")).toEqual([1, 3]);
  });
});

describe("min-max", () => {
  it.each([
    device("min(threadIdx.x, i);"),
    device("::max(u, 0);"),
    device("max(bytes[i], 0);"),
    device("min(i + u, i);"),
    device("min(i, unknown());"),
    device("min(floats - floats, n);"),
    device("min(i, 0x80000000);"),
    device("{ unsigned i = 0; min(i, 1); }"),
    device("\n#ifdef WIDE\nunsigned k;\n#else\nint k;\n#endif\nmin(k, 1);"),
    `#define LIMIT 9u\n${device("min(i, LIMIT);")}`,
    `struct A { unsigned size; }; struct B { int size; };\n${device("A a; min(a.size, i);")}`,
    "#define CLAMP(x) min(x, 255)\n",
    host("max(f, 1.0f);"),
    host("min(n, n);"),
    `__host__ ${device("max(d, d);")}`,
  ])("supplies the overloads for %s", (code) => {
    expect(includes(code, "min_max.h")).toBe(true);
  });

  it.each([
    device("min(i + 1, ints[u] * 2);"),
    device("min(blockIdx.x * blockDim.x + i, u);"),
    device("max(min((int)threadIdx.x, pair.y), -(1 << 4));"),
    device("max(f, unknown());"),
    device("{ unsigned i; } int a = 0, *p, b; min(b, static_cast<int>(u)); min(i, *p);"),
    device("for (int k = 0; k < 4; ++k) min(k, int(f));"),
    `#define LIMIT (4 * 64)\n${device("min(i, LIMIT);")}`,
    `typedef uint32_t count;\n${device("count c; min(c, u);")}`,
    `struct Box { int size; };\n${device("Box *box; min(box->size, i);")}`,
    "template <class T> __device__ T least(T a, T b) { return min(a, b); }\n",
    host("min(i, 3); std::max(f, f); limits.max(f, f);"),
    `#define min(a, b) ((a) < (b) ? (a) : (b))\n${host("min(f, f);")}`,
    "__device__ float3 min(float3 a, float3 b);\n",
  ])("leaves %s alone", (code) => {
    expect(includes(code, "min_max.h")).toBe(false);
  });

  it("leaves host files alone, where CUDA has no min either", () => {
    const code = `#include <cuda_runtime.h>\n${host("min(f, f);")}`;
    expect(includes(code, "min_max.h", { path: "main.cpp" })).toBe(false);
  });

  it.each(["min(", "min(i, (", "min(-, &)", "min(a., b->)", "min(static_cast<, 1)"])("survives %s", (broken) => {
    expect(translated(device(broken)).text).toContain(broken);
  });
});

describe("atomic-overload", () => {
  const template = "template <class T> __device__ void add(T *to, T value) { atomicAdd(to, value); }\n";

  it.each([
    device("atomicAdd((__half2 *)floats + i, value());"),
    device("nv_bfloat16 *sums; atomicAdd(&sums[i], f);"),
    device("atomicAdd(place(), make_float2(f, f));"),
    device("uint16_t *flag; atomicCAS(flag, 0, 1);"),
    device("long long *bits; atomicOr(bits, 1);"),
    `typedef half real;\n${device("real *sum; atomicAdd(sum, f);")}`,
    `#include <cuda_fp16.h>\n${template}`,
  ])("supplies the overloads for %s", (code) => {
    expect(includes(code, "atomics.h")).toBe(true);
  });

  it.each([
    `#include <cuda_fp16.h>\n${device("atomicAdd(floats + i, f); atomicAdd(&ints[i], 1);")}`,
    device("atomicAdd(place(), f); atomicCAS(place(), 0, 1); atomicOr(place(), 1);"),
    device("long long wide; atomicOr((unsigned long long *)&wide, 1);"),
    template,
  ])("leaves %s alone", (code) => {
    expect(includes(code, "atomics.h")).toBe(false);
  });

  it("expects any type in a header's template", () => {
    expect(includes(template, "atomics.h", { path: "add.cuh" })).toBe(true);
  });
});

describe("missing-overload", () => {
  it.each([
    [device("rsqrt(f);"), ["overloads.h"]],
    [device("sincos(f, floats, floats + 1);"), ["overloads.h"]],
    [device("uint64_t bits; __ffsll(bits);"), ["overloads.h"]],
    [device("const ushort4 *four; __ldg(four);"), ["overloads.h"]],
    [host("rsqrtf(f);"), ["overloads_host.h"]],
    [`__host__ ${device("erfinv(f);")}`, ["overloads.h", "overloads_host.h"]],
    [device("rsqrt(d); rsqrtf(f); sincos(d, &d, &d); __ffs(u); __ffsll(1ull); __ldg(floats);"), []],
    ["struct Box { float y0; __device__ Box(float top) : y0(top) { float y1(top); } };\n", []],
  ])("gives %s the headers %j", (code, headers) => {
    expect(["overloads.h", "overloads_host.h"].filter((header) => includes(code, header))).toEqual(headers);
  });
});

describe("result-type", () => {
  it.each([
    ["d = __popc(u) - __popcll(n);", "d = (int)__popc(u) - (int)__popcll(n);"],
    ["f = 2 * (__popc(u) + i);", "f = 2 * ((int)__popc(u) + i);"],
    ["if (i < ::__popc(u)) return;", "if (i < (int)::__popc(u)) return;"],
    ["i = max(0, __popc(u));", "i = max(0, (int)__popc(u));"],
    ["auto count = __popc(u);", "auto count = (int)__popc(u);"],
    ["u = __umul24(u, u) >> 16;", "u = (unsigned)__umul24(u, u) >> 16;"],
  ])("casts in %s", (cuda, hip) => {
    expect(translated(device(cuda)).body).toBe(device(hip));
  });

  it.each([
    "i = __popc(u - 1);",
    "ints[i - 1] += __popc(u);",
    "*ints = i + __popc(u);",
    "if (i < 3 && __popc(u) == 1) i = -ints[__popc(u)];",
    "if (__popc(u) > 1) return;",
    "f = (float)__popc(u) - 1;",
    "i = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;",
  ])("leaves %s alone", (statement) => {
    expect(translated(device(statement)).body).toBe(device(statement));
  });
});

describe("old-intrinsic", () => {
  it("renames calls in device code", () => {
    const { body, problems } = translated(device("f = saturate(int_as_float(mul24(i, float2int(f))));"));
    expect(body).toBe(device("f = hipify::saturatef(__int_as_float(__mul24(i, __float2int_rz(f))));"));
    expect(problems).toEqual([]);
  });

  it("leaves the project's own function alone", () => {
    const code = `__device__ float saturate(float x) { return x; }\n${device("f = saturate(f);")}`;
    expect(translated(code).body).toBe(code);
  });

  it("leaves a call with a rounding mode to be reported", () => {
    const { body, problems } = translated(device("i = double2int(d, cudaRoundPosInf);"));
    expect(body).toContain("= double2int(d, ");
    expect(problems.map(({ severity }) => severity)).toContain("error");
  });
});

describe("host-conversion", () => {
  it("leaves device code to HIP's own instruction", () => {
    expect(translated(device("__int2half_rn(i);")).body).toBe(device("__int2half_rn(i);"));
  });
});
