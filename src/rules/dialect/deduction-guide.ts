import { NONE } from "../../scan/brackets.js";
import type { Rule } from "../rule.js";
import { addSpecifiers, spacesIn } from "./execution-space.js";

export const deductionGuide: Rule = {
  id: "deduction-guide",
  severity: "note",
  summary: "Makes a deduction guide usable in device code",
  problem: "nvcc uses a guide on both sides. clang up to version 21 takes an unmarked one for host code.",
  advice: "Nothing to do.",
  example: {
    cuda: "template <class T> Box(T) -> Box<T>;",
    hip: "template <class T> __host__ __device__ Box(T) -> Box<T>;",
  },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens, outline } = file;
    for (const arrow of file.facts.isDeviceSource && tokens.has("template") ? tokens.all("->") : []) {
      const name = tokens.word(arrow - 1) === ")" ? tokens.partner(arrow - 1) - 1 : NONE;
      if (
        name < 0 ||
        tokens.word(name) !== tokens.word(arrow + 1) ||
        tokens.word(arrow + 2) !== "<" ||
        outline.functionAt(arrow)
      )
        continue;
      const first = outline.statementStart(name);
      if (spacesIn(file, tokens.words({ first, last: name })) === "")
        out.edit(addSpecifiers(file, first, "__host__ __device__"));
    }
  },
};
