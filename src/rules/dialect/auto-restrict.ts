import { insert, remove } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const autoRestrict: Rule = {
  id: "auto-restrict",
  severity: "note",
  summary: "Spells out the pointer in `auto __restrict__`",
  problem: "nvcc applies the qualifier once it has deduced the type. clang wants to see a pointer.",
  advice: "Nothing to do.",
  example: { cuda: "auto __restrict__ row = data + first;", hip: "auto *__restrict__ row = data + first;" },
  keepCuda: "for-both",
  apply({ tokens }, out) {
    for (const token of tokens.findAny(["__restrict__", "__restrict"])) {
      if (tokens.word(token - 1) !== "auto" || !tokens.isName(token + 1) || tokens.word(token + 2) !== "=") continue;
      // The const belongs to the pointer, and not to what it points at.
      const isConst = tokens.word(token - 2) === "const";
      const constant = isConst ? [remove({ start: tokens.start(token - 2), end: tokens.start(token - 1) })] : [];
      out.edit(...constant, insert(tokens.start(token), isConst ? "*const " : "*"));
    }
  },
};
