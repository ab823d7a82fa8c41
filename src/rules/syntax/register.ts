import { remove } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const register: Rule = {
  id: "register-keyword",
  severity: "note",
  summary: "Removes `register`, which has no effect",
  problem: "nvcc only warns of it; in C++17, hipcc's default, clang refuses it.",
  advice: "Nothing to do.",
  example: { cuda: "register float sum = 0;", hip: "float sum = 0;" },
  keepCuda: "for-both",
  apply({ tokens, text, language, outline, surroundings }, out) {
    if (language === "c" || !surroundings.isCuda) return;
    for (const token of tokens.find("register")) {
      const directive = tokens.directiveOf(token);
      if (directive && token < (directive.macro?.body.first ?? Infinity)) continue;
      // `register int r asm("r10")` does have an effect, and clang takes it.
      if (tokens.words({ first: token, last: outline.statementEnd(token) }).some((word) => /^_*asm_*$/.test(word)))
        continue;
      const { start, end } = tokens.span(token);
      out.edit(remove({ start, end: text[end] === " " ? end + 1 : end }));
    }
  },
};
