import { Reach } from "../../facts/branches.js";
import type { Include } from "../../facts/includes.js";
import { RuntimeUse } from "../../facts/runtime-use.js";
import { isFollowed } from "../../facts/surroundings.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { languageOf } from "../../parse/source.js";
import type { Rule } from "../rule.js";
import { firstTokenOf, LineOrder, linesBefore, removeDirective } from "./placement.js";

export const RUNTIME_HEADER = "hip/hip_runtime.h";

export const runtimeInclude: Rule = {
  id: "runtime-include",
  severity: "note",
  summary: "Includes the runtime header where nvcc implied it",
  problem: "nvcc reads cuda_runtime.h before a file's first line. hipcc reads nothing unasked.",
  advice: "Nothing to do.",
  example: { cuda: "__global__ void step() {}", hip: "#include <hip/hip_runtime.h>\n\n__global__ void step() {}" },
  keepCuda: "generated",
  apply(file, out) {
    if (!lacksRuntime(file)) return;
    const { tokens } = file;
    const added = linesBefore(file, firstTokenOf(tokens), [`#include <${RUNTIME_HEADER}>`], LineOrder.Runtime);
    const moved = file.facts.includes.filter(isMovable);
    out.edit(...added, ...moved.map(({ directive }) => removeDirective(tokens, directive)));
    for (const { token } of moved) out.own(token);
  },
};

export function isRuntime({ name, mapping }: Include): boolean {
  return (mapping?.hip ?? name) === RUNTIME_HEADER;
}

function isMovable({ mapping, isConditional }: Include): boolean {
  return mapping?.hip === RUNTIME_HEADER && !mapping.also && !mapping.support && !isConditional;
}

function lacksRuntime(file: AnalysedFile): boolean {
  const { language, surroundings, facts } = file;
  if (language === "header") return false;
  if (facts.includes.some((include) => include.name === RUNTIME_HEADER && isFollowed(include))) return false;
  const use = Math.max(...surroundings.files.map(({ runtimeUse }) => runtimeUse));
  // A header that was ported first no longer shows the calls that it had.
  const isHidden = !facts.namesHip && surroundings.files.some(({ namesHip }) => namesHip);
  if (language === "cuda")
    return (use > RuntimeUse.None || surroundings.tables.size > 0 || isHidden) && !startsWithRuntime(file);
  const { includes } = surroundings;
  if (language === "cuda-header" && facts.runtimeUse < RuntimeUse.Api) return false;
  if (use === RuntimeUse.Kernels && language !== "c") {
    // An included `.cu` file has the header only once it is ported, which must not matter.
    const headers = surroundings.files.filter((one) => one === facts || languageOf(one.path) !== "cuda");
    return !headers.some((one) => one.includes.some((include) => isFollowed(include) && isRuntime(include)));
  }
  const hasGpuHeader = includes.some(({ mapping, name }) => mapping || /^(?:hip|roc|thrust|rccl|miopen)/.test(name));
  return facts.runtimeUse >= RuntimeUse.Api && !hasGpuHeader;
}

/** Whether the file includes the runtime before anything of its own, which could need it or clash with it. */
function startsWithRuntime({ tokens, facts }: AnalysedFile): boolean {
  let expected = firstTokenOf(tokens);
  for (const include of facts.includes) {
    if (include.directive.first !== expected || include.reach !== Reach.Live) return false;
    if (isRuntime(include)) return true;
    if (include.resolved || (!include.isAngled && !include.mapping && !/^std\w+\.h$/.test(include.name))) return false;
    expected = include.directive.last + 1;
  }
  return false;
}
