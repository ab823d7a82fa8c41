// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's and CMake's variables
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

function ported(text, path = "Makefile", options = {}) {
  const result = translated(text, { path, ...options });
  const body = result.text.replace(/# Settings for HIP\n(?:.+\n)*\n/, "").replace(/ --offload-arch=\S+/g, "");
  return { ...result, body };
}

describe("a path in a Makefile", () => {
  it.each([
    ["", "nvcc -I/usr/local/cuda-11.8/include a.cu", "hipcc -I$(ROCM_ROOT)/include a.cu"],
    [
      "",
      "nvcc -L/opt/cuda/lib64/stubs -isystem /opt/cuda/include a.cu",
      "hipcc -L$(ROCM_ROOT)/lib -I$(ROCM_ROOT)/include a.cu",
    ],
    ["", "$(CUDA_PATH)/bin/nvcc a.cu", "$(ROCM_ROOT)/bin/hipcc a.cu"],
    ["", "nvcc a.cu -o /usr/local/cuda/lib64/libcudart.so", "hipcc a.cu -o /usr/local/cuda/lib64/libcudart.so"],
    [
      "",
      "nvcc -Isrc/cuda/include -I/home/me/cuda/include a.cu",
      "hipcc -Isrc/cuda/include -I/home/me/cuda/include a.cu",
    ],
    ["", "g++ a.o -lcudart", "g++ -L$(ROCM_ROOT)/lib a.o -lamdhip64"],
    ["", "LD_LIBRARY_PATH=/opt/cuda/lib64 ./a", "LD_LIBRARY_PATH=$(ROCM_ROOT)/lib ./a"],
    ["", "$(foreach f,a b,nvcc -G -c $(f).cu;)", "$(foreach f,a b,hipcc -g -c $(f).cu;)"],
    [
      "CUDA_HOME ?= /usr/local/cuda\nINC = $(CUDA_HOME)/include\n",
      "nvcc -I$(INC) a.cu",
      "hipcc -I$(ROCM_ROOT)/include a.cu",
    ],
    ["CUDA_DIR ?= $(CURDIR)/cuda\n", "nvcc -I$(CUDA_DIR)/include a.cu", "hipcc -I$(CUDA_DIR)/include a.cu"],
    ["CUDA_DIR ?= $(OUT)/gpu\n", "nvcc -I$(CUDA_DIR)/include a.cu", "hipcc -I$(CUDA_DIR)/include a.cu"],
    ["CUDA_DIR ?= $(SDK)/cuda\n", "nvcc -I$(CUDA_DIR)/include a.cu", "hipcc -I$(ROCM_ROOT)/include a.cu"],
    ["ROCM_ROOT = mine\n", "nvcc -I/opt/cuda/include a.cu", "hipcc -I$(HIPIFY_ROCM_ROOT)/include a.cu"],
    ["NVCC = /opt/cuda/bin/nvcc\nold:\n\trm $(NVCC)\n", "$(NVCC) a.cu", "hipcc a.cu"],
  ])("changes only at its use: %j, %s", (settings, cuda, hip) => {
    expect(ported(`${settings}a:\n\t${cuda}\n`).body).toBe(`${settings}a:\n\t${hip}\n`);
  });

  it("changes in a list that only a compiler gets", () => {
    const text = "DIRS = inc /opt/cuda/include\na:\n\tnvcc $(addprefix -I,$(DIRS)) a.cu\n";
    expect(ported(text).body).toContain("DIRS = inc $(ROCM_ROOT)/include\n");
    const removed = ported(`${text}clean:\n\trm -r $(DIRS)\n`);
    expect(removed.body).toContain("DIRS = inc /opt/cuda/include\n");
    expect(removed.lines("build-leftover")).toEqual([1]);
  });

  it("changes in the condition that guards a build", () => {
    const guard = "ifeq ($(wildcard /usr/local/cuda),)\n$(error no toolkit)\nendif\na:\n\tnvcc a.cu\n";
    expect(ported(guard).body).toContain("$(wildcard $(ROCM_ROOT))");
    expect(ported(`${guard}old:\n\trm -r /usr/local/cuda\n`).body).toContain("$(wildcard /usr/local/cuda)");
  });

  it("is followed into a fragment whose name is computed", () => {
    const files = {
      Makefile: "include arch/$(MACHINE)\na:\n\t$(GPU) $(OPT) a.cu\n",
      "arch/big": "GPU = nvcc\nOPT = -G\n",
    };
    expect(ported(files["arch/big"], "arch/big", { files }).body).toBe("GPU = hipcc\nOPT = -g\n");
  });

  it("that an earlier release pointed at ROCm is an error where it is removed", () => {
    const text = "# Settings for HIP\nROCM_ROOT := /usr\n\nOLD = $(ROCM_ROOT)\nold:\n\trm -rf $(OLD)\n";
    expect(ported(text).lines("rocm-at-risk")).toEqual([4]);
  });
});

describe("nvcc in a shell script", () => {
  it.each([
    ["timeout 60 nvcc -G a.cu", "timeout 60 hipcc -g a.cu"],
    ["ls *.cu | xargs -n 1 nvcc -G -c", "ls *.cu | xargs -n 1 hipcc -g -c"],
    ['run() { "$@"; }\nrun nvcc -G a.cu', 'run() { "$@"; }\nrun hipcc -g a.cu'],
    ["command -v nvcc || exit 1\nnvcc a.cu", "command -v hipcc || exit 1\nhipcc a.cu"],
    ["case $1 in\nnvcc) nvcc a.cu;;\nesac", "case $1 in\nnvcc) hipcc a.cu;;\nesac"],
    ["F='-I/opt/cuda/include'\nnvcc $F a.cu", `F='-I'"\${ROCM_ROOT}"'/include'\nhipcc $F a.cu`],
    [
      '"${NVCC:-nvcc}" -I"$CUDA_HOME"/include a.cu',
      '"${HIPCC_WRAPPER}" "${NVCC:-hipcc}" -I"${ROCM_ROOT}"/include a.cu',
    ],
  ])("is found in %j", (cuda, hip) => {
    expect(ported(`${cuda}\n`, "build.sh").body).toBe(`${hip}\n`);
  });

  it("is an error where it compiles in a command that is not understood", () => {
    expect(ported('ssh host "nvcc a.cu"\n', "build.sh").problems).toMatchObject([
      { rule: "build-leftover", severity: "error" },
    ]);
  });

  it.each([
    ["job.pbs", "#!/bin/csh\nnvcc a.cu\n"],
    ["make.m", "%\nsystem('nvcc a.cu');\n"],
    ["makefile.py", "import os\nos.system('nvcc a.cu')\n"],
  ])("of another language is only reported: %s", (path, text) => {
    const result = ported(text, path);
    expect([result.text, result.lines("build-leftover")]).toEqual([text, [2]]);
  });
});

const PATHS = [
  "/usr/local/cuda",
  "/usr/local/cuda-11.8/lib64",
  "/opt/cuda/include",
  "/opt/cuda/include/cuda_runtime.h",
  "/usr/local/cuda/bin/nvcc",
  "/usr/bin/nvcc",
  "/usr/local/cuda/lib64/libcudart_static.a",
  "/usr/lib/x86_64-linux-gnu/libcublas.so.11",
];
const PROGRAMS = ["rm -rf", "sudo mv old", "./tool", "chown -R me", "tar cf a.tar", "nice -n 5 shred", "cp new"];

/** Ways for a path to reach a program, with variables V and W. */
const ROUTES = {
  "build.sh": {
    compiles: (path) => `nvcc -I/opt/cuda/include -L$V $W a.cu ${path}\n`,
    steps: [
      "RUN PATH",
      'V="PATH"\nRUN "$V"',
      'V=PATH\nW="a $V"\nfor d in $W; do RUN $d; done',
      'f() { RUN "$1"; }\nf PATH',
      "echo PATH | xargs RUN",
      "V=(a PATH)\nRUN ${V[@]}",
      "V=$(ls -d PATH)\nRUN ${V%/}",
      'V="a PATH"\nf() { echo $V; }\nRUN $(f)',
      'V="a PATH"\nn=V\nRUN ${!n}',
      "find PATH -exec RUN {} +",
      "sh -c 'RUN PATH'",
      'V="a PATH"\ncat <<END | sh\nRUN $V\nEND',
      "cd PATH && RUN *",
    ],
  },
  Makefile: {
    compiles: (path) => `a:\n\tnvcc -I/opt/cuda/include -L$(V) $(W) a.cu ${path}\n`,
    steps: [
      "old:\n\tRUN PATH",
      "V ?= PATH\nold:\n\tRUN $(V)",
      "V = a\nV += PATH\nW = $(V)\nold:\n\t$(foreach d,$(W),RUN $(d);)",
      "wipe = RUN $(1)\nV = a PATH\nold:\n\t$(call wipe,$(V))",
      "DEL = RUN\nold:\n\t$(DEL) PATH",
      "V := $(shell RUN PATH)",
      "V = a PATH\nN = V\nold: ; RUN $($(N))",
      "V = $(wildcard PATH)\ndefine step\n\tRUN $(V)\nendef",
      "W = -IPATH\nold:\n\tRUN $(W:-I%=%)",
    ],
  },
  "CMakeLists.txt": {
    compiles: (path) => `project(p CUDA)\ninclude_directories(/opt/cuda/include)\nlink_libraries(\${W} ${path})\n`,
    steps: [
      "file(REMOVE_RECURSE PATH)",
      "add_custom_target(old COMMAND RUN PATH)",
      "set(V PATH)\nexecute_process(COMMAND RUN ${V})",
      "set(V a PATH)\nlist(APPEND W ${V})\nforeach(d IN LISTS W)\n  file(REMOVE ${d})\nendforeach()",
      "function(f d)\n  file(REMOVE ${d})\nendfunction()\nset(W a PATH)\nf(${W})",
      "find_library(W cudart HINTS PATH)\nfile(REMOVE ${W})",
      'install(CODE "file(REMOVE PATH)")',
      "install(FILES a DESTINATION PATH)",
      "set_property(DIRECTORY PROPERTY ADDITIONAL_CLEAN_FILES PATH)",
    ],
  },
};

it.each(Object.entries(ROUTES))(
  "changes no word of %s that is not compiled, linked or searched",
  (file, { compiles, steps }) => {
    const [path, program, step] = [PATHS, PROGRAMS, steps].map((list) => fc.constantFrom(...list));
    fc.assert(
      fc.property(path, path, program, step, fc.boolean(), (one, other, run, route, isFirst) => {
        const lines = `${route.replaceAll("PATH", one).replaceAll("RUN", run)}\n`;
        const { text, findings } = ported(isFirst ? lines + compiles(other) : compiles(other) + lines, file);
        expect(text).toContain(lines);
        expect(text).toMatch(/ROCM_ROOT[)}]\/include/);
        expect(findings.map(({ rule }) => rule)).toContain("build-leftover");
      }),
      { seed: 10, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
    );
  },
);
