import type { AnalysedFile } from "../../model/analysed-file.js";
import { typeOf } from "../../model/expression-types.js";
import { tokensTyped } from "../../model/typed-names.js";
import type { Rule } from "../rule.js";

const HANDLES = ["cudaTextureObject_t", "cudaSurfaceObject_t"];
const BIT_OPERATOR = /^(?:[&|^]|<<|>>)=?$/;

export const textureHandle: Rule = {
  id: "texture-handle",
  severity: "error",
  summary: "Reports a texture or surface object that is used as an integer",
  problem: "CUDA's handles are 64-bit integers. HIP's are pointers, which take no bit operations.",
  advice: "Cast the handle to uintptr_t for the arithmetic, and cast only the whole result back.",
  example: { cuda: "high = object >> 32;", hip: "high = (uintptr_t)object >> 32;" },
  apply(file, out) {
    const { tokens } = file;
    for (const token of tokensTyped(file, file.spellingsOf(HANDLES))) {
      const isOperand = BIT_OPERATOR.test(tokens.wordAfter(token)) && !/^(?:\)|<<)$/.test(tokens.wordBefore(token));
      if (isOperand && isHandle(file, token))
        out.report(token, `${tokens.word(token)} is a pointer in HIP, not a number`);
    }
  },
};

function isHandle(file: AnalysedFile, token: number): boolean {
  const type = typeOf(file, token);
  return type?.indirection === 0 && file.isCudaType(type, HANDLES);
}
