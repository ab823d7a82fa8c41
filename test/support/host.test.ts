import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithHipcc, runHipcc, runInRocm, scratchFolder } from "../helpers/toolchain.js";
import { outputOf, strictFlags } from "./host/build.js";

const tableFolder = join(import.meta.dirname, "../../mappings/support");
const tables = readdirSync(tableFolder)
  .filter((file) => /^(host|legacy)-/.test(file))
  .map((file) => JSON.parse(readFileSync(join(tableFolder, file), "utf8")));

/** A source that includes the tables' headers and mentions each target that C can use. */
function mentionsOfTargets() {
  const lines = tables.flatMap(({ header, names }) => {
    const targets = Object.values(names).map((entry) => (typeof entry === "string" ? { hip: entry } : entry));
    if (targets.some(({ hip }) => hip.includes("::"))) return [];
    const mentions = targets.map(({ hip }) => `(void)sizeof(__typeof__(${hip}) *);`);
    const body = [`void mention_${header.replace(".h", "")}(void) {`, ...mentions, "}"];
    // In C++ some targets are overloaded, and have no one type.
    return [`#include "${header}"`, "#ifndef __cplusplus", ...body, "#endif"];
  });
  return `${lines.join("\n")}\n`;
}

describeWithHipcc("host-side support headers", () => {
  test("the old driver calls launch with what was set on the function, in any unit", () => {
    expect(outputOf(["launch_values.c", "launch_other_unit.cpp"])).toBe("done\n");
  });

  test("NVTX events reach ROCTX with their message", () => {
    const events = ["mark ", "push ascii", "pop", "start registered", "stop 7", "mark caf?", "push wide", ""];
    expect(outputOf(["trace_values.c"]).split("\n")).toEqual(events);
  });

  test("complex magnitude and division hold where a square would overflow or vanish", () => {
    expect(outputOf(["complex_values.c"])).toBe("done\n");
  });

  test("binding a surface reference hands the device a new object and frees the old one", () => {
    expect(outputOf(["surface_values.cpp"])).toBe("done\n");
  });

  test("without texture units, linear textures give CUDA's values; with them, HIP's calls get the real size", () => {
    expect(outputOf(["texture_values.cpp"])).toBe("done\n");
  });

  test("every target exists in C99, and the headers build as HIP", () => {
    const folder = scratchFolder();
    const sources = join(import.meta.dirname, "host");
    const clean = { status: 0, stdout: "", stderr: "" };
    writeFileSync(join(folder, "targets.h"), mentionsOfTargets());
    const asC = ["-std=c99", "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", join(folder, "targets.h")];
    expect(runInRocm("gcc", [...strictFlags, ...asC], sources)).toEqual(clean);

    const asHip = [
      "-std=c++11",
      "--offload-arch=gfx90a",
      "-Wno-unused-command-line-argument",
      "-include",
      join(folder, "targets.h"),
      "images.hip",
    ];
    expect(runHipcc([...strictFlags, ...asHip, "-fsyntax-only", "--cuda-device-only"], sources)).toEqual(clean);
  });
});
