// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are CMake's variables
import { expect, it } from "vitest";
import { workspace } from "../helpers/cli.js";
import { describeWithHipcc, runInRocm } from "../helpers/toolchain.js";

const kernel = (name: string) =>
  `__global__ void ${name}_kernel() {}\nvoid ${name}() { ${name}_kernel<<<1, 1>>>(); }\n`;
const main = (...names: string[]) =>
  `#include <cuda_runtime_api.h>\n${names.map((name) => `void ${name}();`).join("")}\n` +
  `int main() { ${names.map((name) => `${name}();`).join("")} return cudaDeviceSynchronize(); }\n`;

function port(files: Record<string, string>, ...options: string[]) {
  const space = workspace(Object.fromEntries(Object.entries(files).map(([name, text]) => [`in/${name}`, text])));
  expect(space.run("in", "-o", "out", "--offload-arch", "gfx90a", ...options).status).toBe(0);
  const cmake = (...args: string[]) => {
    const { status, stdout, stderr } = runInRocm("cmake", args, space.root);
    expect(status, stdout + stderr).toBe(0);
  };
  return {
    ...space,
    configure: (folder: string, ...args: string[]) =>
      cmake("-S", folder, "-B", "b", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", ...args),
    build: () => cmake("--build", "b"),
    commandFor: (name: string): string => {
      const entries = JSON.parse(space.read("b/compile_commands.json")) as { file: string; command: string }[];
      return entries.find(({ file }) => file.endsWith(`/${name}`))?.command.replace(/ +/g, " ") ?? "not compiled";
    },
  };
}

describeWithHipcc("a ported CMake project", () => {
  it("compiles every .cu file as HIP, with the flags that it computes", () => {
    const sources = ["glob/a.cu", "b.cu", "c.cu", "plain/d.cu", "e.cu", "f.cpp"];
    const project = port(
      {
        ...Object.fromEntries(sources.map((name) => [name, kernel("k")])),
        "c.cu": "#include <thrust/sort.h>\n",
        "host.cpp": main(),
        "plain/CMakeLists.txt": "add_library(plain d.cu)\ntarget_sources(app PRIVATE ../e.cu)\n",
        "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(a LANGUAGES CXX)
set(CMAKE_CUDA_STANDARD 11)
foreach(sm 70 80)
  set(GPUS "\${GPUS} -gencode arch=compute_\${sm},code=sm_\${sm}")
endforeach()
set(MINE "--fmad=false -Xcompiler \\"-Wall,-fopt-info -ffast-math\\" -DS='a b'")
string(APPEND CMAKE_CUDA_FLAGS " \${GPUS} \${MINE}")
enable_language(CUDA)
set(OPTIONS -Xptxas -v -maxrregcount 32 -Xcompiler -Wshadow "SHELL:--pre-include cstdio" $<IF:$<CONFIG:Debug>,-G,-lineinfo> -ftz=true)
file(GLOB globbed glob/*.cu)
add_library(headers INTERFACE)
target_sources(headers INTERFACE \${CMAKE_CURRENT_SOURCE_DIR}/c.cu)
add_executable(app host.cpp f.cpp \${globbed} $<$<BOOL:ON>:b.cu>)
set_source_files_properties(f.cpp PROPERTIES LANGUAGE CUDA COMPILE_OPTIONS "\${FAST};--use_fast_math")
if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER 11)
  target_compile_options(app PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:\${OPTIONS}>")
endif()
set(library cufft)
target_link_libraries(app headers CUDA::\${library} $<$<BOOL:ON>:curand> -lcudadevrt CUDA::cusolver)
add_subdirectory(plain)
find_library(NVVM nvvm NO_DEFAULT_PATH)
add_executable(lacking host.cpp)
target_link_libraries(lacking \${NVVM} CUDA::cupti)
`,
      },
      "--roc",
    );
    project.configure("out");
    for (const source of sources) {
      const command = project.commandFor(source);
      expect(command).toMatch(
        / -Xarch_device -O3 -ffp-contract=off -Wall -Xarch_host -ffast-math -DS='a b' .*gfx90a.* -x hip /,
      );
      expect(command).not.toMatch(/sm_|32 |\+\+11/);
    }
    expect(project.commandFor("b.cu")).toContain(
      "-Rpass-analysis=kernel-resource-usage -Wshadow -include cstdio -gline-tables-only -fgpu-flush-denormals-to-zero",
    );
    expect(project.commandFor("f.cpp")).toContain("-fgpu-approx-transcendentals");
    expect(project.commandFor("host.cpp")).toMatch(/^(?!.*(?:-x hip|shadow)).*-D__HIP_PLATFORM_AMD__/);
    expect(project.read("b/CMakeFiles/app.dir/link.txt")).toMatch(
      /^(?!.*cudadevrt).*hipfft.*hiprand.*rocrand.*hipsolver.*hipsparse/,
    );

    project.configure("out", "-DHIP_ARCH=gfx942,gfx1100");
    expect(project.commandFor("b.cu")).toMatch(/^(?!.*gfx90a).*gfx942.*gfx1100/);
    expect(project.run("out", "--check", "--offload-arch", "gfx90a", "--roc").status).toBe(0);
  });

  it("of one short file needs no support modules", () => {
    const project = port({
      "a.cu": kernel("a"),
      "main.cpp": main("a"),
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(a LANGUAGES CXX CUDA)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 80)
set(CMAKE_CUDA_FLAGS "\${CMAKE_CUDA_FLAGS} --fmad=false")
find_package(CUDAToolkit REQUIRED)
add_executable(app main.cpp a.cu) # the program
target_link_libraries(app CUDA::cudart)
`,
    });
    expect(project.read("out/CMakeLists.txt")).not.toMatch(/hipify|-Wno|fPIC/);
    project.configure("out");
    expect(project.commandFor("a.cu")).toMatch(/-ffp-contract=off .*gfx90a.* -Xarch_device -O3 .*-x hip /);
    project.build();
  });

  it("keeps ROCm from the variables that it may remove", () => {
    const project = port({
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(a CXX CUDA)
find_package(CUDA REQUIRED)
file(WRITE \${CMAKE_BINARY_DIR}/seen "\${CUDA_TOOLKIT_ROOT_DIR} \${CUDA_LIBRARIES} \${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}")
`,
    });
    project.configure("out");
    expect(project.read("b/seen")).toMatch(/^\S+\/no-cuda-toolkit\/\S+ -lamdhip64 \S+\/no-cuda-toolkit\/\S+$/);
  });

  it("links device code across a static library, and configures a subproject alone", () => {
    const project = port({
      "CMakeLists.txt": "cmake_minimum_required(VERSION 3.18)\nproject(all CUDA)\nadd_subdirectory(part)\n",
      "part/a.cu": "__device__ int b();\n__global__ void k(int *v) { *v = b(); }\nvoid a() { k<<<1, 1>>>(0); }\n",
      "part/b.cu": "__device__ int b() { return 1; }\n",
      "part/alone.cu": "int main() {}\n",
      "part/main.cpp": main("a"),
      "part/CMakeLists.txt": `cmake_minimum_required(VERSION 3.10)
project(part CXX CUDA)
add_library(kernels STATIC a.cu b.cu)
set_property(TARGET kernels PROPERTY CUDA_SEPARABLE_COMPILATION ON)
add_library(part::kernels ALIAS kernels)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE part::kernels)
add_executable(alone EXCLUDE_FROM_ALL alone.cu)
set_property(TARGET alone PROPERTY CUDA_SEPARABLE_COMPILATION ON)
`,
    });
    project.configure("out/part", "-DCMAKE_HIP_ARCHITECTURES=gfx942");
    project.build();
    expect(project.bytes("b/app").includes("gfx942")).toBe(true);
    expect(project.commandFor("alone.cu")).toMatch(/^(?!.*-fgpu-rdc).*-x hip/);
  });

  it("builds FindCUDA's objects and modules in a subdirectory, with OpenMP", () => {
    const project = port({
      "CMakeLists.txt":
        "cmake_minimum_required(VERSION 2.8)\nproject(a)\nadd_subdirectory(gpu)\nadd_executable(app main.cpp)\ntarget_link_libraries(app gpu)\n",
      "main.cpp": main("a", "b"),
      "gpu/a.cu": `${kernel("a")}void threads(int *v) {\n#pragma omp parallel\n*v = MINE;\n}\n`,
      "gpu/b.cu": kernel("b"),
      "gpu/CMakeLists.txt": `function(find_gpu)
  find_package(CUDA 8.0 REQUIRED)
endfunction()
find_gpu()
cuda_select_nvcc_arch_flags(GPUS Auto)
add_compile_options(-fopt-info)
cuda_compile(objects b.cu)
cuda_compile_ptx(modules b.cu)
set(HOST -Xcompiler -fopenmp)
cuda_add_library(gpu STATIC a.cu \${objects} \${modules} OPTIONS \${GPUS} \${HOST} -DMINE=1)
`,
    });
    project.configure("out");
    project.build();
    expect(project.commandFor("a.cu")).toContain("-fopenmp");
    for (const file of ["app", "gpu/cuda_compile_ptx_2_generated_b.cu.ptx"])
      expect(project.bytes(`b/${file}`).includes("gfx90a")).toBe(true);
  });
});
