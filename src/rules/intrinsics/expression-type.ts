// The type of a simple expression. It is undefined wherever it is not certain, so that a rule can take the safe way.
import type { AnalysedFile } from "../../facts/analysed-file.js";
import type { TokenRange } from "../../scan/directives.js";
import { callAt, skip, templateClose } from "../../scan/lists.js";
import { NONE, TokenKind } from "../../scan/tokens.js";
import { declaredType, typeNamed } from "./declared-type.js";

/** In arithmetic on two of these, the later one wins. */
const RANKED = ["int", "unsigned int", "long", "unsigned long", "long long", "unsigned long long", "float", "double"];
const NARROW = /^(?:bool|(?:unsigned )?(?:char|short))$/;
const ARITHMETIC = /^[-+*/%&|^]$/;
const PREFIX = /^(?:[-+~*&]|\+\+|--)$/;
const THREAD_INDEX = /^(?:threadIdx|blockIdx|blockDim|gridDim)$/;
const VECTOR = /^(u?)(char|short|int|long|float|double)[1-4]$/;
const FLOAT_FUNCTION = /^(?:__)?(?:fabs|fmin|fmax|r?sqrt|exp|log|pow|sin|cos|floor|ceil|round|fma)f$/;

/** An operand's type, which ends in `*` for a pointer, and the token after the operand. */
interface Operand {
  type: string | undefined;
  next: number;
}

export function isFloating(type: string | undefined): boolean {
  return type === "float" || type === "double";
}

export function expressionType(file: AnalysedFile, { first, last }: TokenRange): string | undefined {
  let { type, next } = readOperand(file, first);
  while (type && next !== NONE && next <= last) {
    const operator = file.tokens.word(next);
    const right = readOperand(file, file.tokens.next(next));
    const isShift = (operator === "<<" || operator === ">>") && (right.next === NONE || right.next > last);
    if (!isShift && !ARITHMETIC.test(operator)) return undefined;
    type = commonType(type, isShift ? "int" : right.type);
    next = right.next;
  }
  return type;
}

/** What an address such as `&sums[i]` or `(half *)out + i` points to. */
export function pointeeType(file: AnalysedFile, address: TokenRange): string | undefined {
  const { type } = readOperand(file, address.first);
  return type?.endsWith("*") ? type.slice(0, -1) : undefined;
}

function commonType(left: string | undefined, right: string | undefined): string | undefined {
  const ranks = [left, right].map((type = "") => RANKED.indexOf(NARROW.test(type) ? "int" : type));
  return ranks.includes(-1) ? undefined : RANKED[Math.max(...ranks)];
}

function literalType(word: string): string | undefined {
  const isHexadecimal = /^0x/i.test(word);
  if (isHexadecimal ? /p/i.test(word) : /[.e]/i.test(word)) return /f$/i.test(word) ? "float" : "double";
  const [, digits = "", suffix = ""] = /^(.*?)([ul]*)$/.exec(word.toLowerCase()) ?? [];
  const size = ["int", "long", "long long"][suffix.replace("u", "").length];
  if (!(Number(digits) < 2 ** 31)) return undefined;
  return suffix.includes("u") ? `unsigned ${size}` : size;
}

function readOperand(file: AnalysedFile, first: number): Operand {
  const { tokens } = file;
  const word = tokens.word(first);
  if (PREFIX.test(word)) {
    const { type, next } = readOperand(file, tokens.next(first));
    if (word === "&") return { type: type && `${type}*`, next };
    return { type: word === "*" ? type?.replace(/\*$/, "") : commonType(type, "int"), next };
  }
  const after = skip(tokens, first);
  if (word === "(") {
    const inside = { first: first + 1, last: tokens.partner(first) - 1 };
    const words = tokens.words(inside);
    const isOperandNext = tokens.isName(after) || tokens.kind(after) === TokenKind.Number || tokens.word(after) === "(";
    const isCast = isOperandNext || words.at(-1) === "*" || RANKED.includes(typeNamed(file, words) ?? "");
    if (isCast) return { type: castType(file, words), next: readOperand(file, after).next };
    return withPostfixes(file, expressionType(file, inside), after);
  }
  if (tokens.kind(first) === TokenKind.Number) return { type: literalType(word), next: after };
  if (!tokens.isName(first)) return { type: undefined, next: NONE };
  if (THREAD_INDEX.test(word)) return withPostfixes(file, "uint3", after);
  const call = tokens.word(after) === "(" || word.endsWith("_cast") ? callAt(tokens, first) : undefined;
  if (call) return withPostfixes(file, resultType(file, first, call.args), tokens.next(call.close));
  return withPostfixes(file, nameType(file, first), after);
}

function castType(file: AnalysedFile, words: string[]): string | undefined {
  const type = typeNamed(file, words);
  return type && words.includes("*") ? `${type}*` : type;
}

function resultType(file: AnalysedFile, name: number, args: TokenRange[]): string | undefined {
  const { tokens } = file;
  const word = tokens.word(name);
  if (word.endsWith("_cast"))
    return castType(file, tokens.words({ first: name + 2, last: templateClose(tokens, name + 1) - 1 }));
  if (word === "sizeof") return "unsigned long";
  if (word.startsWith("make_") && VECTOR.test(word.slice(5))) return word.slice(5);
  if (file.surroundings.macro(word).length > 0) return undefined;
  if (FLOAT_FUNCTION.test(word)) return "float";
  if (/^(?:min|max|abs)$/.test(word))
    return args.reduce<string | undefined>((type, arg) => commonType(type, expressionType(file, arg)), "int");
  return RANKED.find((type) => type === typeNamed(file, [word]));
}

function nameType(file: AnalysedFile, token: number): string | undefined {
  const macros = file.surroundings.macro(file.tokens.word(token));
  if (macros.length > 0) {
    const values = macros.flatMap(({ body }) => body.filter((word) => !ARITHMETIC.test(word) && !/^[()]$/.test(word)));
    const types = new Set(values.map((word) => (/^\.?\d/.test(word) ? literalType(word) : undefined)));
    return types.size === 1 ? [...types][0] : undefined;
  }
  const declared = declaredType(file, token);
  return declared?.isIndirect ? `${declared.type}*` : declared?.type;
}

function withPostfixes(file: AnalysedFile, base: string | undefined, from: number): Operand {
  const { tokens } = file;
  let type = base;
  for (let at = from; ; at = skip(tokens, at)) {
    const word = tokens.word(at);
    if (word === "[") type = type?.replace(/\*$/, "");
    else if (word === "(") type = undefined;
    else if (word === "." || word === "->" || word === "::") {
      at = tokens.next(at);
      const [, sign, element] = VECTOR.exec(type?.replace(/\*$/, "") ?? "") ?? [];
      if (element) type = sign ? `unsigned ${element}` : element;
      else type = word === "::" ? undefined : nameType(file, at);
    } else if (word !== "++" && word !== "--") return { type, next: at };
  }
}
