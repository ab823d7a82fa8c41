// Where a variable is mentioned, what it is set to, and which memory it may point to.
import { argumentsOf, callOf, closest, field, operatorOf, rootToken, WRITES, writtenBy } from "../parse/nodes.js";
import type { FunctionScope } from "../parse/outline.js";
import { isSameNode, type SyntaxNode } from "../parse/tree.js";
import { itemsIn } from "../scan/lists.js";
import { declaratorAt } from "./declarator.js";
import { type Declared, variableAt } from "./names.js";
import { Answers, type Reading } from "./reading.js";
import { isMarked } from "./sides.js";

export interface Sources {
  values: SyntaxNode[];
  /** Whether it is also changed in place, as by `+=` and `++`. */
  changes: boolean;
}

const DEEPEST_ALIAS = 4;
/** Enough to tell what a function is called with, even in a generated file. */
const MOST_CALLS = 100;

const sources = new Answers<number, Sources>({ values: [], changes: true });
const calls = new Answers<string, SyntaxNode[]>([]);
const roots = new Answers<number, number[]>([]);

export function isSameVariable(a: Declared | undefined, b: Declared | undefined): boolean {
  return a?.token === b?.token && a?.home.path === b?.home.path;
}

/** Every mention of a variable in the file that declares it, its declaration included. */
export function mentionsOf(variable: Declared): number[] {
  const { home, token, last = home.tokens.count } = variable;
  return home.tokens
    .findWithin(home.tokens.word(token), { first: token, last })
    .filter((mention) => mention === token || isSameVariable(variableAt(home, mention), variable));
}

/** The calls in this file of a function that it defines. */
export function callsOf(file: Reading, { name }: FunctionScope): SyntaxNode[] {
  const inCode = (token: number): boolean => !!file.outline.functionAt(token) && file.branches.isLive(token);
  return calls.get(file, name, () =>
    file.tokens
      .find(name)
      .slice(0, MOST_CALLS)
      .filter(inCode)
      .flatMap((token) => callOf(file, token) ?? []),
  );
}

/** What a variable is set to: by assignment or, for a parameter, by the callers. */
export function sourcesOf(variable: Declared): Sources {
  const { home } = variable;
  return sources.get(home, variable.token, () => {
    const found = { values: passedTo(variable), changes: false };
    for (const token of mentionsOf(variable)) {
      const mayWrite = /(?:^|[^=!<>]|<<|>>)=$|^\+\+$|^--$/.test(home.tokens.wordAfter(token));
      if (!mayWrite && !/^(?:\+\+|--)$/.test(home.tokens.wordBefore(token))) continue;
      const name = home.syntax.nodeAt(token);
      const write = closest(name, ...WRITES);
      if (!write || !isSameNode(writtenBy(write), name)) continue;
      const value = field(write, "value") ?? (operatorOf(write) === "=" ? field(write, "right") : undefined);
      if (value) found.values.push(value);
      else found.changes = true;
    }
    return found;
  });
}

function passedTo({ home, token }: Declared): SyntaxNode[] {
  const owner = home.outline.functionAt(token) ? undefined : home.outline.functionDefinedAt(token);
  const parameters = owner ? itemsIn(home.tokens, owner.parametersOpen) : [];
  const position = parameters.findIndex(({ first, last }) => first <= token && token <= last);
  if (!owner || position < 0 || isMarked(home, owner, "__global__")) return [];
  return callsOf(home, owner).flatMap((call) => argumentsOf(call)[position] ?? []);
}

/** Whether the declaration has one of these keywords, directly or through a macro. */
export function hasSpecifier({ home, token }: Declared, ...keywords: string[]): boolean {
  return isMarked(
    home,
    { specifiers: declaratorAt(home, token).specifiers.map((at) => home.tokens.word(at)) },
    ...keywords,
  );
}

export function isDeclaredWith(file: Reading, use: number, keyword: string): boolean {
  const variable = variableAt(file, use);
  return !!variable && hasSpecifier(variable, keyword);
}

/** The name here, and those of this file whose memory it may point or refer to. */
export function aliasesOf(file: Reading, use: number, depth = 0): number[] {
  const variable = depth < DEEPEST_ALIAS ? variableAt(file, use) : undefined;
  if (variable?.home !== file) return [use];
  const others = roots.get(file, variable.token, () => {
    const { isReference, indirection } = declaratorAt(file, variable.token);
    const isArray = file.tokens.wordAfter(variable.token) === "[";
    if (!isReference && (indirection === 0 || isArray) && !hasSpecifier(variable, "auto")) return [];
    return sourcesOf(variable).values.flatMap((value) => aliasesOf(file, rootToken(file, value), depth + 1));
  });
  return [use, ...others];
}

export function isSharedMemory(file: Reading, use: number): boolean {
  return aliasesOf(file, use).some((alias) => isDeclaredWith(file, alias, "__shared__"));
}
