// Build systems other than Make, the shell and CMake.

import { posix } from "node:path";
import type { BuildContext, BuildDraft } from "../context.js";
import { draftAutotools, isAutotoolsFile } from "./autotools.js";
import { draftMeson } from "./meson.js";
import { reportOtherSystem } from "./reported.js";
import { draftSetupPy } from "./setup-py.js";

export function draftOtherSystem(text: string, context: BuildContext): BuildDraft {
  const { path, files, options } = context;
  const name = posix.basename(path);
  const draft =
    name === "meson.build"
      ? draftMeson
      : name === "setup.py"
        ? draftSetupPy
        : isAutotoolsFile(path, files) && draftAutotools;
  // A file on its own has no hipify_support/ beside it.
  return draft && !options.inlineSupport
    ? draft(text, context)
    : { draft: reportOtherSystem(text, context), support: [] };
}
