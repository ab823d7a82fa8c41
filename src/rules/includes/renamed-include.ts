import { hipFileName } from "../../parse/source.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const renamedInclude: Rule = {
  id: "renamed-include",
  severity: "note",
  summary: "Makes includes follow the files that --rename renames",
  problem: "The file no longer has the name that the include gives.",
  advice: "Nothing to do.",
  example: { cuda: '#include "kernel.cu"', hip: '#include "kernel.hip"' },
  apply({ tokens, facts, project }, out, options) {
    for (const { name, resolved, token } of options.rename ? facts.includes : []) {
      const { start, end } = tokens.span(token);
      if (resolved && hipFileName(name) !== name && !project.files.isExcluded(resolved))
        out.edit(replace({ start: start + 1, end: end - 1 }, hipFileName(name)));
    }
  },
};
