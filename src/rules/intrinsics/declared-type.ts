// The type that a name is declared with, as far as the file's own tokens show it.
import type { AnalysedFile } from "../../facts/analysed-file.js";
import { declaredKindAt, visibilityAt } from "../../parse/declarators.js";
import { itemsIn } from "../../scan/lists.js";

const DECORATION =
  /^(?:const|volatile|static|extern|constexpr|register|mutable|inline|struct|std|::|&&?|\*|restrict|__restrict|__\w+__)$/;
const BUILT_IN = /^(?:signed|unsigned|char|short|int|long)$/;
const FIXED_WIDTH = /^(u?)int(8|16|32|64)_t$/;
const BY_WIDTH: Record<string, string> = { 8: "char", 16: "short", 32: "int", 64: "long" };
const SYNONYMS = new Map([
  ["uchar", "unsigned char"],
  ["ushort", "unsigned short"],
  ["uint", "unsigned int"],
  ["ulong", "unsigned long"],
  ["size_t", "unsigned long"],
]);
/** Bounds the search through a name that a generated file repeats thousands of times. */
const MOST_CANDIDATES = 200;

const typesByFile = new WeakMap<AnalysedFile, Map<string, string | undefined>>();

/** One spelling for each built-in type, and the name of any other. Pointers and qualifiers are left out. */
export function typeNamed(file: AnalysedFile, words: string[]): string | undefined {
  const known = typesByFile.get(file) ?? new Map<string, string | undefined>();
  typesByFile.set(file, known);
  const key = words.join(" ");
  if (!known.has(key)) known.set(key, readType(file, words));
  return known.get(key);
}

function readType(file: AnalysedFile, words: string[]): string | undefined {
  const parts = words.filter((word) => !DECORATION.test(word));
  if (parts.length > 0 && parts.every((word) => BUILT_IN.test(word))) {
    const size = parts.filter((word) => /^(?:char|short|long)$/.test(word)).join(" ") || "int";
    return parts.includes("unsigned") ? `unsigned ${size}` : size;
  }
  const [name] = parts;
  if (parts.length !== 1 || !name || name === "auto" || !/^[A-Za-z_]/.test(name)) return undefined;
  const [, sign, width] = FIXED_WIDTH.exec(name) ?? [];
  if (width) return `${sign ? "unsigned " : ""}${BY_WIDTH[width]}`;
  const meanings = file.surroundings.meaningsOf(name);
  if (meanings.length === 2) return typeNamedPlainly(file, meanings[1] as string) ?? name;
  return SYNONYMS.get(name) ?? name;
}

/** An alias that may have several meanings, or goes round in a circle, stays a type of its own. */
function typeNamedPlainly(file: AnalysedFile, name: string): string | undefined {
  return file.surroundings.meaningsOf(name).length === 1 ? typeNamed(file, [name]) : undefined;
}

export interface DeclaredType {
  type: string;
  /** A pointer or an array. */
  isIndirect: boolean;
}

/** The type of the variable or member named at this token. Unknown where two declarations may disagree. */
export function declaredType(file: AnalysedFile, token: number): DeclaredType | undefined {
  const { tokens } = file;
  const isMember = tokens.isMember(token);
  const candidates = tokens.findWithin(tokens.word(token), { first: 0, last: token - 1 }, MOST_CANDIDATES);
  const found: (DeclaredType | undefined)[] = [];
  for (const at of candidates.reverse()) {
    if (declaredKindAt(file, at) !== "variable") continue;
    const visibility = visibilityAt(file, at);
    if (isMember ? visibility.in !== "named" : visibility.in === "local" && token > visibility.last) continue;
    if (tokens.directiveOf(at)) return undefined;
    found.push(typeOfDeclarator(file, at));
    if (visibility.in === "local" && tokens.branchOf(at) === tokens.branchOf(token)) break;
  }
  return found.every((one) => one && one.type === found[0]?.type) ? found[0] : undefined;
}

function typeOfDeclarator(file: AnalysedFile, name: number): DeclaredType | undefined {
  const { tokens, outline } = file;
  const bracket = tokens.enclosing(name);
  const isParameter = tokens.word(bracket) === "(" && tokens.wordBefore(bracket) !== "for";
  const parameter = isParameter ? itemsIn(tokens, bracket).find(({ last }) => name <= last) : undefined;
  const first = parameter?.first ?? outline.statementStart(name);
  let firstName = first;
  while (firstName < name && !/^[=,;[({]$/.test(tokens.word(firstName + 1))) firstName++;
  let words = tokens.words({ first, last: firstName - 1 });
  if (words[0] === "template") words = [tokens.wordBefore(name)];
  const type = typeNamed(file, words);
  let before = tokens.previous(name);
  while (tokens.isName(before) && DECORATION.test(tokens.word(before))) before = tokens.previous(before);
  return type ? { type, isIndirect: tokens.word(before) === "*" || tokens.wordAfter(name) === "[" } : undefined;
}
