import { supply } from "../names/targets.js";
import type { Rule } from "../rule.js";
import { findReferenceTypes } from "./reference-types.js";

export const surfaceReference: Rule = {
  id: "surface-reference",
  severity: "note",
  summary: "Supplies the type of surface references",
  problem: "HIP has surface objects only.",
  advice: "Nothing to do. The support header makes each reference a device variable that holds a surface object.",
  example: { cuda: "surface<void, cudaSurfaceType2D> picture;", hip: "surface<void, hipify::surfaceType2D> picture;" },
  apply(file, out) {
    const types = new Set(findReferenceTypes(file, "surface"));
    for (const token of types) out.needs("legacy_surface_reference.h", token);
    for (const reference of file.referencesTo(["surface"])) {
      if (types.has(reference.first)) supply(file, out, reference, "surface");
      // Without template arguments, the word is not CUDA's.
      else out.own(reference);
    }
  },
};
