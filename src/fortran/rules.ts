import type { RuleInfo } from "../text/findings.js";
export const cudaFortran: RuleInfo = {
  id: "cuda-fortran",
  severity: "error",
  summary: "Reports CUDA Fortran that is not translated",
  problem: "Only NVIDIA's compilers take it. In device code an #error stands in its place.",
  advice: "Write it with what docs/fortran.md lists as supported, and port again.",
};

export const fortranKernel: RuleInfo = {
  id: "fortran-kernel",
  severity: "note",
  summary: "Moves device procedures and kernel loops into HIP C++ beside the source",
  problem: "gfortran and flang compile no device code.",
  advice: "Nothing to do: the Fortran procedure that is left launches the kernel.",
};

export const fortranHost: RuleInfo = {
  id: "fortran-host",
  severity: "note",
  summary: "Turns device variables into pointers, and their assignments and launches into calls",
  problem: "gfortran and flang know neither CUDA's attributes nor its launches.",
  advice: "Nothing to do.",
};

export const fortranMeaning: RuleInfo = {
  id: "fortran-meaning",
  severity: "warning",
  summary: "Reports CUDA Fortran whose port may behave differently",
  problem: "The port builds, but the result may not be nvfortran's.",
  advice: "Check the place, or write it so that the difference cannot matter.",
};

export const fortranUnreadable: RuleInfo = {
  id: "fortran-unreadable",
  severity: "error",
  summary: "Reports a CUDA Fortran file whose structure is not understood",
  problem: "The file is left whole, and only NVIDIA's compilers take it.",
  advice: "Check that each unit has its end, in every branch of each #if.",
};

export const FORTRAN_RULES = [cudaFortran, fortranKernel, fortranHost, fortranMeaning, fortranUnreadable];
