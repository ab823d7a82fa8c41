// Parses Fortran's expressions.

import type { TokenRange } from "../../scan/directives.js";
import { picked } from "../../text/lists.js";
import { type FortranStatement, Untranslatable } from "./statement.js";

interface Placed extends TokenRange {
  /** As it is written. */
  text: string;
}

export type Expression = Placed &
  (
    | { kind: "number" | "string" | "logical" | "star" }
    | { kind: "name"; word: string }
    /** A call, an element or a section: the syntax is the same. */
    | { kind: "apply"; target: Expression; args: Actual[] }
    | { kind: "member"; target: Expression; word: string }
    | { kind: "unary"; operator: string; operand: Expression }
    | { kind: "binary"; operator: string; left: Expression; right: Expression }
    /** With two items it is a complex number, or the sizes of a launch. */
    | { kind: "parentheses"; items: Expression[] }
    | { kind: "array"; items: Expression[]; type?: TokenRange }
    | { kind: "range"; from?: Expression; to?: Expression; step?: Expression }
  );

export type Actual = Expression & { keyword?: string };

/** How tightly each operator binds. */
const LEVELS = new Map(
  [
    [".eqv.", ".neqv.", ".xor."],
    [".or."],
    [".and."],
    [],
    ["==", "/=", "<", "<=", ">", ">="],
    ["//"],
    ["+", "-"],
    ["*", "/"],
    ["**"],
  ].flatMap((operators, index) => operators.map((operator) => [operator, index + 1] as const)),
);
const [NOT, SIGN, POWER] = [4, 7, 9];

export function parseExpression(statement: FortranStatement, { first, last }: TokenRange): Expression {
  const parser = new Parser(statement, first, last);
  const expression = parser.expression(0);
  if (parser.at <= last) throw unreadable(statement, first, last);
  return expression;
}

/** The name at `first`, with the subscripts and components that follow it. */
export function parseDesignator(statement: FortranStatement, first: number): Expression {
  return new Parser(statement, first, statement.last).primary();
}

export function parseActuals(statement: FortranStatement, open: number): Actual[] {
  return statement.itemsIn(open).map((item) => parseActual(statement, item));
}

export function parseActual(statement: FortranStatement, { first, last }: TokenRange): Actual {
  if (statement.isName(first) && statement.word(first + 1) === "=" && first < last)
    return { ...parseActual(statement, { first: first + 2, last }), keyword: statement.word(first) };
  const placed = { first, last, text: statement.source(first, last) };
  if (placed.text === "*") return { ...placed, kind: "star" };
  const both = statement.find("::", first, last);
  if (both < 0 && statement.find(":", first, last) < 0) return parseExpression(statement, placed);
  const parts =
    both < 0 ? statement.items(first, last, ":") : [{ first, last: both - 1 }, undefined, { first: both + 1, last }];
  const [from, to, step] = parts.map((part) =>
    part && part.first <= part.last ? parseActual(statement, part) : undefined,
  );
  return { ...placed, kind: "range", from, to, step };
}

export function childrenOf(expression: Expression): Expression[] {
  if (expression.kind === "apply") return [expression.target, ...expression.args];
  if (expression.kind === "member") return [expression.target];
  if (expression.kind === "unary") return [expression.operand];
  if (expression.kind === "binary") return [expression.left, expression.right];
  if (expression.kind === "parentheses" || expression.kind === "array") return expression.items;
  return expression.kind === "range" ? picked([expression.from, expression.to, expression.step], (one) => one) : [];
}

/** The expression and all that it is made of. */
export function partsOf(expression: Expression): Expression[] {
  const parts = [expression];
  for (const part of parts) for (const child of childrenOf(part)) parts.push(child);
  return parts;
}

/** The name that a designator starts with. */
export function rootOf(expression: Expression): string | undefined {
  if (expression.kind === "apply" || expression.kind === "member") return rootOf(expression.target);
  return expression.kind === "name" ? expression.word : undefined;
}

function unreadable(statement: FortranStatement, first: number, last: number): Untranslatable {
  return new Untranslatable(`the expression ${statement.source(first, last) || "here"} is not understood`);
}

class Parser {
  constructor(
    private readonly statement: FortranStatement,
    public at: number,
    private readonly last: number,
  ) {}

  expression(least: number): Expression {
    const first = this.at;
    const word = this.next();
    let left: Expression;
    if (word === ".not." || word === "-" || word === "+") {
      this.at++;
      const operand = this.expression(word === ".not." ? NOT : Math.max(least, SIGN + 1));
      left = this.placed(first, { kind: "unary", operator: word, operand });
    } else left = this.primary();
    for (
      let level = LEVELS.get(this.next()) ?? -1;
      level >= Math.max(1, least);
      level = LEVELS.get(this.next()) ?? -1
    ) {
      const operator = this.statement.word(this.at++);
      const right = this.expression(level === POWER ? level : level + 1);
      left = this.placed(first, { kind: "binary", operator, left, right });
    }
    return left;
  }

  primary(): Expression {
    const { statement } = this;
    const first = this.at;
    const token = first <= this.last ? statement.tokens[first] : undefined;
    if (!token) throw unreadable(statement, first, this.last);
    this.at = statement.after(first);
    if (token.word === "(" || token.word === "[") return this.bracketed(first);
    if (token.kind === "number" || token.kind === "string") return this.placed(first, { kind: token.kind });
    if (/^\.(?:true|false)\./.test(token.word)) return this.placed(first, { kind: "logical" });
    if (token.kind !== "name") throw unreadable(statement, first, this.last);
    if (/^[boz]$/.test(token.word) && statement.tokens[this.at]?.kind === "string") {
      this.at++;
      return this.placed(first, { kind: "number" });
    }
    let target: Expression = this.placed(first, { kind: "name", word: token.word });
    for (let word = this.next(); word === "(" || (word === "%" && statement.isName(this.at + 1)); word = this.next()) {
      const open = this.at;
      this.at = word === "(" ? statement.after(open) : open + 2;
      target =
        word === "("
          ? this.placed(first, { kind: "apply", target, args: parseActuals(statement, open) })
          : this.placed(first, { kind: "member", target, word: statement.word(open + 1) });
    }
    return target;
  }

  private bracketed(open: number): Expression {
    const { statement } = this;
    const close = statement.partner(open);
    const slashes = Number(statement.word(open) === "(" && statement.word(open + 1) === "/");
    const isArray = statement.word(open) === "[" || slashes === 1;
    const colons = isArray ? statement.find("::", open + 1, close - 1) : -1;
    const ranges = statement.items(colons < 0 ? open + 1 + slashes : colons + 1, close - 1 - slashes);
    const items = ranges.map((item) => parseActual(statement, item));
    if (!isArray) return this.placed(open, { kind: "parentheses", items });
    const type = colons < 0 ? undefined : { first: open + 1 + slashes, last: colons - 1 };
    return this.placed(open, { kind: "array", items, type });
  }

  private next(): string {
    return this.at <= this.last ? this.statement.word(this.at) : "";
  }

  /** Without a spread, which costs V8 ten times as much. */
  private placed<const Node extends object>(first: number, node: Node): Node & Placed {
    const placed = node as Node & Placed;
    placed.first = first;
    placed.last = this.at - 1;
    placed.text = this.statement.source(first, this.at - 1);
    return placed;
  }
}
