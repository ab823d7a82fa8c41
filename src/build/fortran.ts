// What Makefiles, scripts and CMake files have in common where they build CUDA Fortran.

import { FortranSources } from "../fortran/model/sources.js";
import type { RuleInfo } from "../text/findings.js";
import type { BuildContext } from "./context.js";

export const FORTRAN_WRAPPER_FILE = "fortran-wrapper";

export const buildFortran: RuleInfo = {
  id: "build-fortran",
  severity: "note",
  summary: "Runs the Fortran compiler through a wrapper that also compiles the device code",
  problem: "gfortran and flang take neither nvfortran's flags nor device code.",
  advice: "Nothing to do. HIPIFY_FC names the compiler that stands for nvfortran, by default gfortran.",
};

export function portsFortran({ files, options }: BuildContext): boolean {
  return !options.keepCuda && !options.inlineSupport && FortranSources.of(files).hasCuda;
}
