import { supplyEverywhere } from "../names/targets.js";
import type { Rule } from "../rule.js";

const HEADER = "legacy_texture_object.h";
const LINEAR = ["cudaResourceTypeLinear", "tex1Dfetch"];
const NOT_LINEAR = ["cudaResourceTypeArray", "cudaResourceTypeMipmappedArray", "cudaResourceTypePitch2D"];

export const textureObject: Rule = {
  id: "texture-object",
  severity: "note",
  summary: "Makes texture objects over linear memory work on GPUs without texture units",
  problem: "On gfx942 and gfx950, HIP refuses to create or destroy any texture object.",
  advice: "Nothing to do. On every other GPU the support header calls HIP's own functions.",
  example: {
    cuda: "cudaCreateTextureObject(&object, &linear, &sampling, NULL);",
    hip: "hipifyCreateTextureObject(&object, &linear, &sampling, NULL);",
  },
  apply(file, out) {
    const calls = file.referencesTo(["cudaCreateTextureObject", "cudaDestroyTextureObject"]);
    // A file that names no kind of resource may be handed any.
    if (file.tokens.hasAny(NOT_LINEAR) && !file.tokens.hasAny(LINEAR)) return;
    for (const call of calls) {
      const directive = file.tokens.directiveOf(call.first);
      const isDeclared = !!file.ownership.declarationAt(call.first) || (!!directive && !directive.macro);
      if (!isDeclared) supplyEverywhere(file, out, call, call.name.replace("cuda", "hipify"), HEADER);
    }
  },
};
