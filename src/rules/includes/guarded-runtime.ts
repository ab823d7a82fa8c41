import { RuntimeUse } from "../../facts/runtime-use.js";
import { parseChain, possibleBranches, underNvcc } from "../../facts/worlds.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { MacroValues } from "../../parse/condition.js";
import type { Branch } from "../../scan/directives.js";
import type { Rule } from "../rule.js";
import { firstTokenOf, LineOrder, linesBefore } from "./placement.js";
import { isRuntime, RUNTIME_HEADER } from "./runtime-include.js";

const COMPILER = /^__(?:CUDACC|NVCC)__$/;

export const guardedRuntime: Rule = {
  id: "guarded-runtime-include",
  severity: "note",
  summary: "Includes the runtime header for a header's code behind __CUDACC__",
  problem: "nvcc gave .cpp files to g++. hipcc compiles them as HIP, so that code is now read in them too.",
  advice: "Nothing to do.",
  example: {
    cuda: "#ifdef __CUDACC__\ntypedef float2 Complex;\n#endif",
    hip: "#ifdef __HIPCC__\n#include <hip/hip_runtime.h>\n#endif\n#ifdef __HIPCC__\ntypedef float2 Complex;\n#endif",
  },
  keepCuda: "for-both",
  apply(file, out, { keepCuda }) {
    const { tokens, language, surroundings } = file;
    if (!language.endsWith("header") || !tokens.hasAny(["__CUDACC__", "__NVCC__"])) return;
    if (surroundings.includes.some(isRuntime)) return;
    if (language === "cuda-header" && file.facts.runtimeUse === RuntimeUse.Kernels) return;
    if (!branchesForNvcc(file).some((branch) => needsRuntime(file, branch))) return;
    const lines = ["#ifdef __HIPCC__", `#include <${keepCuda ? "cuda_runtime.h" : RUNTIME_HEADER}>`, "#endif"];
    out.edit(...linesBefore(file, firstTokenOf(tokens), lines, LineOrder.Library));
  },
};

function branchesForNvcc({ tokens, branches }: AnalysedFile): Branch[] {
  const underHost: MacroValues = (name) => (COMPILER.test(name) ? null : underNvcc("host")(name));
  return tokens.chains.flatMap((chain) => {
    const testsCompiler = chain.branches.some(({ opener }) => tokens.words(opener).some((word) => COMPILER.test(word)));
    if (!testsCompiler || branches.portable.has(chain)) return [];
    const alsoHosts = possibleBranches(parseChain(tokens, chain), underHost);
    return chain.branches.filter((branch) => !alsoHosts.includes(branch) && branches.isLive(branch.first));
  });
}

/** hipcc knows `__device__` and its like without the header. */
function needsRuntime({ tokens, names }: AnalysedFile, branch: Branch): boolean {
  const isFromHeader = (word: string): boolean =>
    /^(?:__forceinline__|__launch_bounds__|__align__|threadIdx|<<<)$/.test(word) ||
    (!/^__(?:host|device|global|shared|constant)__$/.test(word) && names.get(word) !== undefined);
  return tokens.words(branch).some(isFromHeader);
}
