import { describe, expect, it } from "vitest";
import { ptxRules } from "../../src/rules/ptx/index.js";
import { translated } from "../helpers/translate.js";

const device = (body: string): string => `__device__ void f(unsigned a, unsigned b, unsigned *p) {\n  ${body}\n}\n`;
const COPY = 'asm volatile("cp.async.bulk.prefetch.L2.global [%1], %0;" ::"r"(a), "l"(p));';

function expectBecomes(before: string, after: string): void {
  const { body, problems } = translated(device(before));
  expect(body).toBe(device(after));
  expect(problems).toEqual([]);
}

describe("inline PTX", () => {
  it.each([
    ['asm("mov.u32 %0, %%laneid;" : "=r"(a));', "a = hipify::lane_id();"],
    ['__asm__ __volatile__("mov.u32 %0, %tid.y;" : "=r"(*p));', "*p = threadIdx.y;"],
    ['asm("xor.b32"\n " %0, %1, %2;" : "=r"(a) : "r"(a + 1) "r"(b));', "a = uint32_t(a + 1) ^ uint32_t(b);"],
    ['asm(R"(membar.gl;)" ::: "memory");', "__threadfence();"],
    ['asm("not.b32 %0, %1;" /* flip */ : "=r"(a) : "r"(cudaSuccess));', "/* flip */ a = ~uint32_t(hipSuccess);"],
  ])("%s", expectBecomes);

  it("holds each rule's example", () => {
    for (const { example } of ptxRules.filter(({ severity }) => severity === "note")) {
      expect(translated(device(example.cuda)).body).toBe(device(example.hip));
    }
  });

  it("evaluates an operand once, and reads the inputs before it writes an output", () => {
    const { body } = translated(
      device('asm("add.u32 %0, %2, %2; sub.u32 %1, %2, %3;" : "=r"(a), "=r"(b) : "r"(*p++), "r"(a));'),
    );
    expect(body.match(/\*p\+\+/g)).toHaveLength(1);
    expect(body.indexOf(" = a;")).toBeLessThan(body.indexOf(" a = "));
    expect(body).toContain(" = a;");
  });

  it("does not let a guard take the else", () => {
    const guarded = '"{ .reg .pred q; setp.ne.u32 q, %0, 0; @q trap; }" :: "r"(a)';
    expect(translated(device(`if (b) asm(${guarded}); else a++;`)).body).toMatch(
      /if \(b\) \{\n[^}]*\n {2}\} else a\+\+;/,
    );
  });

  it("keeps the file's line ends", () => {
    const code = device('asm("mov.u32 %0, 1; add.u32 %0, %0, 2;" : "=r"(a));').replaceAll("\n", "\r\n");
    expect(translated(code).text).not.toMatch(/[^\r]\n/);
  });

  it("repeats a volatile load, unless the memory is read-only", () => {
    const load = (text: string): string => translated(device(`${text}.u32 %0, [%1];" : "=r"(a) : "l"(p));`)).body;
    expect(load('asm volatile("ld.global')).toContain("load_volatile<");
    expect(load('asm volatile("ld.global.nc')).toContain("load<");
    expect(load('asm("ld.global')).toContain("load<");
  });

  it("turns exit into return only in the kernel's own body", () => {
    expect(translated('__global__ void k(int n) { if (n) { asm("exit;"); } }').body).toContain("{ return; }");
    expect(translated('__global__ void k() { [] { asm("exit;"); }(); }').lines("unsupported-ptx")).toEqual([1]);
    expect(translated(device('asm("exit;");')).lines("unsupported-ptx")).toEqual([2]);
  });

  it("warns of a register that means something else", () => {
    const { problems } = translated(device('asm("mov.u32 %0, %%smid;" : "=r"(a));'));
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("%smid") }]);
  });

  it("widens the lane number and refuses lane masks under --warp native", () => {
    const code = device('asm("mov.u32 %0, %%laneid;" : "=r"(a));\nasm("mov.u32 %0, %%lanemask_lt;" : "=r"(b));');
    const { text, lines } = translated(code, { warp: "native" });
    expect(text).toContain("warp_native.h");
    expect(lines("unsupported-ptx")).toHaveLength(1);
  });
});

describe("a carry chain", () => {
  const FIRST = 'asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));';
  const LAST = 'asm volatile("addc.u32 %0, %0, 0;" : "+r"(*p));';

  it("within a function has a local flag", () => {
    const { body, problems } = translated(device(`${FIRST}\n  ${LAST}`));
    expect(body).toContain("{\n  bool ptx_carry = false;\n  a = ");
    expect(body.match(/, ptx_carry\)/g)).toHaveLength(2);
    expect(problems).toEqual([]);
  });

  it.each([
    ["two functions", device(FIRST) + device(LAST)],
    ["two macros", `#define FIRST ${FIRST}\n#define LAST ${LAST}\n`],
    ["a call", device(`${FIRST} middle(p); ${LAST}`)],
  ])("through %s has the thread's flag", (_, code) => {
    const { body, problems } = translated(code);
    expect(body.match(/thread_carry\(\)/g)).toHaveLength(2);
    expect(problems.map(({ severity }) => severity)).toEqual(["warning"]);
  });
});

describe("PTX in a macro", () => {
  it("becomes one statement on continued lines", () => {
    const { body } = translated('#define TWICE(d, v) asm("add.u32 %0, %1, %1;" : "=r"(d) : "r"(v))\n');
    expect(body).toMatch(/^#define TWICE\(d, v\) do \{ \\\n(?: {2}.*; \\\n)+\} while \(0\)\n$/);
  });

  it("takes a stringised number as an operand", () => {
    const macro = '#define FIELD(d, v, n) asm("bfe.u32 %0, %1, " #n ", 4;" : "=r"(d) : "r"(v))\n';
    expect(translated(macro + device("FIELD(a, b, 8);")).body).toContain("d = hipify::ptx::bfe<uint32_t>(v, n, 4)");
  });

  it("sees through macros for strings, constraints and the keyword", () => {
    const macros =
      '#ifdef __LP64__\n#define PTR "l"\n#else\n#define PTR "r"\n#endif\n#define LD "ld.global"\n#define ASM(...) asm(__VA_ARGS__)\n';
    const { body, problems } = translated(macros + device('ASM(LD ".u32 %0, [%1];" : "=r"(a) : PTR(p));'));
    expect(body).toContain("a = hipify::ptx::load<uint32_t>(uint64_t(p));");
    expect(problems).toEqual([]);
  });

  it.each([
    ['#define M(t, d) asm("ld.global." #t " %0, [%1];" : "=r"(d) : "l"(p))', "M(u32, a);", "a = hipify::ptx::load<"],
    ['#define M(r, d) asm("mov.u32 %0, %%" #r ";" : "=r"(d))', "M(tid.x, a);", "threadIdx.x"],
    ['#define M(c, d) asm("mov.u32 %0, 7;" : "=" #c(d))', "M(r, a);", "a = 7"],
    ['#define M(code, d) asm(code : "+r"(d))\n#define N(d) M("not.b32 %0, %0;", d)', "N(a);", "a = ~"],
    ['#define M(op) asm(#op ".b32 %0, %0, 5;" : "+r"(a));\n#define ALL(F) F(or) F(xor)', "ALL(M)", "^ 5"],
    ["#define S_(x) #x\n#define S(x) S_(x)\n#define BY 3", 'asm("shl.b32 %0, %0, " S(BY) ";" : "+r"(a));', "<< 3"],
  ])("%s is written out where it is used", (macros, use, result) => {
    const { body, problems, lines } = translated(`${macros}\n${device(use)}`);
    expect(body.startsWith(macros)).toBe(true);
    expect(body).toContain(result);
    expect(problems).toEqual([]);
    expect(lines("inline-ptx")).toEqual([macros.split("\n").length + 2]);
  });

  it("is written out from a header, with the lines of its definition", () => {
    const header =
      '#define OP(op) \\\n  __device__ int op##_of(int a) { \\\n    asm(#op ".s32 %0, %0;" : "+r"(a)); \\\n    return a; \\\n  }\n';
    const { body } = translated('#include "op.h"\nOP(abs)\n', { files: { "op.h": header } });
    expect(body).toMatch(/\n__device__ int abs_of\(int a\) \{\n {2}a = .*;\n {2}return a;\n\}\n/);
  });

  it("is reported where a build can change a part", () => {
    const macros =
      '#ifndef BY\n#define BY 3\n#endif\n#define S(x) #x\n#define M(n) asm("shl.b32 %0, %0, " S(n) ";" : "+r"(a))\n';
    const { body, lines } = translated(macros + device("M(BY);"));
    expect(body).toContain("M(BY);");
    expect(lines("unsupported-ptx")).toEqual([7]);
  });

  it.each([
    [
      '#if A\n#define M(op) asm(#op ".b32 %0, %0;" : "+r"(a))\n#else\n#define M(op) asm(#op ".b16 %0, %0;" : "+h"(a))\n#endif',
      "#op",
    ],
    ['#define M(x) asm("mov.u32 %0, %%tid.x;" : "=r"(x))', "the name x"],
  ])("%s is reported", (code, cause) => {
    const { body, problems } = translated(`${code}\n`);
    expect(body).toBe(`${code}\n`);
    expect(problems[0]).toMatchObject({ rule: "unsupported-ptx", message: expect.stringContaining(cause) });
  });
});

describe("PTX with no equivalent", () => {
  it.each([
    [COPY, "cp.async.bulk"],
    [
      'asm("mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%0, %1}, {%0}, {%1}, {%0, %1};" : "+d"(x), "+d"(y));',
      "mma.sync",
    ],
    ['asm volatile("bar.sync 1, 64;");', "bar.sync"],
    ['asm("add.u32 %0, %0, 1; ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "+r"(a) : "r"(b));', "ldmatrix"],
    ['asm("again: add.u32 %0, %0, 1; bra again;" : "+r"(a));', "bra"],
    ['asm("vadd.u32.u32.u32.sat %0, %0, %1;" : "+r"(a) : "r"(b));', "vadd"],
    ['asm("add.odd.u32 %0, %0, 1;" : "+r"(a));', ".odd"],
    ['asm("add.u32 %0, %0, other;" : "+r"(a));', "other is not declared"],
    ['asm("add.u32 %0, %0, %7;" : "+r"(a));', "%7"],
    ['asm("add.u32 %0, (((" : "+r"(a));', "add.u32"],
    ['asm(".reg .u32 kept;");', "other asm statements"],
    ['asm("add.u32 %0, %0, 1;"\n#if TWICE\n"add.u32 %0, %0, 1;"\n#endif\n: "+r"(a));', "preprocessor"],
    ['asm(UNKNOWN : "+r"(a));', "UNKNOWN"],
  ])("%s is an error and stays", (statement, named) => {
    const { body, problems } = translated(device(statement));
    expect(body).toBe(device(statement));
    expect(problems).toMatchObject([
      { rule: "unsupported-ptx", severity: "error", line: 2, message: expect.stringContaining(named) },
    ]);
  });
});

describe("other assembly is left alone", () => {
  it.each([
    'void f() { asm volatile("rdtsc" : "=a"(a), "=d"(d)); }',
    'void f() { asm("vadd.f32 %0, %0, %1" : "+w"(a) : "w"(b)); }',
    'void f() { asm("" : "+f"(x)); }',
    'int f() asm("other_name");',
    '#define ADD(s, a, b) asm("add" #s " %1, %0;" : "+m"(a) : "ir"(b))',
    '__host__ __device__ void f() {\n#ifdef ON_HOST\n asm("pause");\n#endif\n}',
    device('asm volatile("" ::: "memory"); asm volatile("" : "+r"(a)); asm("// mark");'),
    device('asm volatile("s_waitcnt vmcnt(0)");'),
    device(`// ${COPY}`),
  ])("%s", (code) => {
    const { body, problems } = translated(`${code}\n`);
    expect(body).toBe(`${code}\n`);
    expect(problems).toEqual([]);
  });
});

describe("a portable branch", () => {
  const choice = (test: string, other = "*p = b;"): string => `\n${test}\n${COPY}\n#else\n${other}\n#endif`;

  it.each([
    ["#if __CUDA_ARCH__ >= 800", "#if !defined(__HIP_PLATFORM_AMD__) && (__CUDA_ARCH__ >= 800)"],
    ["#ifdef USE_PTX", "#if !defined(__HIP_PLATFORM_AMD__) && defined(USE_PTX)"],
    ["#ifndef NO_PTX", "#if !defined(__HIP_PLATFORM_AMD__) && !defined(NO_PTX)"],
    ["#if PTX_LEVEL > 1", "#if !defined(__HIP_PLATFORM_AMD__) && (PTX_LEVEL > 1)"],
  ])("is selected behind %s", (before, after) => {
    const { body, lines } = translated(device(choice(before)));
    expect(body).toBe(device(choice(after)));
    expect(lines("unsupported-ptx")).toEqual([]);
  });

  it("is selected in every test of the switch", () => {
    const others = '\n#ifdef USE_ASM\nasm("cp.async.bulk.commit_group;");\n#endif\n#ifndef USE_ASM\na++;\n#endif';
    const { body, problems } = translated(device(choice("#ifdef USE_ASM") + others));
    expect(body.match(/#if !defined\(__HIP_PLATFORM_AMD__\) && defined\(USE_ASM\)/g)).toHaveLength(2);
    expect(body).toContain("#if defined(__HIP_PLATFORM_AMD__) || !defined(USE_ASM)");
    expect(problems.map(({ rule }) => rule)).toEqual(["ptx-switch"]);
  });

  it.each(["", "assert(0);", "#error no"])("is none where it holds %j", (other) => {
    const code = device(choice("#ifdef USE_ASM", other));
    const { body, lines } = translated(code);
    expect(body).toBe(code);
    expect(lines("unsupported-ptx")).toEqual([4]);
  });

  it("is only advised where turning the switch off would lose work", () => {
    const code = device(`${choice("#ifdef USE_ASM")}\n#ifdef USE_ASM\n${COPY}\n#endif`);
    const { body, problems } = translated(code);
    expect(body).toBe(code);
    expect(problems[0].advice).toContain("Build without USE_ASM");
  });

  it("is only advised where the switch may mean more than a way of computing", () => {
    const code = device(choice("#ifdef USE_FP16"));
    const { body, problems } = translated(code);
    expect(body).toBe(code);
    expect(problems).toMatchObject([{ severity: "error", advice: expect.stringContaining("Build without USE_FP16") }]);
  });

  it("leaves the choice to the project where the PTX is translated", () => {
    const { body } = translated(device('\n#ifdef USE_PTX\nasm("membar.gl;");\n#else\na++;\n#endif'));
    expect(body).toContain("#ifdef USE_PTX\n__threadfence();");
  });
});
