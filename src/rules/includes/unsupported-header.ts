import { loadTable } from "../../mappings/tables.js";
import type { Rule } from "../rule.js";
import { headerTarget, headerUse } from "./header.js";

/** These were installed with the toolkit, so projects include them without having them. */
const SAMPLES_HELPER = /^helper_(?:cuda(?:_drvapi|_gl)?|math|functions)\.h$/;

export const unsupportedHeader: Rule = {
  id: "unsupported-header",
  severity: "error",
  summary: "Reports a CUDA header that ROCm has no counterpart for",
  problem: "The include stays as it is, and hipcc will not find the file.",
  advice: "Each finding names the nearest alternative.",
  example: { cuda: "#include <nvjpeg.h>", hip: "#include <rocjpeg/rocjpeg.h>" },
  apply(file, out, options) {
    for (const { name, mapping, token, resolved } of file.facts.includes) {
      if (!resolved && !options.inlineSupport && SAMPLES_HELPER.test(name)) {
        const advice = "Copy the Common folder of NVIDIA's cuda-samples into the project, and port it too.";
        out.report(token, `${name} comes with NVIDIA's samples, and is not in the tree`, { advice });
      }
      if (!mapping || mapping.support || headerTarget(mapping, options) !== undefined) continue;
      if (file.branches.isLeftAlone(token)) continue;
      const table = loadTable(mapping.table);
      out.unlessOwned(token, () => {
        out.count(headerUse(name, mapping, false));
        out.report(token, `${name} (${mapping.library ?? table.library}) has no ROCm counterpart`, {
          advice: mapping.advice ?? table.advice,
          subject: name,
        });
      });
    }
  },
};
