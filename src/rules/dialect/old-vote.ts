import type { AnalysedFile } from "../../model/analysed-file.js";
import { valueTypeOf } from "../../model/expression-types.js";
import { declarationsOf, declaredAs } from "../../model/names.js";
import { runsOnDevice } from "../../model/sides.js";
import { ARITHMETIC_TYPE } from "../../model/types.js";
import { callsOf } from "../intrinsics/calls.js";
import { supply } from "../names/targets.js";
import type { Rule } from "../rule.js";

const VOTES = ["any", "all", "ballot"];

export const oldVote: Rule = {
  id: "old-vote",
  severity: "note",
  summary: "Gives old CUDA's any, all and ballot their present names",
  problem: "They are votes of a warp. HIP has only the forms with underscores.",
  advice: "Nothing to do.",
  example: { cuda: "if (any(found)) return;", hip: "if (hipify::any(found)) return;" },
  apply(file, out) {
    const { tokens } = file;
    for (const call of file.isSeenByNvcc() && !file.dialect.isHip ? callsOf(file, VOTES) : []) {
      const [name, [condition, ...more]] = [tokens.word(call.name), call.args];
      const entry = file.names.get(`__${name}`);
      if (
        !entry?.hip ||
        !condition ||
        more.length > 0 ||
        !runsOnDevice(file, call.name) ||
        declarationsOf(file, call.name).length > 0
      )
        continue;
      // Libraries of vectors have an `any` of their own.
      if (!ARITHMETIC_TYPE.test(valueTypeOf(file, condition) ?? "") || declaredAs(file, name).length > 0) continue;
      if (
        tokens
          .words(condition)
          .some((word, at) => tokens.isName(condition.first + at) && isUnknownValue(file, condition.first + at, word))
      )
        continue;
      supply(file, out, { first: call.name, last: call.name, name, entry }, entry.hip, entry.support);
    }
  },
};

/** A comparison of two vectors is no bool, so each variable in the condition must be a number or lead to one. */
function isUnknownValue(file: AnalysedFile, token: number, word: string): boolean {
  const isWhole = !/^(?:[.[(]|->)$/.test(file.tokens.wordAfter(token));
  return isWhole && word !== "true" && word !== "false" && !ARITHMETIC_TYPE.test(valueTypeOf(file, token) ?? "");
}
