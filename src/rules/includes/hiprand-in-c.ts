import { insert } from "../../text/edits.js";
import { lineEndAt } from "../../text/lines.js";
import type { Rule } from "../rule.js";
import { LineOrder } from "./placement.js";

const LINES = [
  "#if !defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__)",
  "typedef struct __half __half;",
  "#endif",
  "",
];

export const hiprandInC: Rule = {
  id: "hiprand-in-c",
  severity: "note",
  summary: "Declares the type __half in front of hipRAND's header, where C may read it",
  problem: "ROCm 6.4's header names that type, which HIP declares only for C++.",
  advice: "Nothing to do.",
  keepCuda: "generated",
  apply({ facts, language, path, text }, out, { rocm }) {
    if ((language !== "c" && !/\.h$/i.test(path)) || facts.isDeviceSource || !rocm.startsWith("6")) return;
    for (const { name, mapping, directive } of facts.includes) {
      if (mapping && name === "curand.h")
        out.edit(insert(directive.start, LINES.join(lineEndAt(text, directive.start)), LineOrder.Blank));
    }
  },
};
