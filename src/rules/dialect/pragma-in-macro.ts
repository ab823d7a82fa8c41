import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const pragmaInMacro: Rule = {
  id: "pragma-in-macro",
  severity: "note",
  summary: "Turns a macro whose body is a #pragma into one that uses _Pragma",
  problem: "nvcc preprocesses twice, so the line becomes a directive. clang sees a stray #.",
  advice: "Nothing to do.",
  example: { cuda: "#define UNROLL #pragma unroll", hip: '#define UNROLL _Pragma("unroll")' },
  keepCuda: "for-both",
  apply({ tokens, surroundings }, out) {
    for (const token of surroundings.isCuda ? tokens.find("pragma") : []) {
      const macro = tokens.directiveOf(token)?.macro;
      if (!macro || macro.parameters || macro.body.first !== token - 1 || tokens.word(token - 1) !== "#") continue;
      const text = tokens.source({ first: token + 1, last: macro.body.last });
      out.edit(replace(tokens.span(macro.body), `_Pragma(${JSON.stringify(text)})`));
    }
  },
};
