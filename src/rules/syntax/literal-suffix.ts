import { TokenKind } from "../../scan/tokens.js";
import { insert } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const LIBRARY_MACRO = /^(?:PRI|SCN)[diouxX]\w+$|^__(?:FILE|DATE|TIME)__$/;

export const literalSuffix: Rule = {
  id: "literal-suffix",
  severity: "note",
  summary: "Puts a space between a string and the macro that follows it",
  problem: "nvcc and g++ expand the macro. clang reads it as the suffix of a user-defined literal, and stops.",
  advice: "Nothing to do.",
  example: { cuda: 'printf("%"PRId64, n);', hip: 'printf("%" PRId64, n);' },
  keepCuda: "for-both",
  apply({ tokens, surroundings, language }, out) {
    if (language === "c" || !surroundings.isCuda) return;
    for (const token of tokens.all(TokenKind.String)) {
      if (!tokens.isName(token + 1) || tokens.start(token + 1) !== tokens.end(token)) continue;
      const name = tokens.word(token + 1);
      const isParameter = tokens.directiveOf(token)?.macro?.parameters?.includes(name);
      const isMacro = LIBRARY_MACRO.test(name) || /^[A-Z][A-Z\d_]+$/.test(name) || surroundings.macro(name).length > 0;
      if ((isMacro || isParameter) && tokens.wordBefore(token) !== "operator") out.edit(insert(tokens.end(token), " "));
    }
  },
};
