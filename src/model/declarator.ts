// The parts of a declaration around one declared name. Read from tokens, since macros hide most from a parser.
import type { Source } from "../parse/source.js";
import type { TokenRange } from "../scan/directives.js";
import { itemsIn, skip, skipBack, templateClose } from "../scan/lists.js";
import { NONE } from "../scan/tokens.js";

export interface Declarator {
  /** The type and its qualifiers, which all names of the declaration share. Template arguments are left out. */
  specifiers: number[];
  /** How many `*` and `[]` the name has. */
  indirection: number;
  isReference: boolean;
  initialiser?: TokenRange;
}

const ATTRIBUTE = /^(?:__\w+__|__declspec|alignas)$/;
const AROUND_NAME = /^(?:[*&]|&&|const|volatile|\w*restrict\w*)$/i;
const LONGEST_SPECIFIERS = 64;

export function declaratorAt({ tokens, outline }: Source, name: number): Declarator {
  const bracket = tokens.enclosing(name);
  const isParameter = tokens.word(bracket) === "(" && tokens.wordBefore(bracket) !== "for";
  const parameter = isParameter ? itemsIn(tokens, bracket).find(({ last }) => name <= last) : undefined;
  let at = parameter?.first ?? outline.statementStart(name);
  const specifiers: number[] = [];
  for (; at !== NONE && at < name && specifiers.length < LONGEST_SPECIFIERS; at = tokens.next(at)) {
    const [word, next] = [tokens.word(at), tokens.next(at)];
    if (word === "template" && templateClose(tokens, next) > name)
      at = specifiersStartOfParameter({ tokens }, name) - 1;
    else if (word === "template") at = Math.max(at, templateClose(tokens, next));
    else if (word === "<") at = Math.max(at, templateClose(tokens, at));
    else if (word === "[" || (ATTRIBUTE.test(word) && tokens.word(next) === "("))
      at = Math.max(at, tokens.partner(word === "[" ? at : next));
    else if (/^[=,[({]$/.test(tokens.word(next)) && !/^(?:[*&]|decltype)$/.test(word)) break;
    else if (!/^(?:[*&]|&&)$/.test(word)) specifiers.push(at);
  }
  const before: string[] = [];
  for (at = tokens.previous(name); AROUND_NAME.test(tokens.word(at)); at = tokens.previous(at))
    before.push(tokens.word(at));
  let indirection = before.filter((word) => word === "*").length;
  for (at = tokens.next(name); tokens.word(at) === "["; at = skip(tokens, at)) indirection++;
  const isReference = before.some((word) => word.startsWith("&"));
  return { specifiers, indirection, isReference, initialiser: initialiserFrom({ tokens }, at) };
}

function specifiersStartOfParameter({ tokens }: Pick<Source, "tokens">, name: number): number {
  let at = name;
  while (at !== NONE && !/^[<,]$/.test(tokens.wordBefore(at))) at = skipBack(tokens, at);
  return at === NONE ? name : at;
}

function initialiserFrom({ tokens }: Pick<Source, "tokens">, sign: number): TokenRange | undefined {
  if (tokens.word(sign) === "{") return itemsIn(tokens, sign).length === 1 ? itemsIn(tokens, sign)[0] : undefined;
  if (tokens.word(sign) !== "=") return undefined;
  let last = sign;
  for (let at = tokens.next(sign); at !== NONE && !/^[,;)}]$/.test(tokens.word(at)); at = tokens.next(last))
    last = Math.max(at, tokens.partner(at), tokens.isName(at - 1) ? templateClose(tokens, at) : NONE);
  return last > sign ? { first: tokens.next(sign), last } : undefined;
}
