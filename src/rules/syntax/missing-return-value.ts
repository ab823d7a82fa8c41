import type { AnalysedFile } from "../../model/analysed-file.js";
import type { FunctionScope } from "../../parse/outline.js";
import { insert } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const SCALAR = /^(?:int|unsigned|long|short|char|bool|float|double|size_t|u?int\d+_t)$/;

export const missingReturnValue: Rule = {
  id: "missing-return-value",
  severity: "warning",
  summary: "Gives a bare `return` in a function with a result the value 0",
  problem: "nvcc only warns, and the caller gets an undefined value. clang stops.",
  advice: "Return what the caller should get.",
  example: { cuda: "int main() { if (bad) return; }", hip: "int main() { if (bad) return 0; }" },
  keepCuda: "for-both",
  apply(file, out) {
    if (!file.language.startsWith("cuda")) return;
    const { tokens, outline } = file;
    for (const token of tokens.find("return")) {
      const around = tokens.wordAfter(token) === ";" ? outline.functionAt(token) : undefined;
      if (!around || !SCALAR.test(around.specifiers.at(-1) ?? "") || !returnsFromIt(file, token, around)) continue;
      out.edit(insert(tokens.end(token), " 0"));
      out.report(token, `${around.name} has a result, but this return gave none; it now gives 0`);
    }
  },
};

/** False inside a lambda, which may well be void. */
function returnsFromIt({ syntax, tokens }: AnalysedFile, token: number, around: FunctionScope): boolean {
  let node = syntax.nodeAt(token).parent;
  while (node && !/^(?:lambda_expression|function_definition|ERROR)$/.test(node.type)) node = node.parent;
  return node?.type === "function_definition" && node.endIndex === tokens.end(around.last) && !node.hasError;
}
