import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { workspace } from "../helpers/cli.js";
import { describeWithHipcc, runInRocm } from "../helpers/toolchain.js";

function built(files: Record<string, string>, recipe: string, ...options: string[]) {
  const space = workspace({ ...files, Makefile: `all:\n\t${recipe}\n` });
  const { status, stdout } = space.run(".", "--in-place", "--offload-arch", "gfx90a", "--fail-on", "error", ...options);
  expect(status, stdout).toBe(0);
  const made = runInRocm("env", [`XDG_CACHE_HOME=${space.path("cache")}`, "make", "-s", "USE_HIP=1"], space.root);
  expect(made.status, made.stderr).toBe(0);
  return made.stdout;
}

const fixture = (name: string) => readFileSync(`fixtures/modern/${name}`, "utf8");

describeWithHipcc("modern CUDA", () => {
  it.for(
    ["tensor", "libcu", "children", "npp", "libraries"].flatMap((name) => [
      [name, "--warp=32"],
      [name, "--keep-cuda"],
    ]),
  )("%s compiles with %s", ([name, ...options]) => {
    built({ "a.cu": fixture(`${name}.cu`) }, "nvcc -std=c++17 -O0 -c a.cu", ...options);
  });

  it.for([["--warp=32"], ["--keep-cuda"]])("NVML's queries get SMI's answers in NVML's units, with %s", (options) => {
    const files = { "a.c": fixture("monitor.c"), "smi.txt": readFileSync("test/support/host/smi_stand_in.c", "utf8") };
    const recipe = `gcc -shared -fPIC -x c smi.txt -o librocm_smi64.so
\tgcc -I/usr/local/cuda/include a.c -L/usr/local/cuda/lib64 -lnvidia-ml -o a
\tLD_LIBRARY_PATH=. ./a`;
    expect(built(files, recipe, ...options)).toBe("2 gpu1 5000000000 71 31 55 250000 2100\n");
  });
});
