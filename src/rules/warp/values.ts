// Works out an integer expression for each thread of a block, as far as the text tells.
import type { AnalysedFile } from "../../facts/analysed-file.js";
import { calleeOf, field, firstToken, operatorOf, unwrapped, wordsOf } from "../../parse/nodes.js";
import type { SyntaxNode } from "../../parse/tree.js";
import { declarationOf, sourcesOf } from "./variables.js";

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

const OPERATORS: Record<string, ((left: number, right: number) => number | boolean) | undefined> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.trunc(left / right),
  "%": (left, right) => left % right,
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left * 2 ** right,
  ">>": (left, right) => Math.floor(left / 2 ** right),
  "<": (left, right) => left < right,
  ">": (left, right) => left > right,
  "<=": (left, right) => left <= right,
  ">=": (left, right) => left >= right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "&&": (left, right) => left !== 0 && right !== 0,
  "||": (left, right) => left !== 0 || right !== 0,
};

const namedValues = new WeakMap<AnalysedFile, Map<number | string, Value>>();

function fixed(number: number): Value {
  return Number.isInteger(number) ? { basis: Basis.Constants, at: () => number } : UNKNOWN;
}

function literal(word: string): Value {
  const [, minus, digits = ""] = /^(-?)(.*?)[ul]*$/i.exec(word.replaceAll("'", "")) ?? [];
  return fixed((minus ? -1 : 1) * (/^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits || Number.NaN)));
}

function combined(operator: string, left: Value, right: Value): Value {
  const at = (thread: Thread): number | undefined => {
    const [a, b] = [left.at(thread), right.at(thread)];
    if (/^(?:&&|\*)$/.test(operator) && (a === 0 || b === 0)) return 0;
    if (operator === "||" && (a || b)) return 1;
    const result = a === undefined || b === undefined ? undefined : Number(OPERATORS[operator]?.(a, b));
    return Number.isFinite(result) ? result : undefined;
  };
  return { basis: Math.max(left.basis, right.basis), at };
}

/** Remembers the value of a name for each thread, and ends a definition that leads back to itself. */
function named(file: AnalysedFile, key: number | string, find: () => Value): Value {
  const known = namedValues.get(file) ?? new Map<number | string, Value>();
  namedValues.set(file, known);
  if (!known.has(key)) {
    known.set(key, UNKNOWN);
    const { basis, at } = find();
    const results = new Map<number, number | undefined>();
    const remembered = (thread: Thread): number | undefined => {
      const index = thread.width * BLOCK_SIZE + thread.rank;
      if (!results.has(index)) results.set(index, at(thread));
      return results.get(index);
    };
    known.set(key, { basis, at: remembered });
  }
  return known.get(key) ?? UNKNOWN;
}

/** The value that all of these have, where they agree. */
function agreed(values: Value[]): Value {
  const at = (thread: Thread): number | undefined => {
    const results = new Set(values.map((value) => value.at(thread)));
    return results.size === 1 ? [...results][0] : undefined;
  };
  return values.length > 0 ? { basis: Math.max(...values.map(({ basis }) => basis)), at } : UNKNOWN;
}

/** A macro may come from another file, which has no tree here: one term, or two with an operator. */
function macroValue(file: AnalysedFile, name: string): Value {
  const term = (word = "0"): Value =>
    /^\d/.test(word) ? literal(word) : (BUILT_IN.get(word) ?? macroValue(file, word));
  const ofBody = (body: string[]): Value => {
    const parts = body
      .join(" ")
      .replaceAll(" . ", ".")
      .split(/[ ()]+/)
      .filter(Boolean);
    if (parts.length === 1) return term(parts[0]);
    if (parts.length === 2 && parts[0] === "~") return combined("-", fixed(-1), term(parts[1]));
    return parts.length === 3 ? combined(parts[1] ?? "", term(parts[0]), term(parts[2])) : UNKNOWN;
  };
  return named(file, name, () => agreed(file.surroundings.macro(name).map(({ body }) => ofBody(body))));
}

function nameValue(file: AnalysedFile, token: number): Value {
  const name = file.tokens.word(token);
  const declaration = declarationOf(file, token);
  if (file.surroundings.macro(name).length > 0) return macroValue(file, name);
  if (declaration === undefined) return BUILT_IN.get(name) ?? UNKNOWN;
  return named(file, declaration, () => {
    const { values, changes } = sourcesOf(file, declaration);
    return agreed([...values.map((value) => evaluated(file, value)), ...(changes ? [UNKNOWN] : [])]);
  });
}

/** Which group `thread_rank()` counts in is not known, so only a name that suggests a warp makes it a lane. */
function callValue(file: AnalysedFile, call: SyntaxNode): Value {
  const name = calleeOf(file, call);
  const isOfWarp = name === "thread_rank" && /warp|tile/i.test(wordsOf(file, call).join(" "));
  if (isOfWarp || /^_*(?:get_?)?lane_?id$/i.test(name)) return combined("%", RANK, fixed(32));
  return name === "thread_rank" ? RANK : UNKNOWN;
}

export function evaluated(file: AnalysedFile, expression: SyntaxNode | undefined): Value {
  if (!expression) return UNKNOWN;
  const node = unwrapped(file, expression);
  const operand = (name: string): Value => evaluated(file, field(node, name));
  switch (node.type) {
    case "number_literal":
      return literal(wordsOf(file, node).join(""));
    case "identifier":
      return nameValue(file, firstToken(file, node));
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
export function constantOf(file: AnalysedFile, expression: SyntaxNode | undefined): number | undefined {
  const value = evaluated(file, expression);
  return value.basis === Basis.Constants ? value.at(ANY_THREAD) : undefined;
}
