// The functions that a file declares, as far as the clash rules need them.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { tokensOf } from "../../model/types.js";
import type { Source } from "../../parse/source.js";
import type { TokenRange } from "../../scan/directives.js";
import { itemsIn, skip, templateClose } from "../../scan/lists.js";
import { NONE, type Tokens } from "../../scan/tokens.js";
import { type Edit, insert } from "../../text/edits.js";
import { lineEndAt, lineStartAt } from "../../text/lines.js";
import type { RuleOutput } from "../rule.js";

export interface Parameter {
  /** The words of the type, without qualifiers, `*` and `&`. */
  type: string;
  /** The tokens of those words. */
  spelling: number[];
  pointers: number;
  name?: string;
}

/** From the first specifier to the closing brace or the `;`. */
export interface Signature extends TokenRange {
  parameters: Parameter[];
  specifiers: string[];
  /** Between the braces. Absent in a prototype. */
  body?: TokenRange;
}

const PREFERRED = "HIPIFY_PREFERRED";
const QUALIFIER = /^(?:const|volatile|struct|enum|__restrict(?:__)?|[*&]|&&)$/;
const TYPE_WORD = /^(?:char|short|int|long|float|double|unsigned|signed)$/;

function readParameter(tokens: Tokens, range: TokenRange): Parameter {
  const all = tokens.words(range);
  const end = all.includes("=") ? all.indexOf("=") : undefined;
  const spelling = tokensOf(range)
    .slice(0, end)
    .filter((token) => !QUALIFIER.test(tokens.word(token)));
  const last = tokens.word(spelling.at(-1) ?? NONE);
  const isNamed =
    spelling.length > 1 && /^\w+$/.test(last) && !TYPE_WORD.test(last) && tokens.word(spelling.at(-2) ?? NONE) !== "::";
  if (isNamed) spelling.pop();
  const type = spelling.map((token) => tokens.word(token)).join(" ");
  return { type, spelling, pointers: all.filter((word) => word === "*").length, name: isNamed ? last : undefined };
}

/** The function whose name starts at `name` and whose parameters open at `open`. */
export function signatureAt({ tokens, outline }: Source, name: number, open: number): Signature | undefined {
  if (tokens.word(open) !== "(" || tokens.partner(open) === NONE || outline.functionAt(name)) return undefined;
  let end = skip(tokens, open);
  while (end !== NONE && !/^[{;})]$/.test(tokens.word(end))) end = skip(tokens, end);
  const last = tokens.word(end) === "{" ? tokens.partner(end) : end;
  if (!/^[{;]$/.test(tokens.word(end)) || last === NONE) return undefined;
  let first = outline.statementStart(name);
  // A macro's use without a semicolon in front of the function is no part of it.
  while (/^[A-Z][A-Z_\d]+$/.test(tokens.word(first)) && tokens.wordAfter(first) === "(" && first !== name) {
    first = skip(tokens, tokens.next(first));
  }
  return {
    first,
    last,
    parameters: itemsIn(tokens, open).map((range) => readParameter(tokens, range)),
    specifiers: tokens.words({ first, last: name - 1 }),
    body: last === end ? undefined : { first: end + 1, last: last - 1 },
  };
}

export function isPreferred({ specifiers }: Signature): boolean {
  return specifiers.includes(PREFERRED);
}

/** Makes the function win over HIP's of the same parameters. */
export function prefer({ tokens }: AnalysedFile, { first }: Signature, out: RuleOutput): void {
  const start = tokens.word(first) === "template" ? tokens.next(templateClose(tokens, tokens.next(first))) : first;
  out.edit(insert(tokens.start(start), `${PREFERRED} `));
  out.needs("preferred.h", start);
}

/** Puts whole declarations under a condition. */
export function underCondition({ tokens, text }: AnalysedFile, range: TokenRange, condition: string): Edit[] {
  const { start, end } = tokens.span(range);
  const lineEnd = lineEndAt(text, start);
  const lineStart = lineStartAt(text, start);
  const startsLine = text.slice(lineStart, start).trim() === "";
  const rest = /^[ \t]*(?:\/\/[^\r\n]*)?(?=\r?\n|$)/.exec(text.slice(end, end + 1000))?.[0];
  return [
    insert(startsLine ? lineStart : start, `${startsLine ? "" : lineEnd}${condition}${lineEnd}`, 1),
    insert(end + (rest?.length ?? 0), `${lineEnd}#endif${rest === undefined ? lineEnd : ""}`),
  ];
}
