// What build files of every kind are reported under.
import type { RuleInfo } from "../text/findings.js";

export const buildCompiler: RuleInfo = {
  id: "build-compiler",
  severity: "note",
  summary: "Calls hipcc in place of nvcc, for the GPUs in HIP_ARCH",
  problem: "Without a GPU to build for, hipcc silently picks gfx906.",
  advice: "Override the GPU when building: `make HIP_ARCH=gfx942`.",
  example: { cuda: "nvcc -arch=sm_80 -c a.cu", hip: "hipcc --offload-arch=$(HIP_ARCH) -c a.cu" },
};

export const buildFlag: RuleInfo = {
  id: "build-flag",
  severity: "note",
  summary: "Turns nvcc's flags into hipcc's",
  problem: "hipcc rejects most of them, and takes some, such as -lineinfo, for something else.",
  advice: "`hipify-ts explain -- FLAG` says what a flag becomes, and why.",
  example: { cuda: "--fmad=false -Xcompiler -fPIC,-Wall", hip: "-ffp-contract=off -fPIC -Wall" },
};

export const buildWrapper: RuleInfo = {
  id: "build-wrapper",
  severity: "note",
  summary: "Runs a command through hipify_support/hipcc-wrapper where it cannot be rewritten beforehand",
  problem: "Its flags are computed when the build runs, or it asks for a step that hipcc does differently.",
  advice: "The wrapper needs bash. HIPIFY_VERBOSE=1 prints the commands that it runs.",
  example: { cuda: "$(NVCC) -lib a.o -o liba.a", hip: "$(HIPCC_WRAPPER) $(NVCC) -lib a.o -o liba.a" },
};

export const buildToolkit: RuleInfo = {
  id: "build-toolkit",
  severity: "note",
  summary: "Points toolkit paths and libraries at ROCm",
  problem: "CUDA's folders and libraries are not on an AMD machine.",
  advice: "ROCm is found through ROCM_PATH, or else through hipconfig on the PATH.",
  example: { cuda: "-L/usr/local/cuda/lib64 -lcublas", hip: "-L$(ROCM_ROOT)/lib -lhipblas" },
};

export const buildLeftover: RuleInfo = {
  id: "build-leftover",
  severity: "warning",
  summary: "Reports nvcc, a toolkit path, or a header or library of CUDA's that a build file still names",
  problem:
    "Only what reaches a compiler, a linker or a search path is changed. ROCm's folder may be /usr, so no other command is pointed at it.",
  advice: "If the step is part of the build, give it hipcc or ROCm's file. If it installs or removes CUDA, delete it.",
};

export const rocmAtRisk: RuleInfo = {
  id: "rocm-at-risk",
  severity: "error",
  summary: "Reports ROCm's folder in a command of a ported script that is no compiler",
  problem: "An earlier release put ROCm's folder wherever CUDA's stood, also in commands that remove it.",
  advice: "Do not run the file. Restore its CUDA form and port it again.",
};

export const unsupportedLibrary: RuleInfo = {
  id: "unsupported-library",
  severity: "error",
  summary: "Reports a library in a build file that ROCm has no counterpart for",
  problem: "The link will not find it.",
  advice: "Each finding names the nearest alternative.",
};

export const hostCompiler: RuleInfo = {
  id: "host-compiler",
  severity: "error",
  summary: "Reports a C++ file that goes to the host's compiler and includes Thrust, CUB or bfloat16",
  problem: "g++ compiles CUDA's forms of these headers. ROCm's need hipcc.",
  advice: "Compile the file with hipcc. In CMake, set its LANGUAGE property to HIP.",
  example: { cuda: "g++ -c sort.cpp", hip: "hipcc --offload-arch=$(HIP_ARCH) -c sort.cpp" },
};

export const nvidiaProgram: RuleInfo = {
  id: "nvidia-program",
  severity: "warning",
  summary: "Reports one of NVIDIA's programs or modules in a build file",
  problem: "It is not on an AMD machine, so the step fails or finds nothing.",
  advice: "Each finding names the nearest alternative.",
  example: { cuda: "module load cuda", hip: "module load rocm" },
};

export const jobSetting: RuleInfo = {
  id: "job-setting",
  severity: "warning",
  summary: "Reports the settings of a job script that ask for NVIDIA's GPUs or software",
  problem: "The job is refused, or runs without what the setting was for.",
  advice: "Name your site's AMD GPUs. `sinfo -o %G,%f` lists Slurm's names for them.",
  example: { cuda: "#SBATCH --gres=gpu:a100:4", hip: "#SBATCH --gres=gpu:mi250:4" },
};

export const cudaInScript: RuleInfo = {
  id: "cuda-in-script",
  severity: "warning",
  summary: "Reports Python and Cython that load or declare CUDA",
  problem: "They are not translated, so they no longer match the port's library.",
  advice: "Declare HIP's names from hip/hip_runtime_api.h, or use the package hip-python.",
};

export const buildByHand: RuleInfo = {
  id: "build-by-hand",
  severity: "error",
  summary: "Reports the CUDA lines of a build system that is not translated",
  problem:
    "The files of Bazel, SCons, qmake and Visual Studio are copied as they are, and a few lines of Meson have no exact form.",
  advice: "Each finding says what the line must become.",
};

export const pytorchExtension: RuleInfo = {
  id: "pytorch-extension",
  severity: "warning",
  summary: "Recognises a PyTorch extension, and makes only the edits that PyTorch's own translation leaves undone",
  problem:
    "On ROCm, PyTorch renames an extension's sources when it builds them. It leaves warps, PTX and nvcc's flags.",
  advice: "Build it with a ROCm build of PyTorch, and ship hipify_support/ with it. It still builds for CUDA too.",
};

export const downloadedLibrary: RuleInfo = {
  id: "downloaded-library",
  severity: "warning",
  summary: "Reports a library that the build downloads, or a submodule that is not checked out",
  problem: "Its sources were not there to be ported. If they hold CUDA, the build fails.",
  advice: "Fetch it, port it with `hipify-ts FOLDER --in-place`, and point the build at that folder.",
};

export const BUILD_RULES: readonly RuleInfo[] = [
  buildCompiler,
  buildFlag,
  buildWrapper,
  buildToolkit,
  buildLeftover,
  rocmAtRisk,
  unsupportedLibrary,
  hostCompiler,
  nvidiaProgram,
  jobSetting,
  cudaInScript,
  buildByHand,
  pytorchExtension,
  downloadedLibrary,
];
