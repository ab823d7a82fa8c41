import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const structField: Rule = {
  id: "struct-field",
  severity: "error",
  summary: "Renames the fields of CUDA's structs, and reports those that HIP lacks",
  problem: "HIP's struct has no field of this name.",
  advice: "Remove the use, or get the value another way.",
  apply(file, out) {
    const { tokens, names, surroundings } = file;
    for (const type of new Set(surroundings.variables.map((variable) => variable.type))) {
      const entry = names.get(type);
      for (const field in entry?.fields) {
        const target = entry.fields[field];
        for (const token of tokens.find(field)) {
          if (file.ownerOf(token)?.type !== type || out.isClaimed(token)) continue;
          if (target) out.edit(replace(tokens.span(token), target));
          else out.report(token, `${entry?.hip} has no field ${field}`);
        }
      }
    }
  },
};
