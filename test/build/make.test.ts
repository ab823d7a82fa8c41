import { describe, expect, it } from "vitest";
import type { TextOptions } from "../../src/translate/translate-text.js";
import { translated } from "../helpers/translate.js";

const ARCH = "--offload-arch=$(HIP_ARCH)";
const RULE = "a.o: a.cu\n\t$(NVCC) $(FLAGS) -c $< -o $@\n";

function ported(text: string, options: TextOptions = {}) {
  const result = translated(text, { path: "Makefile", offloadArch: ["gfx90a"], ...options });
  return { ...result, body: result.text.replace(/# Settings for HIP\r?\n(?:.+\r?\n)*\r?\n/, "") };
}

const flagsOf = (flags: string, options?: TextOptions) =>
  /^FLAGS = ?(.*)/m.exec(ported(`NVCC = nvcc\nFLAGS = ${flags}\n${RULE}`, options).text)?.[1];

describe("flags in a Makefile", () => {
  it.each([
    ["-arch=sm_70", ARCH],
    ["-gencode arch=compute_70,code=sm_70 -gencode=arch=compute_80,code=sm_80 -O2", `${ARCH} -O2`],
    ["$(foreach sm,70 80,-gencode arch=compute_$(sm),code=sm_$(sm))", ARCH],
    ["--fmad=false -fmad false", "-ffp-contract=off -ffp-contract=off"],
    ["-Xcompiler -fPIC,-Wall -Xcompiler=-g --compiler-options '-O2 -pthread'", "-fPIC -Wall -g -O2 -pthread"],
    ["-Xcompiler -ffast-math,-fext-numeric-literals", "-Xarch_host -ffast-math"],
    ["-Xlinker=-rpath,/opt -Xlinker --as-needed", "-Wl,-rpath,/opt -Xlinker --as-needed"],
    ["-lineinfo -Xptxas -v,-O2 -maxrregcount 32 -t 0", "-gline-tables-only -Rpass-analysis=kernel-resource-usage"],
    ["-std c++14 -Ia,b -isystem=c -I d", "-std=c++14 -Ia -Ib -isystem c -I d"],
    ["-ccbin g++-9 -x cu -Werror -Wall", "-x hip -Werror -Wall"],
    ["-lcudart -lcuda -lcublas_static -lculibos -lm", "-lamdhip64 -lhipblas -lm"],
  ])("%s become %s", (cuda, hip) => {
    expect(flagsOf(cuda)).toBe(hip);
  });

  it("never turn fast maths into -ffast-math", () => {
    expect(flagsOf("-use_fast_math")).toMatch(/^-fgpu-flush-denormals-to-zero (?!.*-ffast-math)/);
  });

  it("raise the standard only for Thrust and CUB", () => {
    expect(flagsOf("-std=c++11", { files: { "a.cu": "" } })).toBe("-std=c++11");
    expect(flagsOf("-std=c++11", { files: { "a.cu": "#include <thrust/sort.h>\n" } })).toBe("-std=c++17");
  });

  it("of other programs stay", () => {
    const other =
      "CXXFLAGS = -arch x86_64 -G -t 4\nx: x.cpp\n\tg++ $(CXXFLAGS) $< -o $@\n\ttar -x -f a # nvcc\n\t@echo nvcc -G\n";
    expect(ported(`${other}y:\n\tnvcc y.cu\n`).body).toContain(other);
  });

  it("keep the project's own variable for the GPU", () => {
    expect(ported("ARCH = sm_60\na:\n\tnvcc -arch=$(ARCH) a.cu\n").body).toBe(
      "ARCH = $(HIP_ARCH)\na:\n\thipcc --offload-arch=$(ARCH) a.cu\n",
    );
  });

  it("are followed into an included file", () => {
    const files = { Makefile: `include make/flags.mk\n${RULE}` };
    expect(ported("NVCC = nvcc\nFLAGS = -G\n", { path: "make/flags.mk", files }).body).toBe(
      "NVCC = hipcc\nFLAGS = -g\n",
    );
  });
});

describe("commands in a Makefile", () => {
  it("get a GPU where no flag is sure to name one", () => {
    expect(ported(`NVCC = nvcc\nifdef NEW\nFLAGS = -arch=sm_90\nendif\n${RULE}`).text).toContain(
      `$(NVCC) ${ARCH} $(FLAGS)`,
    );
  });

  it("keep every warning, and make no new one an error", () => {
    expect(ported("a:\n\tnvcc a.cu -Xcompiler -Wall\n").text).not.toMatch(/-Wno|-fPIC/);
    expect(ported("a:\n\tnvcc a.cu -Xcompiler -Werror\n").text).toContain("-Wno-error=unused-result");
  });

  it.each([
    ["int a[] = {1, 2}; float b[] = {0.5f, -1}; enum E { A = 300 };", false],
    ["void f(long n) { int a[] = {n}; }", true],
    ["char c[] = {0xff};", true],
  ])("allow narrowing only where the sources may narrow: %s", (source, isAllowed) => {
    const { text } = ported("a:\n\tnvcc a.cu\n", { files: { "a.cu": source } });
    expect(text.includes("-Wno-error=narrowing")).toBe(isAllowed);
  });

  it("keep an object behind a source from being compiled", () => {
    expect(ported("a:\n\tnvcc a.cu b.o -o a\n").body).toContain(" a.cu -x none b.o -o a");
    expect(ported("a:\n\tnvcc b.o a.cu -o a\n").body).toContain(`hipcc ${ARCH} b.o a.cu -o a`);
  });

  it("default to the machine's own GPU", () => {
    expect(ported("a:\n\tnvcc a.cu\n", { offloadArch: [] }).text).toContain("HIP_ARCH ?= native\n");
  });

  it("link separable code as such", () => {
    expect(ported("a: a.o\n\tnvcc a.o -o a\na.o:\n\tnvcc -dc a.cu\n").text).toContain(
      `hipcc ${ARCH} -fgpu-rdc a.o -o a`,
    );
  });

  it.each([
    ["nvcc $(addprefix -Xcompiler ,$(HOST)) a.cu"],
    ["nvcc $(shell ./flags.sh) a.cu"],
    ["nvcc -lib a.o -o liba.a"],
    ["nvcc -dlink a.o -o link.o"],
    ["nvcc $(wildcard a.cu b.o)"],
    ["nvcc -std=c++17 -c a.c"],
    ["nvcc -ccbin mpicxx a.cu"],
  ])("go through the wrapper for %s", (command) => {
    const { text, support } = ported(`a:\n\t@${command}\n`, { path: "src/Makefile" });
    expect(text).toContain("\t@$(HIPCC_WRAPPER) hipcc ");
    expect(text).toContain("../hipify_support/hipcc-wrapper\n");
    expect(support).toContain("hipcc-wrapper");
  });

  it("of Make's built-in rules get the wrapper through the variable", () => {
    expect(ported("CXX = nvcc\nmain: main.o\n").body).toBe("CXX = $(HIPCC_WRAPPER) hipcc\nmain: main.o\n");
  });

  it("of a sub-make get what the Makefile above hands down", () => {
    const files = { Makefile: "export GPU = nvcc\nall:\n\t$(MAKE) -C lib\n", "lib/m.cpp": "#include <cuda.h>\n" };
    const { text } = ported("all:\n\t$(CXX) -c m.cpp\n\t$(GPU) -c k.cu\n", { path: "lib/Makefile", files });
    expect(text).toMatch(/\$\(CXX\) \$\(HIP_PLATFORM_FLAG\) .*\n\thipcc --offload-arch/);
  });

  it("link ROCTX where the sources use NVTX's headers alone", () => {
    const files = { "a.cu": "#include <nvtx3/nvToolsExt.h>\n" };
    expect(ported("a:\n\tnvcc a.cu -o a\n", { files }).text).toContain("a.cu -o a -lroctx64\n");
  });

  it("of the host compiler get what HIP's headers need", () => {
    const { text } = ported("m.o: m.cpp\n\tg++ -c $<\nm: m.o\n\tnvcc m.o\n", {
      files: { "m.cpp": "#include <cuda.h>\n" },
    });
    expect(text).toContain("g++ $(HIP_PLATFORM_FLAG) -I$(ROCM_ROOT)/include -c $<");
  });
});

describe("the toolkit in a Makefile", () => {
  it("has its missing libraries and programs reported", () => {
    const { problems } = ported("LIBS = -lnvjpeg\nprofile:\n\tnvprof ./a\n");
    expect(problems.map(({ rule, line }) => [rule, line])).toEqual([
      ["unsupported-library", 1],
      ["nvidia-program", 3],
    ]);
  });
});

describe("a Makefile", () => {
  it.each(["CC = gcc\nall: cut.c\n\t$(CC) -O2 $<\n", "all:\n\thipcc -O2 current.cpp\n"])(
    "with no CUDA stays: %j",
    (text) => {
      expect(ported(text).text).toBe(text);
    },
  );

  it("keeps its line ends", () => {
    const text = `# Title\n\nNVCC = nvcc\nFLAGS = -O2 \\\n  --extended-lambda \\\n  -G\n${RULE}`;
    expect(ported(text.replaceAll("\n", "\r\n")).text).toBe(ported(text).text.replaceAll("\n", "\r\n"));
  });

  it("follows --rename", () => {
    expect(ported("%.o: %.cu a.cuh\n\tnvcc -c $<\n", { rename: true }).body).toMatch(/^%\.o: %\.hip a\.cuh\n/);
  });
});

describe("a shell script", () => {
  const script = (text: string) => ported(text, { path: "build.sh" });

  it("has its settings below the lines that a batch system reads", () => {
    const { text, lines } = script("#!/bin/bash\n#SBATCH -N 1\nmodule load cuda/12\nnvcc -arch=sm_80 a.cu\n");
    expect(text).toMatch(
      /^#!\/bin\/bash\n#SBATCH -N 1\n# Settings for HIP\n[\s\S]*\nhipcc --offload-arch=\$\{HIP_ARCH\} a\.cu\n$/,
    );
    expect(lines("nvidia-program")).toEqual([3]);
  });

  it("has its variables translated, and its here-documents left", () => {
    const { text } = script('A="-G --fmad=false"\nB=-use_fast_math\nnvcc $A $B a.cu\ncat <<END\nnvcc -G\nEND\n');
    expect(text).toMatch(/A="-g -ffp-contract=off"\nB="-fgpu[^"]*"\n[\s\S]*<<END\nnvcc -G\nEND\n$/);
  });
});

describe("other build systems", () => {
  it("are reported with the change that each line needs", () => {
    const bazel = "cuda_library(\n# nvcc\ncopts = ['--fmad=false'])\n";
    const { text, problems } = translated(bazel, { path: "BUILD" });
    expect(text).toBe(bazel);
    expect(problems.map(({ line }) => line)).toEqual([1, 3]);
    expect(problems[1]?.message).toContain("--fmad becomes -ffp-contract=off");
  });

  it("leave a PyTorch extension's sources to PyTorch", () => {
    const files = { "setup.py": "setup(ext_modules=[CUDAExtension('a', ['csrc/a.cu'])])\n" };
    expect(translated(files["setup.py"], { path: "setup.py" }).lines("pytorch-extension")).toEqual([1]);
    expect(translated("cudaStream_t s;\n", { path: "csrc/a.cu", files }).text).toBe("cudaStream_t s;\n");
    const alsoMade = { ...files, Makefile: "a:\n\tnvcc csrc/a.cu\n" };
    expect(translated("cudaStream_t s;\n", { path: "csrc/a.cu", files: alsoMade }).text).toBe("cudaStream_t s;\n");
  });

  it("report a submodule that is not checked out", () => {
    const text = '[submodule "a"]\n\tpath = lib/a\n[submodule "b"]\n\tpath = lib/b\n';
    expect(translated(text, { path: ".gitmodules", files: { "lib/a/x.cu": "" } }).lines("downloaded-library")).toEqual([
      4,
    ]);
  });
});

it("reads a fragment with the Makefiles that include it, and not with those of its namesake", () => {
  const files = {
    "a/Makefile": "include flags.mk\nall:\n\tg++ $(DEBUG) -c a.cpp\n",
    "b/Makefile": "include flags.mk\nall:\n\tnvcc $(DEBUG) -c b.cu\n",
    "a/flags.mk": "DEBUG = -G\n",
    "b/flags.mk": "DEBUG = -G\n",
  };
  expect(ported("DEBUG = -G\n", { path: "a/flags.mk", files }).text).toBe("DEBUG = -G\n");
  expect(ported("DEBUG = -G\n", { path: "b/flags.mk", files }).text).not.toContain("-G");
});
