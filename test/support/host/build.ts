import { join } from "node:path";
import { expect } from "vitest";
import { supportFolder } from "../../helpers/support.js";
import { runInRocm, scratchFolder } from "../../helpers/toolchain.js";

export { supportFolder };
export const strictFlags = ["-Wall", "-Wextra", "-Werror", `-I${supportFolder}`];

/** Builds sources of this folder with gcc against ROCm's headers, C as C89 with GNU's additions, and runs them. */
export function outputOf(sources, { folder = scratchFolder(), standard = "c++11" } = {}) {
  const succeed = (command, args) => {
    const { status, stdout, stderr } = runInRocm(command, args, import.meta.dirname);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout;
  };
  const objects = sources.map((source) => {
    const object = join(folder, `${source}.o`);
    const flags = [`-std=${source.endsWith(".c") ? "gnu89" : standard}`, "-D__HIP_PLATFORM_AMD__", `-I${folder}`];
    succeed("gcc", [...flags, ...strictFlags, "-c", source, "-o", object]);
    return object;
  });
  succeed("g++", [...objects, "-o", join(folder, "program")]);
  return succeed(join(folder, "program"), []);
}
