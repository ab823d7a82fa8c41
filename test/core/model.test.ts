import { describe, expect, it } from "vitest";
import { valueTypeOf } from "../../src/model/expression-types.js";
import { sideOf } from "../../src/model/sides.js";
import { constantOf } from "../../src/model/values.js";
import { callAt } from "../../src/scan/lists.js";
import { analysed } from "../helpers/model.js";

const HEADER = { "a.h": "typedef float real;\n#define WIDTH (4 * 8)\nstruct Base { long count; };\n" };

/** Asks about the argument of `ask(…)`. */
function ask(question, code: string) {
  const file = analysed(`#include "a.h"\n${code}`, HEADER);
  return question(file, callAt(file.tokens, file.tokens.find("ask")[0]).args[0]);
}

describe("the model", () => {
  it.each([
    ["void f(real x) { ask(x); }", "float"],
    ["double x; void f() { { int x; } ask(x); }", "double"],
    ["double x; void f() { for (int x = 0; ; ) ask(x); }", "int"],
    ["struct S : Base { void f() { ask(count); } };", "long"],
    ["void f(Base *all, unsigned n) { auto sum = all[0].count + n; ask(sum); }", "long"],
    ["void f(float4 v) { ask(v.x * 2); }", "float"],
    ["void f() { ask(elsewhere + 1); }", undefined],
    ["template <class T> void f(T x) { ask(x + 1); }", undefined],
  ])("finds the type in %s", (code, type) => expect(ask(valueTypeOf, code)).toBe(type));

  it.each([
    ["void f() { ask(WIDTH / 2); }", 16],
    ["enum { A = 3, B }; constexpr int c = B << 1; void f() { ask(c); }", 8],
    ["void f() { int n = 2; n++; ask(n); }", undefined],
    ["int global = 2; void f() { ask(global); }", undefined],
    ["#define SUM 1 + 2\nvoid f() { ask(SUM * 3); }", undefined],
    ["template <int N = 32> void f() { ask(N); }", undefined],
  ])("finds the value in %s", (code, value) => expect(ask(constantOf, code)).toBe(value));

  it.each([
    ["#define KERNEL __global__ void\nKERNEL k() { ask(0); }", "device"],
    ["__host__ __device__ void f() { ask(0); }", "both"],
    ["void f() { run([] __device__ (int i) { ask(i); }); }", "device"],
    ["void f() { ask(0); }", "host"],
  ])("finds the side in %s", (code, side) => expect(ask((file, { first }) => sideOf(file, first), code)).toBe(side));

  it("knows who includes a header, directly or not", () => {
    const { project } = analysed('#include "b.h"\n', { ...HEADER, "b.h": '#include "a.h"\n', "c.cu": "" });
    expect(project.includersOf("a.h").sort()).toEqual(["b.h", "kernel.cu"]);
  });

  it("takes the nearest of several headers of one name", () => {
    const others = { "far/include/x.h": "", "x/deep/er/x.h": "", "lib/x.h": "" };
    expect(analysed('#include "x.h"\n', others).facts.includes[0].resolved).toBe("lib/x.h");
  });
});
