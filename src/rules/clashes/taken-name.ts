import { declaredKindAt, visibilityAt } from "../../parse/declarators.js";
import type { Rule } from "../rule.js";

export const takenName: Rule = {
  id: "taken-name",
  severity: "error",
  summary: "Reports a global of the project's that is named `texture`",
  problem: "CUDA 12 gave that name up. HIP still has its template of texture references.",
  advice: "Rename yours, or put it into a namespace.",
  example: { cuda: "GLuint texture;", hip: "GLuint screenTexture;" },
  apply(file, out) {
    if (!file.surroundings.isCuda || file.language === "c") return;
    for (const token of file.tokens.find("texture")) {
      const kind = declaredKindAt(file, token);
      if (kind && kind !== "macro" && visibilityAt(file, token).in === "global")
        out.report(token, "HIP has its own texture");
    }
  },
};
