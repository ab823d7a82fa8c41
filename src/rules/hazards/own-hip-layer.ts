import type { Rule } from "../rule.js";

export const ownHipLayer: Rule = {
  id: "own-hip-layer",
  severity: "warning",
  summary: "Reports a project's own layer for CUDA and HIP, which is kept and used",
  problem:
    "Only what bypasses the layer is translated. The layer was written for the width of AMD wavefronts, or not: " +
    "it is not checked.",
  advice:
    "Ported Makefiles, scripts and CMake files define the switch. Define it in any other build. If the project " +
    "has a HIP build of its own, try that first.",
  example: {
    cuda: "#ifdef USE_HIP\n#define gpuMalloc hipMalloc\n#else\n#define gpuMalloc cudaMalloc\n#endif",
    hip: "// The same, built with -DUSE_HIP",
  },
  apply({ branches, tokens }, out) {
    // The condition's own line is neither HIP's nor CUDA's.
    const [first] = [...branches.layers.values()]
      .filter(({ token }) => branches.isLive(token))
      .sort((a, b) => a.token - b.token);
    const isLayer =
      first && tokens.directivesWithin(first.branch).some(({ name }) => name === "include" || name === "define");
    if (first)
      out.report(first.token, `the project has its own HIP code behind ${first.name}, which the port uses`, {
        severity: isLayer ? "warning" : "note",
      });
  },
};
