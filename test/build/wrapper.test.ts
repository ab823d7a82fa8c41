import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { wrapperText } from "../../src/build/wrapper.js";
import { PACKAGE_ROOT, workspace } from "../helpers/cli.js";
import { describeWithHipcc, runInRocm } from "../helpers/toolchain.js";

/** The commands that the wrapper gives a hipcc that only prints them. */
function commands(line: string) {
  const space = workspace({ wrapper: wrapperText(), hipcc: '#!/bin/sh\necho "$@"\n', "options.txt": '-G -I"a b"' });
  chmodSync(space.path("hipcc"), 0o755);
  const { stdout, stderr } = space.exec("bash", ["wrapper", "./hipcc", ...line.split(" ")], {
    env: { HIP_ARCH: "gfx942" },
  });
  expect(stderr).toBe("");
  return stdout
    .trim()
    .replace(/ -Wno-\S+| -fPIC|-D__HIP_PLATFORM_AMD__ |\/\S*\/(?=\d)/g, "")
    .split("\n");
}

describe("the wrapper", () => {
  it.each([
    [
      "-arch sm_70 --fmad=false -Xcompiler -Wall,-ffast-math -c a.cu",
      ["-ffp-contract=off -Wall -Xarch_host -ffast-math --offload-arch=gfx942 -x hip a.cu -c -o a.o"],
    ],
    ["-std=c++17 -Werror -c a.c -odir obj", ["-Werror --offload-arch=gfx942 -x c a.c -c -o obj/a.o"]],
    ["--offload-arch=gfx90a -ptx src/k.cu", ["--offload-arch=gfx90a --genco -x hip src/k.cu -o k.ptx"]],
    ["-optf options.txt -dc a.cu -o b.o", ["-g -Ia b -fgpu-rdc --offload-arch=gfx942 -x hip a.cu -c -o b.o"]],
    [
      "a.cu b.o -Xlinker -s -lcublas,m -o app",
      ["--offload-arch=gfx942 -x hip a.cu -c -o 0-a.o", "--offload-arch=gfx942 0-a.o b.o -Wl,-s -lhipblas -lm -o app"],
    ],
  ])("translates %s", (line, expected) => {
    expect(commands(line)).toEqual(expected);
  });

  it("runs another compiler as it is", () => {
    expect(workspace({ wrapper: wrapperText() }).exec("bash", ["wrapper", "echo", "-G", "a.cu"]).stdout).toBe(
      "-G a.cu\n",
    );
  });
});

describeWithHipcc("a ported Makefile", () => {
  function build(space: ReturnType<typeof workspace>, program: string) {
    expect(space.run("in", "-o", "out", "--offload-arch", "gfx90a").status).toBe(0);
    const { status, stderr } = runInRocm("make", ["HIP_ARCH=gfx942"], space.path("out"));
    expect(status, stderr).toBe(0);
    expect(space.bytes(`out/${program}`).includes("gfx942")).toBe(true);
  }

  it("builds the example, for the GPU that the user names", () => {
    const space = workspace();
    cpSync(join(PACKAGE_ROOT, "examples/heat"), space.path("in"), { recursive: true });
    build(space, "heat");
  });

  it("links separable code from an archive, through -dlink and g++", () => {
    const space = workspace({
      "in/twice.cu": "__device__ int twice(int x) { return 2 * x; }\n",
      "in/main.cu":
        "__device__ int twice(int);\n__global__ void k(int *v) { *v = twice(*v); }\nint main() { k<<<1, 1>>>(0); }\n",
      "in/Makefile": `app: link.o main.o libtwice.a
\tg++ $^ -L/usr/local/cuda/lib64 -lcudart -o $@
link.o: main.o libtwice.a
\tnvcc -arch=sm_80 -dlink $^ -o $@
libtwice.a: twice.o
\tnvcc -lib $< -o $@
%.o: %.cu
\tnvcc -arch=sm_80 -dc $<
`,
    });
    build(space, "app");
  });
});
