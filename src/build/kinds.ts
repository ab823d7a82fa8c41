/** An `other-script` may run nvcc, but its language is not rewritten. */
export type BuildKind = "make" | "cmake" | "shell" | "other-build" | "other-script";

const KINDS: [BuildKind, RegExp][] = [
  ["cmake", /^CMakeLists\.txt$|\.cmake(?:\.in)?$/i],
  [
    "other-build",
    /^(?:meson\.build|BUILD|WORKSPACE|configure\.(?:ac|in)|Makefile\.am|setup\.py|SCons(?:truct|cript)|xmake\.lua|premake\d\.lua|\.gitmodules)$|\.(?:bazel|bzl|m4|vcxproj|vcproj|props|pro|pri|ninja)$/,
  ],
  ["shell", /\.(?:sh|bash|ksh|sbatch|slurm|pbs|lsf)$/i],
  [
    "other-script",
    /\.(?:py|pyx|pxd|pxi|pl|pm|rb|m|jl|r|lua|tcl|js|go|rs|t?csh|zsh|fish|bat|cmd|ps1)$|^(?:Docker|Container)file(?:\.|$)/i,
  ],
  [
    "make",
    /^(?:(?:GNU)?makefile(?:[._-]|$)|make\.)(?!(?:.*\.)?(?:md|txt|rst|html?|pdf|log|out|exe|json|ya?ml|xml|patch|diff|prehip|orig|bak)$)|\.(?:mk|make|mak|makefile)$/i,
  ],
];
const BOURNE_SHELL = /^#! ?\S*\/(?:env +(?:-\S+ +)*)?(?:ba|da|k|a)?sh\b/;
const MAKE = /^#! ?\S*\/(?:env +(?:-\S+ +)*)?g?make\b/;
/** A job script may name no shell, and get csh from the batch system. */
const C_SHELL = /^[ \t]*(?:setenv +\w+ |endif\s*$|foreach +\w+ *\()/m;

/** What a build file is, by its name. */
export function buildKindOf(path: string): BuildKind | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** A script's first line knows better than its name. */
export function scriptKindOf(text: string, byName?: BuildKind): BuildKind | undefined {
  if (!text.startsWith("#!")) return byName === "shell" && C_SHELL.test(text) ? "other-script" : byName;
  if (BOURNE_SHELL.test(text))
    return byName === "make" && /^\t/m.test(text) && /^[\w%.$()/ -]+:/m.test(text) ? "make" : "shell";
  return MAKE.test(text) ? "make" : "other-script";
}
