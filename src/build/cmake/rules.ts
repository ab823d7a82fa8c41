// What only CMake files are reported under. Flags, libraries and downloads use the rules of all build files.
import type { RuleInfo } from "../../text/findings.js";

export const cmakeLanguage: RuleInfo = {
  id: "cmake-language",
  severity: "note",
  summary: "Enables HIP in place of CUDA, and renames the variables, properties and expressions that name the language",
  problem: "CMake ignores settings for a language that is not enabled, and skips its source files.",
  advice: "HIP needs CMake 3.21 or later.",
  example: { cuda: "project(demo LANGUAGES CXX CUDA)", hip: "project(demo LANGUAGES CXX HIP)" },
};

export const cmakeArchitectures: RuleInfo = {
  id: "cmake-architectures",
  severity: "note",
  summary: "Removes NVIDIA's architecture numbers, so that one setting names the GPUs",
  problem: "The numbers mean nothing to AMD's compiler.",
  advice: "Name the GPUs with -DCMAKE_HIP_ARCHITECTURES=gfx942 or -DHIP_ARCH=gfx942.",
};

export const cmakeSupport: RuleInfo = {
  id: "cmake-support",
  severity: "note",
  summary: "Includes hipify_support/hip.cmake, which finishes the port when CMake runs",
  problem: "Globs, loops and variables decide only then which files are CUDA and which flags they get.",
  advice: "Keep hipify_support/ with the project.",
};

export const cmakeMinimum: RuleInfo = {
  id: "cmake-minimum",
  severity: "warning",
  summary: "Raises a CMake version below 3.5, and reports a request for behaviour older than that",
  problem: "CMake 4 refuses both.",
  advice: "Policies up to CMP0065 now have their new behaviour; `cmake --help-policy NAME` describes each.",
  example: { cuda: "cmake_minimum_required(VERSION 2.8)", hip: "cmake_minimum_required(VERSION 3.5)" },
};

export const cmakeModule: RuleInfo = {
  id: "cmake-module",
  severity: "warning",
  summary: "Reports a target that is built as PTX, which becomes an AMD code object",
  problem: "The file is binary. A build step or program that treats it as text breaks it.",
  advice: "Load it with hipModuleLoad, or read all its bytes for hipModuleLoadData.",
};

export const CMAKE_RULES: readonly RuleInfo[] = [
  cmakeLanguage,
  cmakeArchitectures,
  cmakeSupport,
  cmakeMinimum,
  cmakeModule,
];
