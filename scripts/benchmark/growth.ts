// Times projects of one shape at two sizes, to show that cost grows in step with size. An argument picks shapes by name.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

type Files = [path: string, text: string][];

interface Shape {
  /** The smaller of the two sizes. */
  count: number;
  files(count: number): Files;
}

const BIN = fileURLToPath(new URL("../../bin/hipify-ts.js", import.meta.url));
const FACTOR = 10;
const LONGEST_RUN_MS = 120_000;

const times = <T>(count: number, item: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => item(n));
const kernel = (body: string[]): Files => [
  ["a.cu", `__global__ void k(int *v, volatile int *flag) {\n  int t = threadIdx.x;\n${body.join("")}}\n`],
];

const fortranUnit = (n: number): string => `attributes(global) subroutine k${n}(a, m)
real :: a(:)
integer, value :: m
integer :: i
i = threadIdx%x + (blockIdx%x - 1) * blockDim%x
if (i <= m) a(i) = sqrt(a(i)) + ${n} * i**2
end subroutine
subroutine s${n}(h, m)
integer :: m, i
real :: h(m), total
real, device :: d(m)
do i = 1, m
  h(i) = i * 0.5 + ${n}
end do
d = h
call k${n}<<<(m + 63) / 64, 64>>>(d, m)
total = 0
!$cuf kernel do <<<*,*>>>
do i = 1, m
  total = total + d(i)
end do
h = d
! The total is only printed.
if (total > 0) print *, total
end subroutine
`;

const SHAPES: Record<string, Shape> = {
  "headers of one name": {
    count: 500,
    files: (count) =>
      times(
        count,
        (n): Files => [
          [`p${n}/include/common.h`, "#include <cuda_runtime.h>\n"],
          [`p${n}/src/a.cu`, '#include "common.h"\nvoid f() { cudaFree(0); }\n'],
        ],
      ).flat(),
  },
  "else-if branches with shuffles": {
    count: 200,
    files: (count) =>
      kernel(
        times(count, (n) => `  ${n ? "else " : ""}if (v[0] == ${n}) { v[t] = __shfl_sync(~0u, t, ${n % 32}); }\n`),
      ),
  },
  "CUDA Fortran, in units of 25 lines": {
    count: 4000,
    files: (count) =>
      times(count / 40, (file): Files[number] => [
        `m${file}.cuf`,
        `module m${file}\nuse cudafor\ncontains\n${times(40, fortranUnit).join("")}end module\n`,
      ]),
  },
  "spin loops": {
    count: 200,
    files: (count) => kernel(times(count, (n) => `  while (flag[${n}] == 0) {}\n  v[t] += ${n};\n`)),
  },
  "spin locks": {
    count: 200,
    files: (count) =>
      kernel(times(count, (n) => `  while (atomicCAS(v + ${n}, 0, 1) != 0) {}\n  atomicExch(v + ${n}, 0);\n`)),
  },
  "include levels": {
    count: 200,
    files: (count) => [
      ["a.cu", '#include "h0.cuh"\n'],
      ...times(count, (n): Files[number] => [
        `h${n}.cuh`,
        `#pragma once\n#include "h${n + 1}.cuh"\n#define M${n} ${n}\n__device__ int f${n}(int a) { return min(a, M${n}); }\ninline void g${n}() { cudaFree(0); }\n`,
      ]),
    ],
  },
  "Make += lines": {
    count: 2000,
    files: (count) => {
      const lines = times(
        count,
        (n) => `FLAGS += -DA${n} -gencode arch=compute_70,code=sm_70 -I$(CUDA_HOME)/include\n`,
      );
      return [["Makefile", `${lines.join("")}a:\n\tnvcc $(FLAGS) a.cu\n`]];
    },
  },
};

function secondsFor(files: Files): number {
  const folder = mkdtempSync(join(tmpdir(), "hipify-growth-"));
  try {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const started = performance.now();
    const { status } = spawnSync(process.execPath, [BIN, folder, "--jobs", "1"], {
      stdio: "ignore",
      timeout: LONGEST_RUN_MS,
    });
    if (status === null) return Number.POSITIVE_INFINITY;
    if (status !== 0) throw new Error(`hipify-ts exited with ${status}`);
    return (performance.now() - started) / 1000;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const [label, { count, files }] of Object.entries(SHAPES)) {
  if (!label.includes(process.argv[2] ?? "")) continue;
  const [small, large] = [secondsFor(files(count)), secondsFor(files(count * FACTOR))];
  const figures = `${count}: ${small.toFixed(2)} s, ${count * FACTOR}: ${large.toFixed(2)} s`;
  console.log(`${label.padEnd(34)}${figures.padEnd(34)}${(large / small).toFixed(1)} times`);
}
