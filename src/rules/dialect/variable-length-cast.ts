import type { AnalysedFile } from "../../model/analysed-file.js";
import { variableAt } from "../../model/names.js";
import { tokensOf } from "../../model/types.js";
import { constantOf } from "../../model/values.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const variableLengthCast: Rule = {
  id: "variable-length-cast",
  severity: "note",
  summary: "Names the variable's own type in a cast to a pointer to an array of variable length",
  problem: "g++ takes two such types for the same if they are spelled alike. clang takes each for a type of its own.",
  advice: "Nothing to do.",
  example: { cuda: "double (*u)[n] = (double (*)[n])data;", hip: "double (*u)[n] = (decltype(u))data;" },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens } = file;
    if (file.language === "c" || !file.isSeenByNvcc()) return;
    for (const star of tokens.all("*")) {
      const [name, close] = [star + 1, star + 2];
      if (tokens.word(close + 1) !== "[" || tokens.word(close) !== ")" || tokens.word(star - 1) !== "(") continue;
      let sign = close + 1;
      while (tokens.word(sign) === "[" && tokens.partner(sign) > sign) sign = tokens.partner(sign) + 1;
      if (tokens.word(sign) !== "=" || tokens.word(sign + 1) !== "(" || !tokens.isName(name)) continue;
      const first = file.outline.statementStart(star - 1);
      const declared = [...tokens.words({ first, last: star }), ...tokens.words({ first: close, last: sign - 1 })];
      const cast = { first: sign + 2, last: tokens.partner(sign + 1) - 1 };
      const bounds = tokensOf({ first: close + 1, last: sign - 1 });
      if (tokens.words(cast).join() === declared.join() && bounds.some((token) => isVariable(file, token)))
        out.edit(replace(tokens.span(cast), `decltype(${tokens.word(name)})`));
    }
  },
};

function isVariable(file: AnalysedFile, token: number): boolean {
  return !!variableAt(file, token) && constantOf(file, { first: token, last: token }) === undefined;
}
