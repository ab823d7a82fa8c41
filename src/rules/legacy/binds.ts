import type { AnalysedFile } from "../../model/analysed-file.js";
import { callAt } from "../../scan/lists.js";

/** The calls that bind a texture or surface reference, to its position among their arguments. */
const POSITIONS: Record<string, number> = {
  cudaBindTexture: 1,
  cudaBindTexture2D: 1,
  cudaBindTextureToArray: 0,
  cudaBindTextureToMipmappedArray: 0,
  cudaBindSurfaceToArray: 0,
};
const CALLS = Object.keys(POSITIONS);

export interface Bind {
  call: string;
  token: number;
  /** The last word of the argument: the reference's name, unless it is computed. */
  reference: string;
}

export function findBinds(file: AnalysedFile): Bind[] {
  return file.referencesTo(CALLS).flatMap(({ name, last }) => {
    const argument = callAt(file.tokens, last)?.args[POSITIONS[name] ?? 0];
    return argument ? { call: name, token: last, reference: file.tokens.word(argument.last) } : [];
  });
}
