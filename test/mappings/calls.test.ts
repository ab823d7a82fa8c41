import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { TextOptions } from "../../src/translate/translate-text.js";
import { describeWithHipcc, runHipcc, scratchFolder } from "../helpers/toolchain.js";
import { translated } from "../helpers/translate.js";

const inFunction = (statement: string) => `#include <cuda.h>\nvoid f() { ${statement} }\n`;

describe("names whose look-alike would compile and do something else", () => {
  it.each([
    [
      "cuOccupancyMaxActiveBlocksPerMultiprocessor(&n, f, 64, 0);",
      "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(",
    ],
    ["cuMemcpy(to, from, n);", "hipMemcpy(to, from, n, hipMemcpyDefault);"],
    ["cuMemcpyAsync(to, from, n, s);", "hipMemcpyAsync(to, from, n, hipMemcpyDefault, s);"],
    ["cuCtxCreate(&c, NULL, flags, device);", "hipCtxCreate(&c, flags, device);"],
    ["cudaMemcpyFromSymbolAsync(p, table, n);", "(p, HIP_SYMBOL(table), n, 0, hipMemcpyDeviceToHost);"],
    ["mode = CUDNN_CROSS_CORRELATION;", "mode = miopenConvolution;"],
    ["direction = CUFFT_INVERSE;", "direction = HIPFFT_BACKWARD;"],
  ])("%s", (cuda, hip) => {
    const { text, problems } = translated(inFunction(cuda));
    expect(text).toContain(hip);
    expect(problems).toEqual([]);
  });
});

describe("what ROCm lacks is reported with its nearest alternative", () => {
  it.each([
    ["#include <nvjpeg.h>", "rocJPEG"],
    [inFunction("nppiWarpAffine_8u_C1R(a);"), "RPP"],
    [inFunction("nvmlDeviceGetUUID(device, id, 80);"), "SMI"],
    [inFunction("cooperative_groups::this_cluster();"), "clusters"],
    [inFunction("mode = CUDNN_CONVOLUTION;"), "Flip the filter"],
  ])("%s", (code, advice) => {
    expect(translated(code).problems).toMatchObject([{ severity: "error", advice: expect.stringContaining(advice) }]);
  });

  it("but not another library's cuda namespace, nor the fields of a complex number", () => {
    const code = inFunction("using namespace cv; cuda::GpuMat image; cuComplex z; z.x = z.y;");
    expect(translated(code).problems).toEqual([]);
  });
});

function expectCompiles(code: string, options: TextOptions, language = ["--offload-arch=gfx90a", "--cuda-host-only"]) {
  const { text, problems } = translated(code, { inlineSupport: true, ...options });
  expect(problems).toEqual([]);
  const [folder, path] = [scratchFolder(), options.path ?? "kernel.cu"];
  writeFileSync(join(folder, path), text);
  expect(runHipcc([...language, "-fsyntax-only", "-w", path], folder)).toMatchObject({ status: 0 });
}

describeWithHipcc("adapted calls compile", () => {
  it("in the forms of CUDA's C++ templates", () => {
    const code = `#include <cuda_runtime.h>
      template <int N> __global__ void fill(float *p) {
        __nv_atomic_store_n(p, N + __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE), __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
      }
      __constant__ float table[4];
      void calls(float *p, void **args, cudaFuncAttributes *a, cudaEvent_t *e, cudaGraph_t g, cudaGraphExec_t *x) {
        int grid, block;
        cudaStreamCaptureStatus status;
        cudaMallocHost(&p, 16);
        cudaHostAlloc(&p, 16, cudaHostAllocMapped);
        cudaHostGetDevicePointer(&p, p, 0);
        cudaEventCreate(e, cudaEventDisableTiming);
        cudaFuncGetAttributes(a, fill<1>);
        cudaFuncSetAttribute(fill<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
        cudaLaunchKernel(fill<1>, 1, 1, args);
        cudaLaunchCooperativeKernel(fill<1>, 1, 1, args);
        cudaOccupancyMaxPotentialBlockSize(&grid, &block, fill<1>, 0, sizeof table);
        cudaMemcpyToSymbolAsync(table, p, 16);
        cudaGraphInstantiate(x, g);
        cudaStreamGetCaptureInfo(0, &status);
        cudaStreamGetCaptureInfo(0, &status, NULL, &g);
      }`;
    expectCompiles(code, {});
  });

  it("in C, which has no overloads and no defaults", () => {
    const code = `#include <cuda.h>
      #include <cuda_runtime_api.h>
      void calls(void **p, const char *text, CUdeviceptr d, CUevent *e, CUDA_RESOURCE_DESC_v1 *resource) {
        cudaMallocHost(p, 16);
        cuMemAllocHost(p, 16);
        cuEventCreate(e, CU_EVENT_DEFAULT);
        cuMemcpyHtoD(d, text, 16);
        cuGetErrorString(CUDA_ERROR_LAUNCH_FAILED, &text);
      }`;
    expectCompiles(code, { path: "calls.c" }, ["-x", "c", "-D__HIP_PLATFORM_AMD__"]);
  });

  it("with --roc", () => {
    const code = `#include <cublas_v2.h>
      #include <curand.h>
      #include <curand_kernel.h>
      #include <time.h>
      __global__ void draw(float *p) { curandState s; curand_init(1, 2, 3, &s); *p = curand_normal(&s) + curand(&s); }
      bool calls(float *a, cublasHandle_t blas, curandGenerator_t generator) {
        curandSetPseudoRandomGeneratorSeed(generator, (size_t)time(0));
        curandGenerateUniform(generator, a, 4);
        cublasCreate(&blas);
        return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 2, a, a, 2, a, 2, a, a, 2) == CUBLAS_STATUS_SUCCESS;
      }`;
    expect(translated(code, { roc: true }).text).not.toMatch(/hipblas|hiprand/);
    expectCompiles(code, { roc: true });
  });
});
