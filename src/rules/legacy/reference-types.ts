import type { AnalysedFile } from "../../facts/analysed-file.js";
import { templateClose } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";

/** Where `texture<…>` or `surface<…>` is CUDA's type. */
export function findReferenceTypes(file: AnalysedFile, ...names: ("texture" | "surface")[]): number[] {
  const { tokens, references } = file;
  return tokens.findAny(names).filter((token) => {
    const close = templateClose(tokens, token + 1);
    if (close === NONE) return false;
    // In a header of nothing but such declarations, only the arguments show that this is CUDA.
    return references.some(({ first }) => first === token || (token < first && first < close && isPlain(file, token)));
  });
}

function isPlain({ tokens, surroundings }: AnalysedFile, token: number): boolean {
  return !surroundings.isCuda && tokens.wordBefore(token) !== "::";
}
