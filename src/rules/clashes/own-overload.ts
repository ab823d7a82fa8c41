import { HIP_OVERLOADS } from "../../mappings/hip-overloads.js";
import { typeNamed } from "../../model/types.js";
import { declaredKindAt } from "../../parse/declarators.js";
import type { Rule } from "../rule.js";
import { isPreferred, prefer, signatureAt } from "./signatures.js";

const NAMES = [...HIP_OVERLOADS.keys()];

export const ownOverload: Rule = {
  id: "own-overload",
  severity: "note",
  summary: "Keeps a project's own atomics from clashing with those that only HIP has",
  problem: "CUDA has no atomicMax for float, so projects write one. HIP has it, and the two collide.",
  advice: "Yours is called, as before. HIP's may be faster: remove yours if it means the same.",
  example: {
    cuda: "__device__ float atomicMax(float *p, float v) { … }",
    hip: "HIPIFY_PREFERRED __device__ float atomicMax(float *p, float v) { … }",
  },
  apply(file, out) {
    const { tokens, branches, outline } = file;
    for (const token of tokens.findAny(NAMES)) {
      const name = tokens.word(token);
      if (!branches.isLive(token) || branches.isLeftAlone(token) || declaredKindAt(file, token) !== "function")
        continue;
      const signature = signatureAt(file, token, tokens.next(token));
      if (!signature || isPreferred(signature) || signature.specifiers.includes("template")) continue;
      if (outline.scopesAround(token).some(({ kind }) => kind === "class")) continue;
      const { meanings = [] } = typeNamed(file, signature.parameters[0]?.spelling ?? []) ?? {};
      const type = meanings.find((one) => HIP_OVERLOADS.get(name)?.includes(one));
      if (!type) continue;
      prefer(file, signature, out);
      out.report(token, `HIP has its own ${name} for ${type}; this one is marked to win`);
    }
  },
};
