// nvcc's flags are translated by the rewriter, by the wrapper and by the CMake modules. All must mean the same.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are CMake's variables
import { chmodSync } from "node:fs";
import { expect, it } from "vitest";
import { buildTables } from "../../src/mappings/build-tables.js";
import { workspace } from "../helpers/cli.js";
import { describeWithHipcc, runInRocm } from "../helpers/toolchain.js";

/** These choose the step or its output, which CMake does itself, or matter only to a link. */
const STEPS = /^(?:-[cEMV]|-MM|-o .*|-[Ll]\$|--genco|--version|-fgpu-rdc -c)$/;

const TABLE_LINES = buildTables()
  .flags.filter(({ action, hip }) => !action && !STEPS.test(hip ?? ""))
  .flatMap(({ names, takesValue, values }) =>
    names.flatMap((name) =>
      takesValue ? Object.keys(values ?? { 64: "" }).map((value) => `--${name}=${value}`) : `--${name}`,
    ),
  );

const LINES = {
  "-std=c++14": "-std=c++17",
  "-Xcompiler -std=gnu++11": "-std=gnu++17",
  "-Xcompiler -Wall,-fopt-info,-ffast-math": "-Wall -Xarch_host -ffast-math",
  "-Xcompiler=-g,-Wp,-DA,-DB": "-g -Wp,-DA,-DB",
  "-Ia,b": "-Ia -Ib",
  "-ccbin /usr/bin/g++-12": "",
  "-ccbin TOOLS/mpicxx": "-I/mpi/include",
  "-ccbin TOOLS/CC": "-I/site/include -DSITE",
  "-optf TOOLS/options": "-gline-tables-only -Ic",
  "-ftz=false --use_fast_math":
    "-fgpu-flush-denormals-to-zero -fgpu-approx-transcendentals -fno-hip-fp32-correctly-rounded-divide-sqrt -fno-gpu-flush-denormals-to-zero",
};

describeWithHipcc("nvcc's flags", () => {
  it("mean the same in a Makefile, in the wrapper and in CMake", () => {
    const space = workspace({
      "bin/hipcc": '#!/bin/sh\necho "$@"\n',
      "bin/mpicxx": "#!/bin/sh\necho g++ -I/mpi/include\n",
      "bin/CC": `#!/bin/sh\necho "COLLECT_GCC_OPTIONS='-I' '/site/include' '-D' 'SITE' '-E'" >&2\n`,
      "bin/options": "-lineinfo -Ic\n",
      "in/a.cu": "#include <thrust/sort.h>\n",
      "in/CMakeLists.txt": "project(a CUDA)\n",
    });
    for (const name of ["hipcc", "mpicxx", "CC"]) chmodSync(space.path(`bin/${name}`), 0o755);
    const lines = [...Object.keys(LINES), ...TABLE_LINES].map((line) => line.replace("TOOLS", space.path("bin")));
    const recipe = (form) => lines.map((line) => `\t@${form(line.replaceAll("#", "\\#"))} -c a.cu -o a.o\n`).join("");
    space.write(
      "in/Makefile",
      `rewritten:\n${recipe((line) => `nvcc ${line}`)}wrapped:\n${recipe((line) => `nvcc $(shell printf %s '${line}')`)}`,
    );
    space.run("in", "-o", "out");
    const make = (goal) =>
      space.exec("make", ["-s", "-C", "out", goal], { env: { PATH: `${space.path("bin")}:${process.env.PATH}` } })
        .stdout;

    const calls = lines.map(
      (line) => `hipify_translate_flags(a "${line}")\nhipify_translate_flags(b "\${a}")\nmessage("\${b}")`,
    );
    space.write("flags.cmake", ["include(out/hipify_support/hip.cmake)", "hipify_setup(CXX17)", ...calls].join("\n"));
    const inCmake = runInRocm("cmake", ["-P", "flags.cmake"], space.root).stderr;

    const ADDED = /--offload-arch=\S+|-D__HIP\S+|-Wno-\S+|-fPIC|-x hip|(?:-c )?a\.cu(?: -c)? -o a\.o/g;
    const meanings = (output) =>
      output.split("\n", lines.length).map((line) => line.replace(ADDED, "").replace(/ +/g, " ").trim());
    const rewritten = meanings(make("rewritten"));
    expect(rewritten.slice(0, Object.keys(LINES).length)).toEqual(Object.values(LINES));
    expect(meanings(make("wrapped"))).toEqual(rewritten);
    expect(meanings(inCmake)).toEqual(rewritten);
  });
});
