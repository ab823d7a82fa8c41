import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BIN, CUDA, HIP, UNSUPPORTED, workspace } from "../helpers/cli.js";

const split = (line: string) => line.split(" ");
const project = () => workspace({ "a.cu": CUDA, "dir/b.h": CUDA, "dir/plain.h": "int x;\n", "jpeg.cu": UNSUPPORTED });

describe("command lines written for the peers", () => {
  it.each([
    "-quiet-warnings a.cu -o build/a.hip",
    "-experimental -quiet-warnings a.cu -o build/a.hip",
    "a.cu -o=build/a.hip -v --print-stats -- -Xclang -O3",
    "a.cu -o build/a.hip --cuda-path /opt/cuda -Idir -DN=4 -- -std=c++17",
    "a.cu --o=build/a.hip --cuda-path=/opt/cuda --roc=false --amap --no-backup --temp-dir t --cuda-gpu-arch=sm_80",
    "--o-dir build -o a.hip a.cu",
    "--compat perl -Q --O build/a.hip -miopen -no-such-flag a.cu",
  ])("%s writes the file", (line) => {
    const space = project();
    expect(space.run(...split(line))).toMatchObject({ status: 0, stdout: "" });
    expect(space.read("build/a.hip")).toBe(HIP);
  });

  it("reports what each of several inputs wrote", () => {
    const space = workspace({ "a.cu": CUDA, "b.cu": CUDA });
    const { stdout } = space.run(...split("--o-dir out a.cu b.cu --format json"));
    expect(JSON.parse(stdout).actions.map(({ path }: { path: string }) => path)).toEqual([
      "out/a.cu.hip",
      "out/b.cu.hip",
    ]);
  });

  it("-inplace backs up every file, and keeps later edits and the first backup", () => {
    const space = project();
    expect(space.run(...split("-inplace -print-stats dir/b.h dir/plain.h")).stderr).toContain(
      "file 'GLOBAL' statistics",
    );
    expect(space.snapshot("dir")).toEqual({
      "b.h": HIP,
      "b.h.prehip": CUDA,
      "plain.h": "int x;\n",
      "plain.h.prehip": "int x;\n",
    });
    space.write("dir/b.h", `${HIP}cudaStream_t added;\n`);
    space.run("-in", "dir/b.h");
    expect(space.snapshot("dir")).toMatchObject({ "b.h": `${HIP}hipStream_t added;\n`, "b.h.prehip": CUDA });
  });

  it.each(["-examine a.cu", "-inplace -examine a.cu", "-no-output a.cu -o jpeg.cu"])("%s writes nothing", (line) => {
    const space = project();
    const before = space.snapshot();
    expect(space.run(...split(line))).toMatchObject({ status: 0, stdout: "" });
    expect(space.snapshot()).toEqual(before);
  });

  it("take hipify-perl's defaults through a link of its name", () => {
    const space = project();
    symlinkSync(BIN, space.path("hipify-perl"));
    const { stdout, stderr } = space.exec(
      space.path("hipify-perl"),
      split("-print-stats a.cu dir/b.h jpeg.cu -exclude-files=jpeg.cu"),
    );
    expect(stdout).toBe(HIP + HIP);
    expect(stderr).toContain("  WARNINGS: 0\n[HIPIFY] info: CONVERTED refs by names:\n  cudaFree => hipFree: 1\n");
  });

  it("take hipify-clang's defaults with --compat", () => {
    const space = project();
    space.write("args.txt", "--print-stats-csv a.cu");
    expect(space.run("--compat=clang", "@args.txt").stdout).toBe("");
    expect(space.snapshot()).toMatchObject({
      "a.cu": CUDA,
      "a.cu.hip": HIP,
      "a.cu.csv": expect.stringContaining("cudaFree;1"),
    });
  });

  it("port a folder through a link named as the peers' script", () => {
    const space = project();
    symlinkSync(BIN, space.path("hipconvertinplace-perl.sh"));
    expect(space.exec(space.path("hipconvertinplace-perl.sh"), ["dir", "-filter=all"]).status).toBe(0);
    expect(space.snapshot("dir")).toMatchObject({ "b.h": HIP, "b.h.prehip": CUDA });
  });

  it("silence findings with -quiet-warnings and -whitelist", () => {
    const space = workspace({ "a.cu": "int a = cuptiFinalize();\nint b = cuptiGetLastError();\n" });
    expect(space.run("-quiet-warnings", "a.cu").stderr).toBe("");
    expect(space.run("-whitelist=cuptiFinalize", "a.cu").stderr).toMatch(/^a\.cu:2:[^\n]*\n$/);
  });

  it("leave inactive branches with --default-preprocessor", () => {
    const space = workspace({ "a.h": "#ifdef A\ncudaStream_t s;\n#else\ncudaEvent_t e;\n#endif\n" });
    expect(space.run("a.h", "--default-preprocessor", "-DA").stdout).toBe(
      "#ifdef A\nhipStream_t s;\n#else\ncudaEvent_t e;\n#endif\n",
    );
  });

  it("read compile_commands.json with -p", () => {
    const space = workspace({ "src/a.cu": "#include <cufft.h>\n", "vendor/cufft.h": CUDA, "src/unused.cu": CUDA });
    const entry = { directory: space.path("src"), file: "a.cu", command: "nvcc -I ../vendor -c a.cu" };
    space.write("build/compile_commands.json", JSON.stringify([entry]));
    expect(space.run("-p", "build", "--in-place").status).toBe(0);
    expect(space.snapshot()).toMatchObject({
      "src/a.cu": expect.stringContaining("<cufft.h>"),
      "vendor/cufft.h": HIP,
      "src/unused.cu": CUDA,
    });
  });

  it.each([
    ["--compat perl a.cu dir/b.h -o one.hip", "several inputs"],
    ["--o-dir out a.cu ./a.cu", "both be written"],
    ["--md", "not supported"],
    ["a.cu -o", "needs a value"],
  ])("%s is refused", (line, cause) => {
    expect(project().run(...split(line))).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
