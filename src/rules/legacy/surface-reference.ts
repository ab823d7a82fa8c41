import type { Rule } from "../rule.js";
import { supply } from "./supply.js";

export const surfaceReference: Rule = {
  id: "surface-reference",
  severity: "note",
  summary: "Supplies the type of surface references",
  problem: "HIP has surface objects only.",
  advice: "Nothing to do. The support header makes each reference a device variable that holds a surface object.",
  example: { cuda: "surface<void, cudaSurfaceType2D> picture;", hip: "surface<void, hipify::surfaceType2D> picture;" },
  apply(file, out) {
    for (const reference of file.referencesTo("surface")) {
      const isType = file.tokens.wordAfter(reference.last) === "<";
      if (isType) supply(file, out, reference, "surface", "legacy_surface_reference.h");
      // Without template arguments, the word is not CUDA's.
      else out.claim(reference);
    }
  },
};
