// An asm statement writes a number to a pointer or an enum without a cast, and C++ does not.
import type { AnalysedFile } from "../../facts/analysed-file.js";
import type { AsmOperand } from "../../ptx/statement.js";
import type { TokenRange } from "../../scan/directives.js";

const ARITHMETIC_TYPE =
  /^(?:unsigned|signed|short|int|long|size_t|clock_t|u(?:short|int|long)|_*[usi](?:int)?\d+(?:_t)?|int\d+_t)$/i;

/** Further back in a generated function, the type counts as unknown. */
const MOST_MENTIONS = 1000;

/** What the function shows of a plain variable's type. */
export function declaredAs({ tokens, outline }: AnalysedFile, { first, last }: TokenRange): AsmOperand["declared"] {
  const around = outline.functionAt(first);
  if (!around || first !== last) return undefined;
  const earlier = tokens.findWithin(tokens.word(first), { first: around.first + 1, last: first - 1 }, MOST_MENTIONS);
  for (const token of earlier.toReversed()) {
    let before = tokens.previous(token);
    while (tokens.word(before) === "," && tokens.isName(tokens.previous(before)))
      before = tokens.previous(tokens.previous(before));
    if (tokens.word(before) === "&" && tokens.isName(tokens.previous(before))) before = tokens.previous(before);
    const word = tokens.word(before);
    if (ARITHMETIC_TYPE.test(word)) return "arithmetic";
    if (word === "*") return undefined;
    if (tokens.isName(before) && !/^(?:return|else|do|case)$/.test(word)) return "other";
  }
  return undefined;
}
