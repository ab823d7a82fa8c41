// The expression of an `#if`, and its value where only some macros are known.
import type { Directive, TokenRange } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import { TokenKind } from "../scan/tokens.js";
import { joined, picked } from "../text/lists.js";
import { applyOperator, precedenceOf } from "./operators.js";

export type Condition = TokenRange &
  (
    | { kind: "number"; value: number }
    | { kind: "macro" | "defined"; name: string; token: number }
    | { kind: "operation"; operator: string; operands: Condition[] }
    | { kind: "unknown" }
  );

/** A macro's value, null where it is known to be undefined, or undefined where nothing is known. */
export type MacroValues = (name: string) => number | null | undefined;

const LONGEST_CONDITION = 2000;

/** Undefined for `#else`. */
export function parseCondition(tokens: Tokens, directive: Directive): Condition | undefined {
  if (directive.name === "else") return undefined;
  const range = { first: directive.first + 2, last: directive.last };
  const { first, last } = range;
  if (first > last || last - first > LONGEST_CONDITION) return { first, last, kind: "unknown" };
  if (directive.name.endsWith("def")) {
    const test: Condition = { first, last: first, kind: "defined", name: tokens.word(first), token: first };
    return directive.name.endsWith("ndef") ? { first, last, kind: "operation", operator: "!", operands: [test] } : test;
  }
  const parser = new ConditionParser(tokens, range);
  const condition = parser.binary(1);
  return condition.last === range.last ? condition : { first, last, kind: "unknown" };
}

class ConditionParser {
  private at: number;

  constructor(
    private readonly tokens: Tokens,
    private readonly range: TokenRange,
  ) {
    this.at = range.first;
  }

  binary(lowest: number): Condition {
    let left = this.unary();
    for (let rank = this.rank(); rank >= lowest; rank = this.rank()) {
      const operator = this.tokens.word(this.at++);
      const right = this.binary(rank + 1);
      left = { first: left.first, last: right.last, kind: "operation", operator, operands: [left, right] };
    }
    return left;
  }

  private rank(): number {
    return precedenceOf(this.peek());
  }

  private peek(): string {
    return this.at <= this.range.last ? this.tokens.word(this.at) : "";
  }

  private unary(): Condition {
    const { tokens } = this;
    const word = this.peek();
    const first = this.at++;
    if (word === "!" || word === "-" || word === "(") {
      const operand = word === "(" ? this.binary(1) : this.unary();
      if (word === "(" && this.peek() === ")") this.at++;
      return { first, last: this.at - 1, kind: "operation", operator: word, operands: [operand] };
    }
    const isCall = this.peek() === "(" && tokens.partner(this.at) > first;
    const argument = isCall ? this.at + 1 : this.at;
    if (isCall) this.at = tokens.partner(this.at) + 1;
    else if (word === "defined") this.at++;
    const last = this.at - 1;
    if (word === "defined") return { first, last, kind: "defined", name: tokens.word(argument), token: argument };
    if (word !== "" && !isCall && tokens.isName(first)) return { first, last, kind: "macro", name: word, token: first };
    const value = tokens.kind(first) === TokenKind.Number ? Number(word.replace(/[uUlL]+$/, "")) : Number.NaN;
    return Number.isNaN(value) ? { first, last, kind: "unknown" } : { first, last, kind: "number", value };
  }
}

/** Undefined where the value depends on something unknown. */
export function evaluate(condition: Condition, values: MacroValues): number | undefined {
  if (condition.kind === "unknown") return undefined;
  if (condition.kind === "number") return condition.value;
  if (condition.kind !== "operation") {
    const value = values(condition.name);
    if (value === undefined) return undefined;
    return condition.kind === "defined" ? Number(value !== null) : (value ?? 0);
  }
  const { operator, operands } = condition;
  const a = evaluate(operands[0] as Condition, values);
  if (operands.length === 1) return a === undefined || operator === "(" ? a : operator === "!" ? Number(!a) : -a;
  return applyOperator(operator, a, evaluate(operands[1] as Condition, values));
}

/** The numbers, macros and `defined` tests of a condition, left to right. */
export function leavesOf(condition: Condition | undefined): Condition[] {
  if (!condition) return [];
  return condition.kind === "operation" ? joined(condition.operands.map(leavesOf)) : [condition];
}

/** The macros that conditions name, with repeats. */
export function macrosIn(conditions: readonly (Condition | undefined)[]): string[] {
  return picked(joined(conditions.map(leavesOf)), (leaf) => ("name" in leaf ? leaf.name : undefined));
}
