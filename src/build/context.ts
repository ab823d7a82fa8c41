import type { ProjectFiles } from "../facts/include-resolver.js";
import type { FileLayer } from "../keep/file-layer.js";
import type { Draft, Use } from "../text/draft.js";

export interface BuildOptions {
  /** The GPUs that build files default to. Empty stands for the GPU of the machine that builds. */
  offloadArch: string[];
  rename: boolean;
  roc: boolean;
  /** The build for CUDA stays, and gains a switch for AMD. */
  keepCuda: boolean;
  /** The result is one file with no `hipify_support/` beside it, so support headers are put into it. */
  inlineSupport: boolean;
}

/** What the sources in a folder, and in those below it, ask of their build. */
export interface SourceNeeds {
  /** They use Thrust or CUB, whose ROCm forms refuse older standards. */
  needsCxx17: boolean;
  /** A C or C++ file that is not a `.cu` file includes one of CUDA's or HIP's headers. */
  hostUnitsUseGpu: boolean;
  /** The C++ files that always include a header which only hipcc compiles, to that header. */
  hipccOnlyUnits: Map<string, string>;
  /** Whether a list in braces may narrow a number, which nvcc warns of and clang refuses. */
  mayNarrow(): boolean;
  /** Whether a file for nvcc has OpenMP's pragmas, which then need LLVM's runtime. */
  usesOpenMp(): boolean;
  /** The project's macros that choose its own HIP code, which the build has to define. */
  hipSwitches: Set<string>;
  /** The tables of the CUDA headers that they include. */
  tables: Set<string>;
  /** In lower case, without the dot. */
  extensions: Set<string>;
}

/** What the translator of a build file may know. */
export interface BuildContext {
  /** From the project's root, with forward slashes. */
  path: string;
  files: ProjectFiles;
  options: BuildOptions;
  /** Reads every source there, so ask only when the answer matters. The root is `.`. */
  sourcesIn(folder: string): SourceNeeds;
}

export interface BuildDraft {
  draft: Draft;
  /** The files of support/ that the result needs. */
  support: string[];
  /** The names and headers of CUDA's that its test programs use. */
  layer?: FileLayer;
}

export function defaultArch({ offloadArch }: BuildOptions): string {
  return offloadArch.join(",") || "native";
}

export function buildUse(name: string, converted = true): Use {
  return { name, category: "build", api: "Build files", converted };
}
