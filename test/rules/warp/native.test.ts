import { describe, expect, test } from "vitest";
import { translated } from "../../helpers/translate.js";

function rulesFor(body: string, before = ""): string[] {
  const code = `${before}
__global__ void k(unsigned *data, int v) {
  const int t = threadIdx.x;
  ${body}
}`;
  expect(translated(code).problems).toEqual([]);
  return translated(code, { warp: "native" }).problems.map(({ rule }) => rule);
}

describe("masks", () => {
  test.each([
    "unsigned word = __ballot_sync(~0u, v);",
    "data[0] = __popc(__activemask());",
    "auto word = __ballot(v); data[0] = __ffs(word);",
    "if (__match_any_sync(0xffffffff, v) == 0xffffffff) data[0] = 1;",
    "v = __shfl_sync(0x0000ffff, v, 0);",
  ])("reports %s", (body) => expect(rulesFor(body)).toEqual(["warp-native-mask"]));

  test.each([
    "if (__ballot_sync(0xFFFFFFFFu, v) != 0 && !__ballot(v)) data[0] = 1;",
    "v = __shfl_sync(__activemask(), v, 0);",
    "const auto live = __ballot_sync(-1, v); data[0] = __popcll(live) + __any_sync(live, t);",
  ])("accepts %s", (body) => expect(rulesFor(body)).toEqual([]));
});

describe("widths", () => {
  test.each([
    "for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);",
    "for (int d = 1; d < 32; d *= 2) v += __shfl_up_sync(~0u, v, d);",
    "for (int i = 0; i < 5; i++) v += __shfl_xor_sync(~0u, v, 1 << i);",
    "int d = 16; while (d) { v += __shfl_xor(v, d); d >>= 1; }",
    "v += __shfl_xor(v, 16);\nv += __shfl_xor(v, 8);",
    "v = __shfl_sync(~0u, v, 31);",
    "v = __shfl_sync(~0u, v, 0, 32);",
    "if ((t & 0x1f) == 0) data[0] = __any(v);",
    "data[t >> 5] = warpSize;",
    "const int N = 32, warp = t / N; data[warp] = __any(v);",
    "data[blockDim.x / 32] = __all(v);",
    "for (int i = t % warpSize; i < v; i += 32) data[i] = 0;",
    "volatile unsigned *s = data; s[t] += s[t + 16]; s[t] += s[t + 8];",
  ])("reports %s", (body) => expect(rulesFor(body)).toEqual(["warp-native-width"]));

  test.each([
    "for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);",
    "for (int d = 4; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d, 8);",
    "if ((t & (warpSize - 1)) == 0) data[t / warpSize] = __any(v);",
    "__shared__ int tile[32][33]; tile[t / 32][t % 32] = 0xffffffffu >> (32 - v);",
    "data[v / 32] = __any(data[t] & 31) << (v % 32);",
    "const int DEPTH = 32; data[t / warpSize * DEPTH] = 0;",
    "if (t < 32) v += tile.shfl_down(v, 16);",
  ])("accepts %s", (body) => expect(rulesFor(body)).toEqual([]));

  test("a constant is reported by its name, and followed whatever its name", () => {
    expect(rulesFor("", "#define WARP_SIZE (32)\nconstexpr int kThreadsPerWarp{32};")).toHaveLength(2);
    expect(rulesFor("", "#define WARPS_PER_BLOCK 32\nconst int TILE = 32;")).toEqual([]);
    expect(rulesFor("for (int d = WS / 2; d; d /= 2) v += __shfl_xor(v, d);", "#define WS 32")).toHaveLength(1);
  });

  test("a caller of warp code is warp code", () => {
    const helper = "__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }";
    expect(rulesFor("data[t / 32] = first(v);", helper)).toEqual(["warp-native-width"]);
    expect(rulesFor("data[t / 32] = v;", helper)).toEqual([]);
  });
});
