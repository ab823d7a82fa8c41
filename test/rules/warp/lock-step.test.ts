import { describe, expect, test } from "vitest";
import { translated } from "../../helpers/translate.js";

/** The rules that report a kernel's body, which must be the same in both modes. */
function rulesFor(body: string, before = ""): string[] {
  const code = `${before}
__global__ void k(int *lock, volatile int *flag, int *data) {
  __shared__ int s[256];
  __shared__ volatile int ready;
  const int t = threadIdx.x, lane = t % warpSize, warp = t / warpSize;
  ${body}
}`;
  const [fixed, native] = (["32", "native"] as const).map((warp) =>
    translated(code, { warp })
      .problems.map(({ rule }) => rule)
      .filter((rule) => /^warp-(?!native)/.test(rule)),
  );
  expect(native).toEqual(fixed);
  return fixed ?? [];
}

const ACQUIRE = "__device__ void acquire(int *m) { while (atomicCAS(m, 0, 1) != 0); }";

describe("spin locks", () => {
  test.each([
    "while (atomicCAS(lock, 0, 1) != 0) {} data[0]++; atomicExch(lock, 0);",
    "while (atomicExch(&lock[data[t]], 1)) __nanosleep(8);",
    "int old; do { old = atomicCAS(lock, 0, 1); } while (old != 0);",
    "for (;;) if (atomicCAS(lock, 0, 1) == 0) { data[0]++; *lock = 0; break; }",
    "bool done = false; while (!done) { if (!atomicExch(lock, 1)) { data[0]++; *lock = 0; done = true; } }",
    "bool busy = true; while (busy) { if (lane == 0) busy = atomicExch(lock, 1); busy = __shfl_sync(~0u, busy, 0); }",
    "if (lane == 0) while (atomicOr(lock, 1) & 1);",
    "if (threadIdx.x == 0) while (atomicCAS(lock + threadIdx.y / 2, 0, 1));",
  ])("reports %s", (body) => expect(rulesFor(body)).toEqual(["warp-spin-lock"]));

  test.each([
    "if (t == 0) { while (atomicCAS(lock, 0, 1)); }",
    "if (t != 0) return; while (atomicCAS(lock, 0, 1));",
    "if (t % 64 == 0 && data[0]) while (atomicCAS(lock, 0, 1));",
    "int old = *data, seen; do { seen = old; old = atomicCAS(data, seen, seen * 2); } while (old != seen);",
    "int at = t; while (atomicCAS(&data[at], 0, t) != 0) at = (at + 1) % 100;",
    "for (int i = 0; i < 9; i++) atomicExch(lock, 1);",
    "for (bool done = false; __any(!done);) if (!done && atomicCAS(lock, 0, 1) == 0) { *lock = 0; done = true; }",
    "int job; while ((job = atomicAdd(lock, 1)) < 100) data[job] = 1;",
  ])("accepts %s", (body) => expect(rulesFor(body)).toEqual([]));

  test("a helper is judged by its callers", () => {
    expect(rulesFor("if (!t) acquire(lock);", ACQUIRE)).toEqual([]);
    expect(rulesFor("if (!t) acquire(lock); acquire(data);", ACQUIRE)).toEqual(["warp-spin-lock"]);
    expect(rulesFor("", ACQUIRE)).toEqual(["warp-spin-lock"]);
  });

  test("a lock in a macro is reported, and one in a kernel of one thread is not", () => {
    expect(rulesFor("", "#define LOCK(m) while (atomicCAS(m, 0, 1))")).toEqual(["warp-spin-lock"]);
    expect(rulesFor("acquire(lock);", `${ACQUIRE}\nvoid run() { k<<<64, 1>>>(0, 0, 0); }`)).toEqual([]);
  });
});

describe("waits", () => {
  test.each([
    "if (warp == 0) ready = 1; else while (!ready) {}",
    "if (t == 0) while (ready == 0); if (t == 32) ready = 1;",
    "while (!flag[data[warp]]) __threadfence(); flag[warp] = 1;",
    "if (warp == 0) { *flag = 1; } else { while (*flag != 1); }",
    "while (__any_sync(~0u, flag[data[t]] == 0)); flag[t] = 1;",
    "while (atomicAdd(lock, 0) != t); atomicAdd(lock, 1);",
    "while (*(volatile int *)&s[0] != warp); s[0]++;",
    "volatile int *turn = data; int seen; do { seen = *turn; } while (seen < warp); data[0] = warp + 1;",
  ])("reports %s", (body) => expect(rulesFor(body)).toEqual(["warp-spin-wait"]));

  test.each([
    "while (!*flag) {}",
    "if (t == 0) atomicAdd((int *)flag, 1); while (*flag != gridDim.x);",
    "if (t == 0) { while (flag[blockIdx.x] == 0); flag[blockIdx.x + 1] = 1; }",
    "int at = t; while (flag[at] != at) at = flag[at]; flag[t] = at;",
    "while (!ready) { if (data[t]++ > 9) ready = 1; }",
    "while (!ready) __syncthreads();",
    "if (!lane) flag[warp + 1] = 1; __syncthreads(); if (!lane) { while (flag[warp] == 0); flag[warp + 1] = 2; }",
  ])("accepts %s", (body) => expect(rulesFor(body)).toEqual([]));
});

describe("calls that must meet across an if", () => {
  test.each([
    "if (lane < 16) data[t] = __shfl_xor_sync(~0u, 1, 16); else data[t] = __shfl_xor_sync(~0u, 2, 16);",
    "if (t & 1) { s[t] = 1; __syncwarp(); } else { __syncwarp(); data[t] = s[t + 1]; }",
    "if (warp == 0) { s[t] = 1; __syncthreads(); } else { __syncthreads(); data[t] = s[lane]; }",
  ])("reports %s", (body) => expect(rulesFor(body)).toEqual(["warp-split-sync"]));

  test.each([
    "if (warp == 0) data[t] = __shfl_sync(~0u, 1, 0); else data[t] = __shfl_sync(~0u, 2, 0);",
    "if (lane < 16) __syncwarp(0xffff); else __syncwarp(0xffff0000);",
    "if (blockIdx.x == 0) { __syncthreads(); } else { __syncthreads(); }",
    "if (t < 128) { __syncthreads(); } else { __syncthreads(); }",
  ])("accepts %s", (body) => expect(rulesFor(body)).toEqual([]));
});

describe("values passed through memory without a barrier", () => {
  const TAIL = "__device__ void tail(int *p, int i) { p[i] += p[i + 2]; p[i] += p[i + 1]; }";

  test.each([
    "if (t < 32) { s[t] += s[t + 32]; s[t] += s[t + 16]; s[t] += s[t + 8]; }",
    "for (int d = 1; d < 32; d <<= 1) if (lane >= d) s[t] = s[t] + s[t - d];",
  ])("reports %s once", (body) => expect(rulesFor(body)).toEqual(["warp-implicit-sync"]));

  test("follows shared memory into a helper", () => {
    expect(rulesFor("tail(s, t);", TAIL)).toEqual(["warp-implicit-sync"]);
    expect(rulesFor("int own[8]; tail(own, 0);", TAIL)).toEqual([]);
  });

  test.each([
    "volatile int *v = s; v[t] += v[t + 16]; v[t] += v[t + 8];",
    "s[t] += s[t + 16]; __syncwarp(); s[t] += s[t + 8];",
    "for (int d = 128; d; d /= 2) { if (t < d) s[t] += s[t + d]; __syncthreads(); }",
    "for (int d = 32; d < 256; d += 32) s[t] += s[t + d];",
    "const int own = 4 * t; s[own] += s[own + 1]; s[own] += s[own + 2];",
  ])("accepts %s", (body) => expect(rulesFor(body)).toEqual([]));
});
