// Works out an integer expression for each thread of a block, as far as the text tells.

import { calleeOf, field, firstToken, operatorOf, unwrapped, wordsOf } from "../parse/nodes.js";
import { applyOperator, precedenceOf } from "../parse/operators.js";
import type { SyntaxNode } from "../parse/tree.js";
import type { TokenRange } from "../scan/directives.js";
import { itemsIn } from "../scan/lists.js";
import { TokenKind } from "../scan/tokens.js";
import { declaratorAt } from "./declarator.js";
import { type Declared, declarationsOf } from "./names.js";
import { Answers, type Reading } from "./reading.js";
import { hasSpecifier, sourcesOf } from "./variables.js";

/** A thread of the first block, which has `BLOCK_SIZE` threads in rows of `width`. */
export interface Thread {
  rank: number;
  width: number;
}

/** What an expression is built from. Each one counts only where none of the later ones does. */
export enum Basis {
  Constants,
  Unknown,
  WarpSize,
  BlockSize,
  ThreadIndex,
}

export interface Value {
  basis: Basis;
  /** Undefined where the text does not tell. */
  at(thread: Thread): number | undefined;
}

export const BLOCK_SIZE = 256;

const UNKNOWN: Value = { basis: Basis.Unknown, at: () => undefined };
const ANY_THREAD: Thread = { rank: 0, width: BLOCK_SIZE };
const RANK: Value = { basis: Basis.ThreadIndex, at: ({ rank }) => rank };

const BUILT_IN = new Map<string, Value>([
  ["threadIdx.x", { basis: Basis.ThreadIndex, at: ({ rank, width }) => rank % width }],
  ["threadIdx.y", { basis: Basis.ThreadIndex, at: ({ rank, width }) => Math.floor(rank / width) }],
  ["threadIdx.z", { basis: Basis.ThreadIndex, at: () => 0 }],
  ["blockDim.x", { basis: Basis.BlockSize, at: ({ width }) => width }],
  ["blockDim.y", { basis: Basis.BlockSize, at: ({ width }) => BLOCK_SIZE / width }],
  ["blockDim.z", { basis: Basis.BlockSize, at: () => 1 }],
  ...["x", "y", "z"].map((axis): [string, Value] => [`blockIdx.${axis}`, { basis: Basis.Unknown, at: () => 0 }]),
  ["warpSize", { basis: Basis.WarpSize, at: () => 32 }],
]);

const namedValues = new Answers<number | string, Value>(UNKNOWN);

function fixed(number: number): Value {
  return Number.isInteger(number) ? { basis: Basis.Constants, at: () => number } : UNKNOWN;
}

function literal(word: string): Value {
  const [, minus, digits = ""] = /^(-?)(.*?)[ul]*$/i.exec(word.replaceAll("'", "")) ?? [];
  return fixed((minus ? -1 : 1) * (/^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits || Number.NaN)));
}

function combined(operator: string, left: Value, right: Value): Value {
  const at = (thread: Thread): number | undefined => applyOperator(operator, left.at(thread), right.at(thread));
  return { basis: Math.max(left.basis, right.basis), at };
}

/** Remembers the value of a name for each thread. */
function named(file: Reading, key: number | string, find: () => Value): Value {
  return namedValues.get(file, key, () => {
    const { basis, at } = find();
    const results = new Map<number, number | undefined>();
    const remembered = (thread: Thread): number | undefined => {
      const index = thread.width * BLOCK_SIZE + thread.rank;
      if (!results.has(index)) results.set(index, at(thread));
      return results.get(index);
    };
    return { basis, at: remembered };
  });
}

/** The value that all of these have, where they agree. */
function agreed(values: Value[]): Value {
  const at = (thread: Thread): number | undefined => {
    const results = new Set(values.map((value) => value.at(thread)));
    return results.size === 1 ? [...results][0] : undefined;
  };
  return values.length > 0 ? { basis: Math.max(...values.map(({ basis }) => basis)), at } : UNKNOWN;
}

function nameValue(file: Reading, token: number): Value {
  const name = file.tokens.word(token);
  if (file.surroundings.macro(name).length > 0) return macroValue(file, token);
  const variables = declarationsOf(file, token).filter(({ kind }) => kind === "variable");
  if (variables.length === 0) return BUILT_IN.get(name) ?? UNKNOWN;
  return agreed(variables.map((variable) => named(variable.home, variable.token, () => variableValue(variable))));
}

function macroValue(file: Reading, use: number): Value {
  const { tokens, surroundings } = file;
  const values = surroundings.macro(tokens.word(use)).map(({ path, range, parameters }) => {
    const home = parameters || range.first > range.last ? undefined : file.read(path);
    if (!home) return UNKNOWN;
    // With `#define N 1 + 2`, `N * 3` is not 9.
    const loosest = range.first === range.last ? Infinity : loosestOperator(home.syntax.expressionAt(range));
    if (loosest <= precedenceOf(tokens.wordBefore(use)) || loosest < precedenceOf(tokens.wordAfter(use)))
      return UNKNOWN;
    return named(home, `macro ${range.first}`, () => evaluated(home, range));
  });
  return agreed(values);
}

function loosestOperator(node: SyntaxNode | undefined): number {
  if (node?.type === "conditional_expression") return 0.5;
  return node?.type === "binary_expression" ? precedenceOf(operatorOf(node)) : Infinity;
}

function variableValue(variable: Declared): Value {
  const { home, token, last } = variable;
  const { tokens, outline } = home;
  const open = tokens.enclosing(token);
  if (tokens.word(open) === "{" && outline.scopeOpenedBy(open).kind === "enum") return enumeratorValue(home, token);
  // The default of a parameter is only one of its values.
  const isParameter = tokens.word(open) === "(" || tokens.word(outline.statementStart(token)) === "template";
  if (!isParameter && hasSpecifier(variable, "const", "constexpr")) {
    const { initialiser, indirection } = declaratorAt(home, token);
    if (indirection === 0) return evaluated(home, initialiser);
  }
  // Any file may change a global, and the host may change one that is on the GPU.
  if (last === undefined) return UNKNOWN;
  const { values, changes } = sourcesOf(variable);
  return agreed([...values.map((value) => evaluated(home, value)), ...(changes ? [UNKNOWN] : [])]);
}

function enumeratorValue(home: Reading, token: number): Value {
  const earlier = itemsIn(home.tokens, home.tokens.enclosing(token)).filter(({ first }) => first <= token);
  const index = earlier.findLastIndex(({ first, last }) => first < last);
  const given = earlier[index];
  const start = given ? evaluated(home, { first: given.first + 2, last: given.last }) : fixed(-1);
  return combined("+", start, fixed(earlier.length - 1 - index));
}

/** Which group `thread_rank()` counts in is not known, so only a name that suggests a warp makes it a lane. */
function callValue(file: Reading, call: SyntaxNode): Value {
  const name = calleeOf(file, call);
  const isOfWarp = name === "thread_rank" && /warp|tile/i.test(wordsOf(file, call).join(" "));
  if (isOfWarp || /^_*(?:get_?)?lane_?id$/i.test(name)) return combined("%", RANK, fixed(32));
  return name === "thread_rank" ? RANK : UNKNOWN;
}

export function evaluated(file: Reading, expression: SyntaxNode | TokenRange | undefined): Value {
  if (!expression) return UNKNOWN;
  if ("first" in expression) {
    const { first, last } = expression;
    if (first < last) return evaluated(file, file.syntax.expressionAt(expression));
    return file.tokens.kind(first) === TokenKind.Number ? literal(file.tokens.word(first)) : nameValue(file, first);
  }
  const node = unwrapped(file, expression);
  const operand = (name: string): Value => evaluated(file, field(node, name));
  switch (node.type) {
    case "number_literal":
      return literal(wordsOf(file, node).join(""));
    case "identifier":
      return nameValue(file, firstToken(file, node));
    case "qualified_identifier":
      return nameValue(file, file.syntax.rangeOf(node).last);
    case "field_expression":
      return BUILT_IN.get(wordsOf(file, node).join("")) ?? UNKNOWN;
    case "call_expression":
      return callValue(file, node);
    case "binary_expression":
      return combined(operatorOf(node), operand("left"), operand("right"));
    case "unary_expression":
      if (operatorOf(node) === "~") return combined("-", fixed(-1), operand("argument"));
      return combined(/^[-+]$/.test(operatorOf(node)) ? operatorOf(node) : "==", fixed(0), operand("argument"));
    default:
      return UNKNOWN;
  }
}

/** The number that an expression of constants comes to. `warpSize` is not one. */
export function constantOf(file: Reading, expression: SyntaxNode | TokenRange | undefined): number | undefined {
  const value = evaluated(file, expression);
  return value.basis === Basis.Constants ? value.at(ANY_THREAD) : undefined;
}
