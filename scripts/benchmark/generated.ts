// The kinds of file that programs write, which are far denser in CUDA than those that people write.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Generated {
  opening?: string;
  item(n: number): string;
  closing?: string;
}

export const GENERATED: Record<string, Generated> = {
  "a table of constants": {
    opening: "__constant__ double table[] = {\n",
    item: (n) => `${n}, 0x${(n * 40503).toString(16)}, -${n % 1000}.5e-3,\n`,
    closing: "};\n",
  },
  "one kernel of arithmetic": {
    opening: "__global__ void step(const double *x, double *y) {\n  const double t0 = 1;\n",
    item: (n) =>
      `  const double t${n + 1} = x[${n % 97}] * t${n} + fma(x[${n % 13}], 0.5, max(t${n >> 1}, 0.0));\n  y[${n}] += t${n};\n`,
    closing: "}\n",
  },
  "small kernels with launches": {
    item: (n) =>
      `__global__ void k${n}(float *a, int n) {\n  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < n) a[i] = min(a[i], ${n}.0f);\n}\n` +
      `void run${n}(float *a, int n) {\n  k${n}<<<n / 256, 256>>>(a, n);\n  cudaDeviceSynchronize();\n}\n`,
  },
  "warp reductions": {
    item: (n) =>
      `__device__ float sum${n}(float v) {\n  for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);\n  return v;\n}\n`,
  },
  "inline PTX": {
    item: (n) =>
      `__device__ unsigned field${n}(unsigned a, unsigned b) {\n  unsigned r;\n  asm("bfe.u32 %0, %1, ${n % 24}, 8;" : "=r"(r) : "r"(a));\n` +
      `  asm("mad.lo.u32 %0, %0, %1, ${n};" : "+r"(r) : "r"(b));\n  return r;\n}\n`,
  },
  "spin locks": {
    item: (n) =>
      `__global__ void add${n}(int *lock, int *sum) {\n  while (atomicCAS(lock, 0, 1) != 0);\n  *sum += ${n};\n  atomicExch(lock, 0);\n}\n`,
  },
  "volatile reductions": {
    item: (n) =>
      `__device__ void fold${n}(volatile float *s, int t) {\n  if (t < 32) {\n` +
      [32, 16, 8, 4, 2, 1].map((step) => `    s[t] += s[t + ${step}];\n`).join("") +
      "  }\n}\n",
  },
};

export function generate({ opening = "", item, closing = "" }: Generated, size: number): string {
  const items: string[] = [];
  for (let length = 0; length < size; length += (items.at(-1) as string).length) items.push(item(items.length));
  return opening + items.join("") + closing;
}

export const REPOSITORY_FILES = 50_000;
const FILES_PER_FOLDER = 50;

/** Gives the paths of three CUDA sources, whose header has to be searched for. */
export function writeRepository(root: string): string[] {
  for (let n = 0; n < REPOSITORY_FILES; n++) {
    const folder = join(root, `part${Math.floor(n / FILES_PER_FOLDER)}`);
    if (n % FILES_PER_FOLDER === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file${n}.h`), `int f${n}(int a);\n`);
  }
  mkdirSync(join(root, ".git"));
  writeFileSync(join(root, ".gitignore"), "build/\n");
  return [0, 1, 2].map((n) => {
    const path = join(root, `part${n}`, "kernel.cu");
    writeFileSync(path, `#include "file999.h"\n${GENERATED["small kernels with launches"]?.item(n)}`);
    return path;
  });
}
