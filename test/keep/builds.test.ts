import { describe, expect, it } from "vitest";
import { workspace } from "../helpers/cli.js";
import { describeWithHipcc, runInRocm } from "../helpers/toolchain.js";
import { translated } from "../helpers/translate.js";

const SOURCES = {
  "kernel.cu":
    "__global__ void k(int *v) { *v = __shfl_xor_sync(~0u, *v, 1) + warpSize; }\nvoid go(int *v) { k<<<1, 32>>>(v); }\n",
  "main.cpp": "#include <cuda_runtime.h>\nvoid go(int *);\nint main() { int *v; cudaMalloc(&v, 4); go(v); }\n",
};
const MAKEFILE = `CUDA_HOME ?= /usr/local/cuda
app: main.o kernel.o
\tg++ $^ -L$(CUDA_HOME)/lib64 -lcudart -o $@
main.o: main.cpp
\tg++ -I/opt/cuda-12.1/include -c $<
kernel.o: kernel.cu
\t$(CUDA_HOME)/bin/nvcc -arch=sm_70 --use_fast_math -c $<
`;

function ported(files: Record<string, string>, ...options: string[]) {
  const space = workspace(
    Object.fromEntries(Object.entries({ ...SOURCES, ...files }).map(([name, text]) => [`p/${name}`, text])),
  );
  expect(space.run("p", "--in-place", "--offload-arch", "gfx90a", ...options).status).toBe(0);
  expect(space.run("p", "--check").stdout).toBe("");
  const build = (command: string) =>
    runInRocm("env", [`XDG_CACHE_HOME=${space.path("cache")}`, "bash", "-c", command], space.path("p"));
  return { ...space, build };
}

describe("--keep-cuda", () => {
  it("leaves the commands of the default build as they were", () => {
    const before = workspace({ ...SOURCES, Makefile: MAKEFILE }).exec("make", ["-n"]).stdout;
    expect(before).toContain("nvcc");
    expect(ported({ Makefile: MAKEFILE }, "--keep-cuda").exec("make", ["-n", "-s", "-C", "p"]).stdout).toBe(before);
  });

  it("fails --check for a new call until a run adds it, also a hook's run without the flag", () => {
    const space = ported({ Makefile: MAKEFILE }, "--keep-cuda");
    expect(space.run("p", "--check").status).toBe(0);
    const source = `${SOURCES["main.cpp"]}void drop(void *v) { cudaFree(v); }\n`;
    space.write("p/main.cpp", source);
    expect(space.run("p", "--check").status).toBe(1);
    space.run("p/main.cpp", "--in-place");
    expect(space.read("p/main.cpp")).toBe(source);
    expect(space.read("p/hipify_support/cuda_names.h")).toMatch(/__shfl_xor_sync[\s\S]*cudaFree/);
    expect(space.run("p", "--check").status).toBe(0);
  });

  it("does not override a variable that a command removes", () => {
    const { text } = translated(`${MAKEFILE}purge:\n\trm -rf $(CUDA_HOME)\n`, { path: "Makefile", keepCuda: true });
    expect(text).not.toContain("override");
    expect(text).toContain("\t$(or $(HIPIFY_TOOLKIT),$(CUDA_HOME))/bin/nvcc");
    expect(text).toContain("\trm -rf $(CUDA_HOME)\n");
  });

  it("gives a script the switch too", () => {
    const { text } = translated("#!/bin/sh\n/usr/local/cuda/bin/nvcc a.cu\n", { path: "build.sh", keepCuda: true });
    expect(text).toMatch(/^#!\/bin\/sh\n# USE_HIP=1[\s\S]*\$\{HIPIFY_TOOLKIT:-\/usr\/local\/cuda\}\/bin\/nvcc a\.cu/);
  });

  it("is refused for one file, and with --rename", () => {
    const space = workspace(SOURCES);
    expect(space.run("kernel.cu", "--keep-cuda").stderr).toContain("works on a project");
    expect(space.run(".", "--keep-cuda", "--rename").stderr).toContain("--rename does not go with --keep-cuda");
  });
});

describe("HIP_PLATFORM=nvidia", () => {
  it("gives nvcc its own flags back", () => {
    const space = ported({ Makefile: "app: kernel.cu\n\tnvcc -arch=sm_70 -rdc=true --fmad=false $< -o $@\n" });
    space.write("cuda/bin/nvcc", '#!/bin/sh\necho nvcc "$@"\n');
    space.exec("chmod", ["+x", "cuda/bin/nvcc"]);
    const env = { CUDA_PATH: space.path("cuda"), HIP_PATH: space.path("hip"), XDG_CACHE_HOME: space.path("cache") };
    const { stdout } = space.exec("make", ["-s", "-C", "p", "HIP_PLATFORM=nvidia", "HIP_ARCH=sm_90"], { env });
    expect(stdout).toMatch(/^nvcc -D__HIP_PLATFORM_NVIDIA__ .* -rdc=true -fmad=false .*arch=compute_90/);
    expect(stdout).not.toContain("offload");
  });
});

describe("setup.py", () => {
  it("has a PyTorch extension's flags translated only under ROCm", () => {
    const setup = `from torch.utils.cpp_extension import CUDAExtension
print(CUDAExtension("a", ["kernel.cu"], libraries=["cublas"], extra_compile_args={"nvcc": ["-O3", "--fmad=false", "-arch=sm_80"]}))
`;
    const space = ported({
      "setup.py": setup,
      "torch/__init__.py": "import os\nclass version:\n    hip = os.environ.get('HIP')\n",
      "torch/utils/cpp_extension.py": "def CUDAExtension(*args, **settings):\n    return settings\n",
    });
    expect(space.exec("python3", ["p/setup.py"]).stdout).toContain("'--fmad=false', '-arch=sm_80'");
    expect(space.exec("python3", ["p/setup.py"], { env: { HIP: "6.4" } }).stdout).toContain(
      "{'libraries': ['hipblas'], 'extra_compile_args': {'nvcc': ['-O3', '-ffp-contract=off']}}",
    );
  });
});

const CMAKE = `cmake_minimum_required(VERSION 3.18)
project(app CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(app main.cpp kernel.cu)
target_link_libraries(app CUDA::cudart)
`;
const MESON = `project('app', 'cpp', 'cuda', default_options: ['cuda_std=c++17'])
add_project_arguments('--use_fast_math', language: 'cuda')
executable('app', files('main.cpp', 'kernel.cu'), cuda_args: ['-arch=sm_70'], dependencies: dependency('cuda'))
`;
const AUTOTOOLS = {
  "configure.ac": `AC_INIT([app], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CXX
AC_CHECK_PROG([NVCC], [nvcc], [nvcc])
LDFLAGS="$LDFLAGS -L/usr/local/cuda/lib64"
AC_CHECK_HEADER([cuda_runtime.h], [], [AC_MSG_ERROR([no header])])
AC_CHECK_LIB([cudart], [cudaMalloc], [], [AC_MSG_ERROR([no library])])
AC_OUTPUT([Makefile])
`,
  "Makefile.am": "bin_PROGRAMS = app\napp_SOURCES = main.cpp kernel.cu\n.cu.o:\n\t$(NVCC) -arch=sm_70 -c $< -o $@\n",
};
const SETUP = `import subprocess
subprocess.check_call(["/usr/local/cuda/bin/nvcc", "--compiler-options", "'-fPIC'", "kernel.cu", "main.cpp", "-o", "app"])
`;

describeWithHipcc("a build through the stand-in toolkit", () => {
  it.for([
    ["Make", { Makefile: MAKEFILE }, ["--keep-cuda"], "make USE_HIP=1"],
    ["CMake", { "CMakeLists.txt": CMAKE }, ["--keep-cuda"], "USE_HIP=ON cmake -B b && cmake --build b && cp b/app ."],
    ["Meson", { "meson.build": MESON }, [], "meson setup b && ninja -C b && cp b/app ."],
    ["autotools", AUTOTOOLS, [], "autoreconf -fi && ./configure && make"],
    ["setup.py", { "setup.py": SETUP }, [], "python3 setup.py"],
  ])("works for %s", ([, files, options, command], { skip }) => {
    const space = ported(files, ...options);
    const [program] = command.match(/\b[a-z]\w+/);
    skip(space.build(`command -v ${program}`).status !== 0, `${program} is not installed beside ROCm`);
    const { status, output } = space.build(command);
    expect(status, output).toBe(0);
    expect(space.bytes("p/app").includes("gfx90a")).toBe(true);
  });
});
