// The toolkit that stands in for CUDA's and builds for AMD. A build is led there where its files cannot be rewritten,
// or must go on building for CUDA.

import { buildTables, libraryMapping } from "../mappings/build-tables.js";
import type { RuleReport } from "../text/draft.js";
import { Draft } from "../text/draft.js";
import type { RuleInfo } from "../text/findings.js";
import { lineStartAt } from "../text/lines.js";
import { picked } from "../text/lists.js";
import type { BuildOptions, SourceNeeds } from "./context.js";
import { buildLeftover, unsupportedLibrary } from "./rules.js";
import type { Word } from "./script/words.js";
import { belowToolkit } from "./toolkit-layout.js";
import { filledIn, WRAPPER_FILE } from "./wrapper.js";

export const TOOLKIT_SCRIPT = "cuda-toolkit";
export const SETTINGS_FILE = "settings.sh";
export const TOOLKIT_FILES = [TOOLKIT_SCRIPT, "stand-in-nvcc", "keep_probe.h", WRAPPER_FILE];
/** In the settings of a project that was ported with --keep-cuda. */
export const KEEP_CUDA_MARK = "keeps_cuda=1";
/** Holds the stand-in's folder, and is unset in a build for CUDA. */
export const STAND_IN = "HIPIFY_TOOLKIT";

export const hipSwitch: RuleInfo = {
  id: "hip-switch",
  severity: "note",
  summary: "Under --keep-cuda, gives a build file one branch for USE_HIP",
  problem: "The file runs nvcc, and links CUDA's libraries.",
  advice: "Build with `make USE_HIP=1` or `cmake -DUSE_HIP=ON`. Clean between builds for different vendors.",
  example: {
    cuda: "NVCC = nvcc",
    hip: "ifneq ($(filter 1 ON,$(USE_HIP)),)\ninclude hipify_support/hip.mk\nendif\nNVCC = nvcc",
  },
};

export function toolkitScriptText(): string {
  const linked = [...buildTables().libraries].filter(([, { hip }]) => hip !== undefined);
  return filledIn(`support/keep/${TOOLKIT_SCRIPT}`, {
    LIBRARIES: linked.map(([name, { hip }]) => `add_library ${name} '${hip}'`),
  });
}

/** `earlier` is the file that the last run wrote. Its GPUs stay unless others are named. */
export function settingsFileText(
  needs: SourceNeeds,
  { offloadArch, keepCuda }: BuildOptions,
  definesNames: boolean,
  earlier = "",
): string {
  const companions = [...(needs.usesOpenMp() ? ["omp"] : []), ...(needs.tables.has("nvtx") ? ["roctx64"] : [])];
  const defines = [...needs.hipSwitches].sort().map((name) => `-D${name}`);
  return [
    "# What this project's sources ask of a build for AMD. hipify-ts writes this file.",
    `default_arch=${offloadArch.join(",") || /^default_arch=(\S+)/m.exec(earlier)?.[1] || "native"}`,
    ...(keepCuda ? [KEEP_CUDA_MARK] : []),
    ...(definesNames ? ["defines_names=1"] : []),
    ...(needs.needsCxx17 ? ["needs_cxx17=1"] : []),
    ...(companions.length > 0 ? [`companions='${companions.join(" ")}'`] : []),
    ...(defines.length > 0 ? [`defines='${defines.join(" ")}'`] : []),
    "",
  ].join("\n");
}

/** The findings of a renamed port that also hold where the build file stays as it is. */
export function lastingFindings(renamed: Draft): Draft {
  const draft = new Draft();
  const lasts = ({ rule, severity = rule.severity }: RuleReport): boolean =>
    severity === "error" || (severity === "warning" && ![buildLeftover.id, "cmake-minimum"].includes(rule.id));
  draft.reports.push(...renamed.reports.filter(lasts));
  draft.uses.push(...renamed.uses);
  return draft;
}

/** The toolkit's folder, wherever a text names it by an absolute path. */
export function toolkitRootsIn(text: string): Word[] {
  return picked([...text.matchAll(/(?:(?<=-[IL])|(?<![\w.)}/]))\/[\w.+/-]+/g)], ({ 0: path, index }) => {
    const below = belowToolkit(path);
    const root = below === undefined ? "" : path.replace(/\/$/, "").slice(0, below ? -below.length - 1 : undefined);
    return belowToolkit(root) === "" ? { start: index, end: index + root.length, text: root } : undefined;
  });
}

/** The stand-in has a file for each of CUDA's other libraries. */
export function reportLibraries(text: string, draft: Draft): void {
  for (const { 0: written, 1: name = "", index } of text.matchAll(/(?<![\w-])-l([\w-]+)/g)) {
    const { hip, advice } = libraryMapping(name) ?? { hip: "" };
    if (hip === undefined && !/^\s*(?:#|dnl\b)/.test(text.slice(lineStartAt(text, index), index)))
      draft.report(
        unsupportedLibrary,
        { start: index, end: index + written.length },
        `the library ${name} has no ROCm counterpart`,
        { advice },
      );
  }
}
