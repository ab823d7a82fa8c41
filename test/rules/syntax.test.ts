import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

describe("launches", () => {
  it("joins split chevrons", () => {
    expect(translated("void f() { k<T<int>> << <1, 2 >> > (p); }").body).toBe(
      "void f() { k<T<int>> <<<1, 2 >>> (p); }",
    );
  });

  it("leaves operators that look like a launch", () => {
    const code = "template <class T> struct S { friend O &operator<<<T>(O &, S<S<S<T>>>); };\n";
    expect(translated(code).text).toBe(code);
  });

  it.each([
    ["k<<<1, 2>>>();", "hipLaunchKernelGGL(k, 1, 2, 0, 0);"],
    ["n::k<A, 4><<<g, b, s>>>(x, y);", "hipLaunchKernelGGL(HIP_KERNEL_NAME(n::k<A, 4>), g, b, s, 0, x, y);"],
    ["k<<<g,\n  b, 0, cudaStreamPerThread>>>(\n  x);", "hipLaunchKernelGGL(k, g,\n  b, 0, hipStreamPerThread, \n  x);"],
  ])("writes %j as a macro on request", (cuda, hip) => {
    expect(translated(`void f() { ${cuda} }`, { launchMacro: true }).body).toBe(`void f() { ${hip} }`);
  });

  it("keeps a launch of which a macro holds only a part", () => {
    const code = "#define GRID(n) <<<n, 64>>>\n";
    expect(translated(code, { launchMacro: true }).body).toBe(code);
  });
});

describe("conditions", () => {
  const conditionOf = (line: string) => translated(`${line}\nint a;\n#endif\n`, { path: "a.h" }).text.split("\n")[0];

  it.each([
    ["#ifdef __CUDACC__", "#ifdef __HIPCC__"],
    ["#ifndef __CUDA_ARCH__", "#ifndef __HIP_DEVICE_COMPILE__"],
    ["#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 350", "#if defined(__HIP_DEVICE_COMPILE__)"],
    ["#if FAST && __CUDA_ARCH__ >= 350", "#if FAST && defined(__HIP_DEVICE_COMPILE__)"],
    ["#if CUDART_VERSION < 9000", "#if !defined(__HIP_PLATFORM_AMD__) && (CUDART_VERSION < 9000)"],
    ["#if CUDA_VERSION >= OLDEST", "#if (CUDA_VERSION + 12090 * defined(__HIP_PLATFORM_AMD__)) >= OLDEST"],
    ["#if defined(__CUDACC__) || defined(__HIPCC__)", "#if defined(__CUDACC__) || defined(__HIPCC__)"],
  ])("turns %s into %s", (cuda, hip) => {
    expect(conditionOf(cuda)).toBe(hip);
  });

  it("selects the portable branch beside tensor-core PTX", () => {
    const fast = 'asm volatile("cp.async.wait_all;");';
    const code = `__device__ void f(int *p) {\n#if __CUDA_ARCH__ >= 800\n${fast}\n#else\n*p = 1;\n#endif\n}\n`;
    const { text, problems } = translated(code);
    expect(text).toContain("#if !defined(__HIP_PLATFORM_AMD__) && (__CUDA_ARCH__ >= 800)");
    expect(problems).toEqual([]);
  });

  it("warns of a version that is used as a value", () => {
    const { body, lines } = translated("int v = CUDART_VERSION;\n");
    expect(body).toBe("int v = HIP_VERSION;\n");
    expect(lines("version-value")).toEqual([1]);
  });
});

describe("register", () => {
  it("goes from C++ and stays in C", () => {
    expect(translated("__device__ void f() { register int i; }").body).toBe("__device__ void f() { int i; }");
    expect(translated("#include <cuda.h>\nvoid f() { register int i; }", { path: "a.c" }).text).toContain("register");
  });
});

describe("what only nvcc accepts", () => {
  it("gets a space between a string and a macro", () => {
    expect(translated('auto a = "%"PRId64, b = "x"s;').text).toBe('auto a = "%" PRId64, b = "x"s;');
  });

  it("gets `template` for a dependent member template, and for no other", () => {
    const code = (keyword: string) =>
      `template <class T, int N = 2> __device__ void f(V<T> &v, P p) { C<T>::${keyword}g<N>(v.${keyword}h<1>(), p.h<1>(), ns::g<T>(v.n < 3)); }`;
    expect(translated(code("")).body).toBe(code("template "));
  });

  it("gets the global printf in device code", () => {
    const { body } = translated('__device__ void d() { std::printf(""); }\nvoid h() { std::printf(""); }');
    expect(body).toBe('__device__ void d() { ::printf(""); }\nvoid h() { std::printf(""); }');
  });

  it("gets a value for a bare return, except in a lambda", () => {
    const { text, lines } = translated("int main() {\nauto f = [] { return; };\nreturn;\n}");
    expect(text).toBe("int main() {\nauto f = [] { return; };\nreturn 0;\n}");
    expect(lines("missing-return-value")).toEqual([3]);
  });
});
