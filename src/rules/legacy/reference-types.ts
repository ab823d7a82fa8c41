import type { AnalysedFile } from "../../model/analysed-file.js";
import { templateClose } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";

/** Where `texture<…>` or `surface<…>` is CUDA's type. */
export function findReferenceTypes(file: AnalysedFile, ...names: ("texture" | "surface")[]): number[] {
  const { tokens } = file;
  return tokens.findAny(names).filter((token) => {
    const close = templateClose(tokens, token + 1);
    if (close === NONE) return false;
    // In a header of nothing but such declarations, only the arguments show that this is CUDA.
    if (file.referenceAt(token)) return true;
    return (
      isPlain(file, token) &&
      tokens.words({ first: token + 2, last: close }).some((_, at) => file.referenceAt(token + 2 + at))
    );
  });
}

function isPlain({ tokens, surroundings }: AnalysedFile, token: number): boolean {
  return !surroundings.isCuda && tokens.wordBefore(token) !== "::";
}
