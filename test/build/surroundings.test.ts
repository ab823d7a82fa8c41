import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

const subjects = (text: string, path: string) => translated(text, { path }).problems.map(({ subject }) => subject);

describe("a job script", () => {
  const JOB =
    "#SBATCH --gres=gpu:a100:4\nexport UCX_TLS=rc,cuda_copy,gdr_copy MV2_USE_CUDA=1\nexport CUDA_VISIBLE_DEVICES=0\nsrun -n 4 nsys profile ./a\n";

  it("gets UCX's transports for ROCm, and findings for the rest", () => {
    expect(translated(JOB, { path: "job.slurm" }).text).toContain("UCX_TLS=rc,rocm_copy ");
    expect(subjects(JOB, "job.slurm")).toEqual(["a100", "MV2_USE_CUDA", "nsys"]);
  });

  it("is quiet where it names no vendor", () => {
    expect(subjects("#SBATCH --gres=gpu:4 --time=100\n#SBATCH --job-name=a100\nsrun ./a\n", "job.slurm")).toEqual([]);
  });
});

it("asks Open MPI for ROCm", () => {
  const { text, problems } = translated('int f() { return MPIX_Query_cuda_support() || getenv("MV2_USE_CUDA"); }\n', {
    path: "a.c",
  });
  expect([text, problems.length]).toEqual([expect.stringContaining("MPIX_Query_rocm_support()"), 1]);
});

it.each([
  ["w.pyx", 'cdef extern from "cuda_runtime.h":\n    pass\n', ["cuda_runtime.h"]],
  ["a.py", "import os, pycuda.driver\nfrom numba import cuda\n", ["pycuda", "cuda"]],
  ["a.py", "import torch\ntorch.cuda.is_available()\n# import cupy\n", []],
])("names the CUDA in %s: %j", (path, text, found) => expect(subjects(text, path)).toEqual(found));

describe("a project's own HIP layer", () => {
  const files = {
    "gpu.h":
      "#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#define gpuFree hipFree\n#else\n#include <cuda_runtime.h>\n#define gpuFree cudaFree\n#endif\n",
    "a.cu": '#include "gpu.h"\nvoid f() { gpuFree(0); cudaFree(0); }\n',
  };

  it("is kept, and what bypasses it is ported", () => {
    expect(translated(files["gpu.h"], { path: "gpu.h" })).toMatchObject({
      text: files["gpu.h"],
      problems: [{ rule: "own-hip-layer" }],
    });
    expect(translated(files["a.cu"], { path: "a.cu", files }).text).toContain("gpuFree(0); hipFree(0);");
  });

  it.each([
    ["Makefile", "a:\n\tnvcc a.cu\n", "-DUSE_HIP"],
    ["CMakeLists.txt", "project(a CUDA)\nadd_executable(a a.cu)\n", "add_compile_definitions(USE_HIP)"],
  ])("is switched on in a %s", (path, text, setting) =>
    expect(translated(text, { path, files }).text).toContain(setting),
  );

  it("is not counted on where another switch comes first", () => {
    const code =
      "#if defined(USE_CUDA)\n#include <cuda.h>\n#elif defined(USE_HIP)\n#include <hip/hip_runtime.h>\n#endif\n";
    expect(translated(code).text).not.toContain("<cuda.h>");
  });
});
