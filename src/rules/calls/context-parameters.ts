import { callAround } from "../../scan/lists.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const contextParameters: Rule = {
  id: "context-parameters",
  severity: "note",
  summary: "Leaves out the empty parameters that CUDA 13's cuCtxCreate takes",
  problem: "hipCtxCreate has no such argument, and HIP no such type. Parameters that are filled in are reported.",
  advice: "Nothing to do.",
  example: { cuda: "CUctxCreateParams none = {};\ncuCtxCreate(&c, &none, 0, d);", hip: "hipCtxCreate(&c, 0, d);" },
  apply(file, out) {
    const { tokens } = file;
    for (const { first } of file.referencesTo(["CUctxCreateParams"])) {
      const range = { first, last: file.outline.statementEnd(first) };
      const name = /^\w+ (\w+) (?:= )?\{ (?:0 )?\} ;$/.exec(tokens.words(range).join(" "))?.[1];
      if (!name || file.outline.statementStart(first) !== first) continue;
      const isOnlyPassed = (use: number): boolean =>
        tokens.wordBefore(use) === "CUctxCreateParams" ||
        tokens.word(callAround(tokens, use)?.call.name ?? -1) === "cuCtxCreate";
      if (!tokens.find(name).every(isOnlyPassed)) continue;
      out.edit(replace(tokens.span(range), `/* HIP creates a context without ${name} */`));
      out.own(range);
    }
  },
};
