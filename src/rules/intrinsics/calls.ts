import type { AnalysedFile } from "../../model/analysed-file.js";
import { declaredKindAt } from "../../parse/declarators.js";
import { type Call, callAt } from "../../scan/lists.js";
import { picked } from "../../text/lists.js";

/** The calls of CUDA's functions of these names. Declarations and the project's macros are not among them. */
export function callsOf(file: AnalysedFile, names: readonly string[]): Call[] {
  const { tokens, surroundings } = file;
  return picked(tokens.findAny(names), (token) => {
    const call = isGlobalName(file, token) ? callAt(tokens, token) : undefined;
    return call && surroundings.macro(tokens.word(token)).length === 0 && !declaredKindAt(file, token)
      ? call
      : undefined;
  });
}

/** The tables leave out the names that the C library has too, such as `sincos`. */
function isGlobalName(file: AnalysedFile, token: number): boolean {
  const { tokens, names, surroundings } = file;
  if (names.get(tokens.word(token))) return file.referenceAt(token) !== undefined;
  const before = tokens.wordBefore(token);
  const isQualified = before === "::" && tokens.isName(token - 2) && tokens.word(token - 2) !== "return";
  return surroundings.isCuda && !isQualified && !/^(?:\.|->|##)$/.test(before);
}
