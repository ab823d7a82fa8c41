import { valueTypeOf } from "../../model/expression-types.js";
import { sideOf } from "../../model/sides.js";
import type { Call } from "../../scan/lists.js";
import { firstTokenOf, LineOrder, linesBefore } from "../includes/placement.js";
import { callsOf } from "../intrinsics/calls.js";
import type { Rule } from "../rule.js";
import { CLASSIFYING, OVERLOADED } from "./math-functions.js";

export const hostMath: Rule = {
  id: "host-math",
  severity: "note",
  summary: "Includes <math.h> where host code relies on its overloads",
  problem: "nvcc includes it unasked. Without it, isnan is not found, and sqrt of a float is computed in double.",
  advice: "Nothing to do.",
  example: {
    cuda: "bool bad(float x) { return isnan(x); }",
    hip: "#include <math.h>\n\nbool bad(float x) { return isnan(x); }",
  },
  keepCuda: "generated",
  apply(file, out) {
    const { tokens, surroundings } = file;
    if (!file.language.startsWith("cuda") || surroundings.headers.has("math.h") || file.dialect.isHip) return;
    const isOnHost = ({ name }: Call): boolean =>
      !!file.outline.functionAt(name) && sideOf(file, name) !== "device" && file.branches.isLive(name);
    const isAffected = ({ name, args: [first] }: Call): boolean =>
      CLASSIFYING.includes(tokens.word(name)) ||
      (!!first && !/^(?:double|(?:unsigned )?(?:int|long))$/.test(valueTypeOf(file, first) ?? ""));
    if (surroundings.files.some(({ usedNamespaces }) => usedNamespaces.includes("std"))) return;
    if (callsOf(file, [...CLASSIFYING, ...OVERLOADED]).some((call) => isOnHost(call) && isAffected(call)))
      out.edit(...linesBefore(file, firstTokenOf(tokens), ["#include <math.h>"], LineOrder.Library));
  },
};
