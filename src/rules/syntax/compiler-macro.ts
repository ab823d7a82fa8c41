import { COMPILER_MACROS } from "../../mappings/macros.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { alsoDefined } from "./settled-test.js";

const NAMES = [...COMPILER_MACROS.keys()];

export const compilerMacro: Rule = {
  id: "compiler-macro",
  severity: "note",
  summary: "Makes tests of nvcc's own macros test hipcc's",
  problem: "hipcc does not define them, so the device code behind them would vanish.",
  advice: "Nothing to do. Tests that already allow for HIP stay as they are.",
  example: { cuda: "#ifdef __CUDACC__", hip: "#ifdef __HIPCC__" },
  apply({ tokens, branches }, out, { keepCuda }) {
    for (const token of tokens.findAny(NAMES)) {
      const name = tokens.word(token);
      const target = COMPILER_MACROS.get(name) as string;
      const directive = tokens.directiveOf(token);
      if (branches.isLeftAlone(token)) continue;
      if (directive?.opens && branches.portable.has(directive.opens.chain)) continue;
      // Editors are often told `#define __CUDACC__`. Told the same of __HIPCC__, g++ would read HIP's device code.
      const setsIt = /^(?:define|undef)$/.test(directive?.name ?? "") && token === (directive?.first ?? 0) + 2;
      if ((setsIt && name.startsWith("__")) || /^(?:error|warning)$/.test(directive?.name ?? "")) continue;
      if (directive?.opens && tokens.words(directive).includes(target) && keepCuda) continue;
      out.own(token, () => {
        if (keepCuda && directive?.opens) out.editForBoth(...alsoDefined(tokens, token, `defined(${target})`));
        else out.edit(replace(tokens.span(token), target));
        out.count({ name, category: "define", api: "CUDA RT API", converted: true, target });
      });
    }
  },
};
