import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import glob from "fast-glob";
import { kindOf } from "../../src/translate/translator.js";

const WORDS = `cudaMalloc cudaStream_t cudaSuccess CUdeviceptr cudaDeviceProp __global__ __device__ __shfl_sync warpSize
  cub:: cg:: namespace using struct typedef template case switch return while for if operator register asm volatile min
  __CUDA_ARCH__ __CUDACC__ defined x y p float2 int 0 32 1'0 ( ) ( ) { } { } [ ] < > <<< >>> , ; ; : :: . -> * & + = == ## #
  "s" "mov.u32" ' " /* */ // R"( )" é L 1e .5 ... % \\ 語`.split(/\s+/);
const LINES = ["#if", "#ifdef", "#else", "#elif", "#endif", "#define", "#define M(x)", "#include", "#include <cuda.h>"];

/** Any text that looks a little like C++. */
export const tokenSoup = fc
  .array(fc.constantFrom(...WORDS, ...LINES.map((line) => `\n${line}`), "\n", "\r\n", "\\\n"), {
    maxLength: 60,
    size: "max",
  })
  .chain((words) => fc.constantFrom(" ", " ", "").map((gap) => words.join(gap)));

const BUILD_WORDS =
  `nvcc $(NVCC) NVCC FLAGS $(FLAGS) -arch sm_70 -gencode -Xcompiler -G -dc -c -o -lcudart -lib a.cu a.o $< $^
  /usr/local/cuda/lib64 $(shell $(foreach $(eval \${ ) } , = := += : ; | && " ' \` # ifdef else endif define endef include
  project( set( CUDA add_executable( find_package( $<$<COMPILE_LANGUAGE:CUDA>: > [[ ]] ( <<END END`.split(/\s+/);

export const buildSoup = fc
  .array(fc.constantFrom(...BUILD_WORDS, "\n", "\n", "\n\t", "\\\n", "\r\n"), { maxLength: 50, size: "max" })
  .map((words) => words.join(" ").replaceAll("\n ", "\n"));

const statement = fc.constantFrom(
  "cudaMallocHost(&p, 4);",
  "k<<<1, 32>>>(p);",
  "k << <2, 64, 0, cudaStreamPerThread >> > (p);",
  "cudaFuncSetCacheConfig(k, cudaFuncCachePreferL1);",
  "{ CUdeviceptr a = 0; a += 4; use(a + 1); }",
  "{ cudaMemsetParams m = {p, 0, 1}; }",
  "{ register int cudaSuccess = 1; }",
  "*p = __shfl_down_sync(~0u, *p, 1) + warpSize;",
  'asm("mov.u32 %0, %%laneid;" : "=r"(*p));',
  'puts("cudaFree KEPT"); /* cudaFree KEPT */',
  "switch (s) { case CUBLAS_STATUS_LICENSE_ERROR: case CUBLAS_STATUS_SUCCESS: break; }",
);
const condition = fc.constantFrom(
  "#if 0",
  "#ifdef __CUDACC__",
  "#if __CUDA_ARCH__ >= 700",
  "#if CUDART_VERSION < 9000",
  "#ifdef MINE",
);
const body = fc.array(statement, { minLength: 1, maxLength: 4 }).map((statements) => statements.join("\n  "));
const definition = fc
  .tuple(fc.constantFrom("", "__global__ ", "__device__ "), body)
  .map(([mark, code]) => `${mark}void f(int *p) {\n  ${code}\n}`);
const include = fc
  .constantFrom("cuda.h", "cuda_runtime.h", "cublas_v2.h", "stdio.h", "cuda_fp16.h")
  .map((name) => `#include <${name}>`);
const item = fc.oneof(definition, include, fc.constant("#define DROP(p) cudaFree(p) // cudaFree KEPT"));
const guarded = fc.tuple(condition, item, item).map(([test, a, b]) => `${test}\n${a}\n#else\n${b}\n#endif`);

/** Well-formed CUDA. Every `cudaFree KEPT` is in a comment or a string. */
export const program = fc
  .array(fc.oneof(item, item, guarded), { minLength: 1, maxLength: 6 })
  .map((items) => `${items.join("\n")}\n`);

/** `FUZZ_TREE` names a folder of real projects to take in place of ours. */
const FOLDERS = process.env.FUZZ_TREE ? [process.env.FUZZ_TREE] : ["fixtures", "examples", "support"];
const TWICE = "twice";
const LARGEST_FILE = 30_000;
const realFiles = FOLDERS.flatMap((cwd) => glob.sync("**", { cwd, absolute: true, followSymbolicLinks: false }))
  .filter((path) => kindOf(path) && statSync(path).size < LARGEST_FILE)
  .sort();

/** A real file with stretches cut out, repeated, or replaced by stray words. */
export const damagedFile = fc
  .tuple(
    fc.noBias(fc.nat(realFiles.length - 1)).map((index) => realFiles[index] as string),
    fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(60), fc.constantFrom("", TWICE, ...WORDS, ...BUILD_WORDS, "\n"))),
  )
  .map(([path, cuts]) => {
    let text = readFileSync(path, "utf8");
    for (const [place, length, word] of cuts) {
      const start = place % (text.length + 1);
      const stretch = text.slice(start, start + length);
      text = text.slice(0, start) + (word === TWICE ? stretch.repeat(2) : word) + text.slice(start + length);
    }
    return { path: basename(path), text };
  });
