import type { Rule } from "../rule.js";
import { analysePtx } from "./analysis.js";
import { droppedObstacles, selectionEdits } from "./project-switch.js";

export const ptxSwitch: Rule = {
  id: "ptx-switch",
  severity: "warning",
  summary: "Selects the portable side of a project's own switch, where the other side has PTX with no equivalent",
  problem: "AMD's compiler rejects the PTX. Only this file's tests of the switch are changed.",
  advice: "If other files test the same macro, give it the same value for all of them in the AMD build.",
  example: { cuda: "#ifdef USE_PTX", hip: "#if !defined(__HIP_PLATFORM_AMD__) && defined(USE_PTX)" },
  keepCuda: "for-both",
  apply(file, out, options) {
    for (const chosen of analysePtx(file, options).selected) {
      out.edit(...selectionEdits(file.tokens, chosen));
      for (const token of droppedObstacles(file, chosen)) out.own(token);
      const opener = chosen.chains[0]?.branches[0]?.opener;
      const state = chosen.defined ? "defined" : "undefined";
      if (opener)
        out.report(opener, `on AMD this file takes ${chosen.name} as ${state}, to select the code without PTX`);
    }
  },
};
