import type { AnalysedFile } from "../../model/analysed-file.js";
import { expectedTypeOf } from "../../model/expression-types.js";
import { type Call, isCloser, isOpener, skip, skipBack } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import { insert } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { callsOf } from "./calls.js";

/** CUDA's result type, and the words near a call that make its signedness matter. */
interface Result {
  type: string;
  sensitive: RegExp;
}

const COUNT: Result = { type: "int", sensitive: /^(?:[-*/%<>]|[<>]=|\*=|\/=|%=|abs|min|max|auto)$/ };
const PRODUCT: Result = { type: "unsigned", sensitive: /^(?:[/%<>]|[<>]=|>>)$/ };
const POSITION: Result = { type: "unsigned", sensitive: /^(?:[/%<>]|[<>]=|>>|decltype|auto)$/ };
const TICKS: Result = { type: "clock_t", sensitive: /^decltype$/ };
const RESULTS: Record<string, Result> = {
  __popc: COUNT,
  __popcll: COUNT,
  __umul24: PRODUCT,
  __fns: POSITION,
  clock: TICKS,
};

const COMPARED_WITH_LITERAL = /^[<>]=? \d+(?: if| while)?$/;
const ENDS_OPERAND = /^(?:[;,]|&&|\|\||[-+|&^]=|return)$/;

export const resultType: Rule = {
  id: "result-type",
  severity: "note",
  summary: "Casts the result of __popc and a few others to CUDA's type where its sign matters",
  problem: "HIP's __popc is unsigned, so 32 - 2 * __popc(x) is never negative. Its __umul24 is signed.",
  advice: "Nothing to do.",
  example: { cuda: "float dot = 32 - 2 * __popc(a ^ b);", hip: "float dot = 32 - 2 * (int)__popc(a ^ b);" },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens } = file;
    for (const call of callsOf(file, Object.keys(RESULTS))) {
      const { type, sensitive } = RESULTS[tokens.word(call.name)] as Result;
      const first = tokens.wordBefore(call.name) === "::" ? call.name - 1 : call.name;
      const isCast = tokens.wordBefore(first) === ")" && tokens.isName(first - 2) && isCastEnd(file, first - 1);
      if (isCast) continue;
      const words = wordsAround(file, first, call);
      if (type === "int" && COMPARED_WITH_LITERAL.test(words.join(" "))) continue;
      const isWidened = type === "int" && words.includes("+") && !endsIn32Bits(file, first);
      if (isWidened || words.some((word) => sensitive.test(word))) out.edit(insert(tokens.start(first), `(${type})`));
    }
  },
};

/** A sum of 32 bits is the same with either sign, until it becomes an index, a float or a wider number. */
function endsIn32Bits(file: AnalysedFile, token: number): boolean {
  const { tokens, outline } = file;
  const start = outline.statementStart(token);
  const sign = tokens.words({ first: start, last: token }).findLastIndex((word) => /^(?:[-+|&^]?=|return)$/.test(word));
  const type =
    sign < 0 ? undefined : expectedTypeOf(file, { first: start + sign + 1, last: outline.statementEnd(token) - 1 });
  return type?.indirection === 0 && /^(?:unsigned )?(?:int|short|char)$/.test(type.name);
}

function isCastEnd({ tokens }: AnalysedFile, close: number): boolean {
  const open = tokens.partner(close);
  const isMacroHead = open < tokens.codeStart(close);
  return !isMacroHead && !/^(?:if|for|while)$/.test(tokens.wordBefore(open));
}

/** The operators that the call's value goes through, out to the end of its expression or argument. */
function wordsAround({ tokens }: AnalysedFile, first: number, { close }: Call): string[] {
  const words: string[] = [];
  const isInside = (at: number): boolean => at !== NONE && !ENDS_OPERAND.test(tokens.word(at));
  let [left, right] = [tokens.previous(first), tokens.next(close)];
  for (;;) {
    for (; isInside(left) && !isOpener(tokens.word(left)) && tokens.word(left) !== "}"; left = skipBack(tokens, left)) {
      if (tokens.word(left) === "=") break;
      words.push(tokens.word(left));
    }
    for (; isInside(right) && !isCloser(tokens.word(right)); right = skip(tokens, right))
      words.push(tokens.word(right));
    if (tokens.word(left) === "=") return tokens.word(left - 2) === "auto" ? [...words, "auto"] : words;
    const bracket = tokens.word(left) === "," ? tokens.enclosing(left) : left;
    if (tokens.word(bracket) !== "(") return words;
    left = tokens.previous(bracket);
    if (tokens.isName(left) && tokens.word(left) !== "return") return [...words, tokens.word(left)];
    right = tokens.next(tokens.partner(bracket));
  }
}
