// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are CMake's variables
import { describe, expect, it } from "vitest";
import { parseCmake } from "../../src/build/cmake/parse.js";
import { translated } from "../helpers/translate.js";

const PRELUDE = /^include\(".*hip\.cmake"\)\r?\nhipify_setup\(.*\)\r?\n\r?\n/m;

function ported(text: string, options: Parameters<typeof translated>[1] = {}) {
  const result = translated(text, { path: "CMakeLists.txt", ...options });
  return { ...result, body: result.text.replace(PRELUDE, ""), includesSupport: PRELUDE.test(result.text) };
}

describe("the CMake parser", () => {
  it("reads every kind of argument and comment", () => {
    const text = '#[[ a(b) ]] SET (x "a \\" ) #" [=[ ]] ]=] -DX="a b" $(Y) # c)\n (z)) @INIT@ b()';
    const commands = parseCmake(text);
    expect(commands.map(({ name }) => name)).toEqual(["set", "b"]);
    expect(commands[0]?.args.map(({ text }) => text)).toEqual([
      "x",
      'a \\" ) #',
      " ]] ",
      '-DX="a b"',
      "$(Y)",
      "(",
      "z",
      ")",
    ]);
  });

  it("knows which branch a command is in", () => {
    const [opening, a, branch, b, , c] = parseCmake("if(x)\na()\nelse()\nb()\nendif()\nc()");
    expect([a?.parent, branch?.opener, b?.parent, c?.parent]).toEqual([opening, opening, branch, undefined]);
  });

  it("takes a file that is cut off anywhere", () => {
    const text =
      'project(a CUDA) # c\nset(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -G -t 2")\n#[[ x ]]\nif((A))\n' +
      "target_compile_options(a PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler -O1>)\nendif()\n";
    for (let end = 0; end <= text.length; end++) {
      const part = text.slice(0, end);
      for (const argument of parseCmake(part).flatMap(({ args }) => args))
        expect(part.startsWith(argument.text, argument.textStart)).toBe(true);
      ported(part);
    }
  });
});

describe("CMake edits", () => {
  it.each([
    ["project(CUDA LANGUAGES CXX CUDA)", "project(CUDA LANGUAGES CXX HIP)"],
    [
      "if(TARGET CUDA::nvml AND TARGET CUDA::cudart)\nlink_libraries(CUDA::nvml)\nendif()",
      "if(TARGET CUDA::nvml AND TARGET hip::host)\nlink_libraries(hip::host)\nendif()",
    ],
    [
      "if(NOT TARGET CUDA::nvml)\nadd_library(CUDA::nvml SHARED IMPORTED)\nendif()",
      "if(NOT TARGET hip::host)\nadd_library(hip::host SHARED IMPORTED)\nendif()",
    ],
    ["check_language(CUDA)\nif(CMAKE_CUDA_COMPILER)", "check_language(HIP)\nif(CMAKE_HIP_COMPILER)"],
    ["list(APPEND L CUDA)\nproject(a ${L})", "list(APPEND L HIP)\nproject(a ${L})"],
    [
      'get_property(l GLOBAL PROPERTY ENABLED_LANGUAGES)\nif("CUDA" IN_LIST l)',
      'get_property(l GLOBAL PROPERTY ENABLED_LANGUAGES)\nif("HIP" IN_LIST l)',
    ],
    [
      "set_source_files_properties(a.cpp PROPERTIES LANGUAGE CUDA)",
      "set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP)",
    ],
    [
      'set_target_properties(a PROPERTIES CUDA_ARCHITECTURES "70;80" CUDA_STANDARD 17)',
      "set_target_properties(a PROPERTIES HIP_STANDARD 17)",
    ],
    ["target_compile_features(a PUBLIC cuda_std_20)", "target_compile_features(a PUBLIC hip_std_20)"],
    ["if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\n  set(CMAKE_CUDA_ARCHITECTURES 70)\nendif()\nb()", "b()"],
    ["set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)\nproject(a CUDA)", "project(a HIP)"],
    ['if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")', 'if(HIPIFY_CUDA_COMPILER_ID STREQUAL "NVIDIA")'],
    ["a($<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-x>)", "a($<$<BOOL:OFF>:-x>)"],
    ["find_package(CUDA 9.0 REQUIRED)", "hipify_find_cuda(REQUIRED)"],
    ["find_program(NVCC nvcc PATHS /x)", 'set(NVCC "${HIPIFY_NVCC}")'],
    ["find_library(N NAMES nccl HINTS cuda)", "find_library(N NAMES rccl HINTS cuda)"],
    ["link_directories(/usr/local/cuda-12.1/lib64 src/cuda)", "link_directories(${ROCM_LIB} src/cuda)"],
    ["execute_process(COMMAND ${CMAKE_CUDA_COMPILER} -V)", "execute_process(COMMAND ${HIPIFY_NVCC} -V)"],
    ["try_run(r c ${B} ${S}/gpu.cu)", "hipify_try(try_run r c ${B} ${S}/gpu.cu)"],
  ])("%s", (cuda, hip) => expect(ported(cuda).body).toBe(hip));

  it.each([
    [
      'set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -arch=sm_70 --fmad=false -t 2")',
      'set(CMAKE_HIP_FLAGS "${CMAKE_HIP_FLAGS} -ffp-contract=off")',
    ],
    ['string(APPEND CMAKE_CUDA_FLAGS " --extended-lambda")\nb()', "b()"],
    ['list(APPEND CUDA_NVCC_FLAGS -O3 "-gencode arch=compute_70,code=sm_70")', "list(APPEND CUDA_NVCC_FLAGS -O3)"],
    ["add_compile_options(-Xcompiler $<$<CONFIG:Debug>:-g>)", "add_compile_options(-Xcompiler $<$<CONFIG:Debug>:-g>)"],
    ["cuda_add_library(a a.cu OPTIONS -arch=sm_35)", "cuda_add_library(a a.cu)"],
    ['set(CUDA_NVCC_FLAGS "-ccbin;gcc-6;-Xcompiler;-O2,-Wall")', 'set(CUDA_NVCC_FLAGS "-O2;-Wall")'],
    [
      'target_compile_options(a PRIVATE "--fmad=false;-Xcompiler;-fext-numeric-literals;-Xcompiler;-ffast-math")',
      'target_compile_options(a PRIVATE "-ffp-contract=off;SHELL:-Xarch_host -ffast-math")',
    ],
    [
      "add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -G> -G)",
      "add_compile_options($<$<COMPILE_LANGUAGE:HIP>:-g> -G)",
    ],
    ["target_compile_options(a PRIVATE -Xcompiler ${HOST})", "target_compile_options(a PRIVATE -Xcompiler ${HOST})"],
  ])("%s", (cuda, hip) => expect(ported(cuda).body).toBe(hip));

  it("finds a library's package once in each block that links it", () => {
    const link = (target: string) => `target_link_libraries(a ${target})\n`;
    const blocks = (find: string, target: string) =>
      `if(X)\n${find}${link(target)}${link(target)}else()\n${find}${link(target)}endif()\n`;
    expect(ported(blocks("", "CUDA::cufft_static")).body).toBe(
      blocks("find_package(hipfft REQUIRED)\n", "hip::hipfft"),
    );
  });

  it("leaves the project's own names, messages and comments", () => {
    const text =
      'option(USE_CUDA "CUDA" ON) # CMAKE_CUDA_FLAGS\nset(CUDA_STANDARD 3)\nforeach(S SSE CUDA)\nendforeach()\n' +
      'message("set CMAKE_CUDA_FLAGS")\nadd_library(cuda a.c)\ntarget_link_libraries(b cuda)\n';
    expect(ported(text).text).toBe(text);
  });

  it("leaves a project with no CUDA byte for byte, however old", () => {
    const text =
      "cmake_minimum_required(VERSION 2.8)\nproject(a C)\nadd_compile_options(-std c99 -Werror -Xlinker a,b)\n";
    expect(ported(text)).toMatchObject({ text, findings: [], support: [] });
  });

  it("includes the support module by a relative path, with the file's line ends", () => {
    const { text, problems } = ported("cmake_minimum_required(VERSION 2.8)\r\nproject(a CUDA)\r\n", {
      path: "lib/gpu/CMakeLists.txt",
      offloadArch: ["gfx90a", "gfx942"],
      roc: true,
    });
    expect(text.split("\r\n")).toEqual([
      "cmake_minimum_required(VERSION 3.5)",
      'include("${CMAKE_CURRENT_LIST_DIR}/../../hipify_support/hip.cmake")',
      "hipify_setup(DEFAULT_ARCH gfx90a gfx942 ROC)",
      "",
      "project(a HIP)",
      "",
    ]);
    expect(problems.map(({ rule }) => rule)).toEqual(["cmake-minimum"]);
  });

  it("keeps architecture numbers that the project reads", () => {
    const text = "set(CMAKE_CUDA_ARCHITECTURES 70)\nforeach(a ${CMAKE_CUDA_ARCHITECTURES})\nendforeach()\n";
    expect(ported(text).body).toBe(text);
  });

  it("keeps an installed package file free of the support module", () => {
    expect(ported("@PACKAGE_INIT@\nfind_dependency(CUDAToolkit)\n", { path: "aConfig.cmake.in" }).text).toBe(
      "@PACKAGE_INIT@\nfind_dependency(hip)\n",
    );
  });

  it("asks for ROCTX's library where the sources use NVTX", () => {
    const files = { "a.cu": "#include <nvtx3/nvToolsExt.h>\n" };
    expect(ported("project(a CUDA)\n", { files }).text).toContain("hipify_setup(ROCTX)");
  });

  it("follows --rename", () => {
    expect(ported("file(GLOB s *.cu *.cuh a.cu.in)", { rename: true }).text).toBe("file(GLOB s *.hip *.cuh a.cu.in)");
  });

  it("reports libraries that ROCm lacks", () => {
    const { lines } = ported(
      "target_link_libraries(a CUDA::cupti)\ntarget_link_libraries(a nvjpeg)\nfind_library(V nvvm)\n",
    );
    expect(lines("unsupported-library")).toEqual([1, 2, 3]);
  });

  it("reports a step that copies one of CUDA's headers", () => {
    const { lines } = ported("find_package(CUDA)\nfile(COPY ${CUDA_INCLUDE_DIRS}/cuda_fp16.h DESTINATION .)\n");
    expect(lines("unsupported-library")).toEqual([2]);
  });

  it("reports a download with the commands that port it", () => {
    const { problems } = ported(
      "project(a CUDA)\nFetchContent_Declare(fmt URL https://example.invalid/fmt.zip)\n" +
        "FetchContent_Declare(gpulib GIT_REPOSITORY https://example.invalid/gpulib GIT_TAG v1)\n",
    );
    expect(problems).toMatchObject([{ rule: "downloaded-library", line: 3 }]);
    expect(problems[0]?.advice).toMatch(/checkout v1.*hipify-ts gpulib --in-place.*-DFETCHCONTENT_SOURCE_DIR_GPULIB=/);
  });
});
