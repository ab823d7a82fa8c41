import { loadTable } from "../../mappings/tables.js";
import type { Rule } from "../rule.js";
import { headerTarget, headerUse } from "./header.js";

export const unsupportedHeader: Rule = {
  id: "unsupported-header",
  severity: "error",
  summary: "Reports a CUDA header that ROCm has no counterpart for",
  problem: "The include stays as it is, and hipcc will not find the file.",
  advice: "Each finding names the nearest alternative.",
  example: { cuda: "#include <mma.h>", hip: "#include <rocwmma/rocwmma.hpp>" },
  apply(file, out, options) {
    for (const { name, mapping, token } of file.facts.includes) {
      if (!mapping || mapping.support || headerTarget(mapping, options) !== undefined) continue;
      if (file.branches.isLeftAlone(token) || out.isClaimed(token)) continue;
      const table = loadTable(mapping.table);
      out.count(headerUse(name, mapping, false));
      out.report(token, `${name} (${table.library}) has no ROCm counterpart`, {
        advice: mapping.advice ?? table.advice,
      });
    }
  },
};
