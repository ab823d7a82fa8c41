// Where a variable of device code is declared, and where its value comes from.
import type { AnalysedFile } from "../../facts/analysed-file.js";
import { declaredKindAt, visibilityAt } from "../../parse/declarators.js";
import { argumentsOf, callOf, closest, field, operatorOf, rootToken, WRITES, writtenBy } from "../../parse/nodes.js";
import type { FunctionScope } from "../../parse/outline.js";
import { isSameNode, type SyntaxNode } from "../../parse/tree.js";
import { itemsIn } from "../../scan/lists.js";

const DEEPEST_ALIAS = 4;
/** Enough to tell what a function is called with, even in a generated file. */
const MOST_CALLS = 100;

/** The token that declares a variable, and the last one that can see it. */
interface Scope {
  token: number;
  last: number;
}

const scopesByFile = new WeakMap<AnalysedFile, Map<string, Scope[]>>();

/** Looks in the function first, so that other functions are not parsed for their variables of the same name. */
function scopeOf(file: AnalysedFile, use: number): Scope | undefined {
  const { tokens, outline } = file;
  const name = tokens.word(use);
  const known = scopesByFile.get(file) ?? new Map<string, Scope[]>();
  scopesByFile.set(file, known);
  const findIn = (key: string, candidates: () => readonly number[]): Scope | undefined => {
    if (!known.has(key))
      known.set(
        key,
        candidates().flatMap((token) => scopeDeclaredBy(file, token) ?? []),
      );
    return known.get(key)?.findLast(({ token, last }) => token <= use && use <= last);
  };
  const around = tokens.directiveOf(use) ?? outline.functionAt(use) ?? outline.functionDefinedAt(use);
  const isShared = (token: number): boolean =>
    !outline.functionAt(token) && tokens.word(tokens.enclosing(token)) !== "(";
  const local = around && findIn(`${name} ${around.first}`, () => tokens.findWithin(name, around));
  return local ?? findIn(name, () => tokens.find(name).filter(isShared));
}

function scopeDeclaredBy(file: AnalysedFile, token: number): Scope | undefined {
  if (declaredKindAt(file, token) !== "variable") return undefined;
  const visibility = visibilityAt(file, token);
  if (visibility.in !== "local") return { token, last: file.tokens.count };
  // The scope of a loop's variable is its loop, which need not have braces.
  const isOfLoop = file.tokens.wordBefore(file.tokens.enclosing(token)) === "for";
  const loop = isOfLoop ? closest(file.syntax.nodeAt(token), "for_statement") : undefined;
  return { token, last: loop ? file.syntax.rangeOf(loop).last : visibility.last };
}

export function declarationOf(file: AnalysedFile, use: number): number | undefined {
  return scopeOf(file, use)?.token;
}

/** Every mention of the variable that this token declares, itself included. */
export function mentionsOf(file: AnalysedFile, declaration: number): number[] {
  const { tokens } = file;
  return tokens
    .findWithin(tokens.word(declaration), { first: declaration, last: scopeOf(file, declaration)?.last ?? declaration })
    .filter((token) => !tokens.isMember(token) && declarationOf(file, token) === declaration);
}

/** The calls in this file of a function that it defines. */
export function callsOf(file: AnalysedFile, { name }: FunctionScope): SyntaxNode[] {
  const inCode = (token: number): boolean => !!file.outline.functionAt(token) && file.branches.isLive(token);
  return file.tokens
    .find(name)
    .slice(0, MOST_CALLS)
    .filter(inCode)
    .flatMap((token) => callOf(file, token) ?? []);
}

/** What a variable is set to: by assignment or, for a parameter, by the callers. `changes` tells of `+=` and `++`. */
export function sourcesOf(file: AnalysedFile, declaration: number): { values: SyntaxNode[]; changes: boolean } {
  const values = passedTo(file, declaration);
  let changes = false;
  for (const token of mentionsOf(file, declaration)) {
    const mayWrite = /(?:^|[^=!<>]|<<|>>)=$|^\+\+$|^--$/.test(file.tokens.wordAfter(token));
    if (!mayWrite && !/^(?:\+\+|--)$/.test(file.tokens.wordBefore(token))) continue;
    const name = file.syntax.nodeAt(token);
    const write = closest(name, ...WRITES);
    if (!write || !isSameNode(writtenBy(write), name)) continue;
    const value = field(write, "value") ?? (operatorOf(write) === "=" ? field(write, "right") : undefined);
    if (value) values.push(value);
    else changes = true;
  }
  return { values, changes };
}

function passedTo(file: AnalysedFile, declaration: number): SyntaxNode[] {
  const owner = file.outline.functionAt(declaration) ? undefined : file.outline.functionDefinedAt(declaration);
  const parameters = owner ? itemsIn(file.tokens, owner.parametersOpen) : [];
  const position = parameters.findIndex(({ first, last }) => first <= declaration && declaration <= last);
  if (!owner || position < 0 || file.isMarked(owner, "__global__")) return [];
  return callsOf(file, owner).flatMap((call) => argumentsOf(call)[position] ?? []);
}

/** The words in front of a declared name: its type and its qualifiers. */
function typeWordsOf({ tokens, outline }: AnalysedFile, declaration: number): string[] {
  const words = tokens.words({ first: outline.statementStart(declaration), last: declaration - 1 });
  const isParameter = tokens.word(tokens.enclosing(declaration)) === "(";
  return isParameter ? words.slice(words.lastIndexOf(",") + 1) : words;
}

export function isDeclaredWith(file: AnalysedFile, use: number, keyword: string): boolean {
  const declaration = declarationOf(file, use);
  if (declaration === undefined) return false;
  return typeWordsOf(file, declaration).some((word) => file.surroundings.expandsTo(word, [keyword]));
}

/** The name here, and those whose memory it may point or refer to. */
export function aliasesOf(file: AnalysedFile, use: number, depth = 0): number[] {
  const declaration = depth < DEEPEST_ALIAS ? declarationOf(file, use) : undefined;
  if (declaration === undefined || !typeWordsOf(file, declaration).some((word) => /^(?:[*&]|auto)$/.test(word)))
    return [use];
  const roots = sourcesOf(file, declaration).values.map((value) => rootToken(file, value));
  return [use, ...roots.flatMap((root) => aliasesOf(file, root, depth + 1))];
}

export function isSharedMemory(file: AnalysedFile, use: number): boolean {
  return aliasesOf(file, use).some((alias) => isDeclaredWith(file, alias, "__shared__"));
}
