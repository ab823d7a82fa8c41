// What `--verify` reports under.
import type { RuleInfo } from "../text/findings.js";

export const compilerError: RuleInfo = {
  id: "compiler-error",
  severity: "error",
  summary: "An error that the compiler or the linker found with --verify, at its place in the CUDA source",
  problem: "The port does not build.",
  advice: "Change the CUDA source so that both compilers take it, and port again.",
};

export const compilerWarning: RuleInfo = {
  id: "compiler-warning",
  severity: "warning",
  summary: "A warning of the compiler, with --verify, that means other results than with nvcc",
  problem: "clang removes the code on a path whose behaviour is undefined.",
  advice: "Return a value on every path.",
};

export const buildFailed: RuleInfo = {
  id: "build-failed",
  severity: "error",
  summary: "A step of the --build command that failed with no error from a compiler",
  problem: "The port does not build.",
  advice: "Read the build's output, which is kept in the file that the last lines name.",
};

export const compilerFix: RuleInfo = {
  id: "compiler-fix",
  severity: "note",
  summary: "A repair that --fix made in the CUDA source",
  problem: "nvcc takes some code that is not standard C++, and only a compiler can tell where.",
  advice: "Nothing to do. The repair is valid CUDA too.",
};

export const COMPILER_RULES = [compilerError, compilerWarning, buildFailed, compilerFix];
