export type BuildKind = "make" | "cmake" | "shell" | "other-build";

const KINDS: [BuildKind, RegExp][] = [
  ["cmake", /^CMakeLists\.txt$|\.cmake(?:\.in)?$/i],
  [
    "other-build",
    /^(?:meson\.build|BUILD|WORKSPACE|configure\.(?:ac|in)|Makefile\.am|setup\.py|SCons(?:truct|cript)|xmake\.lua|premake\d\.lua|\.gitmodules)$|\.(?:bazel|bzl|m4|vcxproj|vcproj|props|pro|pri)$/,
  ],
  [
    "make",
    /^(?:GNU)?makefile(?:[._-](?!.*(?:md|txt|prehip|orig|bak)$).*)?$|\.(?:mk|make|mak|makefile)$|^make\.(?!sh$|bat$|py$|log$|.*prehip$)[\w.-]+$/i,
  ],
  ["shell", /\.(?:sh|bash|sbatch|slurm|pbs)$/i],
];

/** What a build file is, by its name. */
export function buildKindOf(path: string): BuildKind | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0];
}
