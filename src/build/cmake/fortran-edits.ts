// Makes a CMake project compile its CUDA Fortran through the wrapper.
import { supportFolderFrom } from "../../mappings/support-folder.js";
import type { Draft } from "../../text/draft.js";
import { insert } from "../../text/edits.js";
import { buildUse, defaultArch } from "../context.js";
import { buildFortran, FORTRAN_WRAPPER_FILE, portsFortran } from "../fortran.js";
import { NVIDIA_SCRIPT } from "../wrapper.js";
import type { CmakePort } from "./cmake-port.js";

const MODULE = "hip_fortran.cmake";

/** Returns the files of support/ that the file needs. */
export function editFortranProject(port: CmakePort, draft: Draft): string[] {
  const { text, context, commands } = port;
  if (!/fortran/i.test(text) || !portsFortran(context)) return [];
  for (const { name, args } of commands) {
    const asks = /^(?:else)?if$/.test(name) && args.some((one) => one.text.includes("Fortran_COMPILER_ID"));
    const id = asks ? args.find((one) => /NVHPC|PGI/.test(one.text)) : undefined;
    if (id)
      draft.report(buildFortran, id, "this test fails now, so the flags for the GPU may be left out", {
        severity: "error",
        advice: "Test HIPIFY_FORTRAN too: the wrapper takes nvfortran's flags.",
      });
  }
  const first = commands.find(
    ({ name, args }) =>
      name === "project" || (name === "enable_language" && args.some((one) => one.text === "Fortran")),
  );
  if (!first) return [];
  if (!text.includes(MODULE)) {
    const lines = [
      `include("\${CMAKE_CURRENT_LIST_DIR}/${supportFolderFrom(context.path)}/${MODULE}")`,
      `hipify_fortran(${defaultArch(context.options)})`,
      "",
    ];
    draft.edit(buildFortran, insert(first.start, lines.join(port.lineBreakAt(first))));
    draft.count(buildUse("nvfortran"));
  }
  return [MODULE, FORTRAN_WRAPPER_FILE, NVIDIA_SCRIPT];
}
