import { NONE } from "../../scan/brackets.js";
import { callAt } from "../../scan/lists.js";
import { insert, replace } from "../../text/edits.js";
import { INDEX_VARIABLES } from "../clashes/index-variable.js";
import { underCondition } from "../clashes/signatures.js";
import type { Rule } from "../rule.js";

const ATTRIBUTES: Record<string, string> = {
  __device_builtin__: "",
  __cudart_builtin__: "",
  __builtin_align__: "__align__",
  __no_return__: "__attribute__((noreturn))",
};

export const toolkitInternals: Rule = {
  id: "toolkit-internals",
  severity: "note",
  summary: "Adapts what projects copy from CUDA's own headers",
  problem:
    "Declarations of threadIdx and its like, written for an editor, clash with those of HIP. The attributes of " +
    "the vector types do not exist there.",
  advice: "Nothing to do.",
  example: { cuda: "typedef __device_builtin__ struct Pair Pair;", hip: "typedef struct Pair Pair;" },
  apply(file, out) {
    const { tokens, outline, surroundings } = file;
    for (const token of tokens.findAny(Object.keys(ATTRIBUTES))) {
      const name = tokens.word(token);
      if (
        surroundings.macro(name).length > 0 ||
        (tokens.directiveOf(token) && token < tokens.codeStart(token)) ||
        tokens.directiveOf(token)?.name.startsWith("if")
      )
        continue;
      const target = ATTRIBUTES[name] ?? "";
      const { start, end } = tokens.span(token);
      out.own(token, () => out.edit(replace({ start, end: end + Number(!target && file.text[end] === " ") }, target)));
    }
    // CUDA's headers give this to g++ too, and HIP's only to hipcc.
    const mayMeetHost =
      !surroundings.files.some(({ isDeviceSource }) => isDeviceSource) && surroundings.macro("__align__").length === 0;
    for (const token of mayMeetHost ? tokens.find("__align__") : []) {
      const call = token < tokens.codeStart(token) ? undefined : callAt(tokens, token);
      if (call)
        out.own(token, () =>
          out.editForBoth(replace(tokens.span(token), "__attribute__((aligned"), insert(tokens.end(call.close), "))")),
        );
    }
    for (const token of surroundings.isCuda ? tokens.findAny([...INDEX_VARIABLES, "warpSize"]) : []) {
      if (tokens.wordAfter(token) !== ";" || tokens.enclosing(token) !== NONE || tokens.directiveOf(token)) continue;
      const first = outline.statementStart(token);
      if (tokens.words({ first, last: token }).includes("extern") && file.branches.isLive(token))
        out.own(token, () => out.editForBoth(...underCondition(file, { first, last: token + 1 }, "#ifndef __HIPCC__")));
    }
  },
};
