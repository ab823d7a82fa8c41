import type { Declaration, Instruction, Operand, Statement, Template } from "./syntax.js";
import { Unsupported } from "./unsupported.js";

const COMMENT = /\/\/([^\n]*)|\/\*([\s\S]*?)\*\//g;
const TOKEN =
  /0[xXfFdDbB][\da-fA-F]+U?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?U?|[%.]?[\w$]+(?:(?:\.|::)\w+)*|<<|>>|[^\s]/g;
const NAME = /^(?:%[\w$]|[A-Za-z_$])/;
const MAX_NESTING = 64;

type Fold = (left: bigint, right: bigint) => bigint;

const BINARY = new Map<string, { precedence: number; fold: Fold }>([
  ["|", { precedence: 1, fold: (a, b) => a | b }],
  ["^", { precedence: 2, fold: (a, b) => a ^ b }],
  ["&", { precedence: 3, fold: (a, b) => a & b }],
  ["<<", { precedence: 4, fold: (a, b) => a << (b & 63n) }],
  [">>", { precedence: 4, fold: (a, b) => a >> (b & 63n) }],
  ["+", { precedence: 5, fold: (a, b) => a + b }],
  ["-", { precedence: 5, fold: (a, b) => a - b }],
  ["*", { precedence: 6, fold: (a, b) => a * b }],
]);

export function withoutComments(template: string): string {
  return template.replace(COMMENT, " ");
}

/** The texts of the comments that are not empty. */
export function commentsIn(text: string): string[] {
  return [...text.matchAll(COMMENT)].map((match) => (match[1] ?? match[2] ?? "").trim()).filter(Boolean);
}

/** Parses the value of an asm statement's string. Throws `Unsupported` on labels, directives and broken text. */
export function parseTemplate(template: string): Template {
  const tokens = withoutComments(template).replaceAll("%%", "%").match(TOKEN) ?? [];
  return { statements: new Parser(tokens).statements(), comments: commentsIn(template) };
}

class Parser {
  private position = 0;
  private nesting = 0;

  constructor(private readonly tokens: string[]) {}

  statements(): Statement[] {
    const statements: Statement[] = [];
    while (this.peek() !== undefined) {
      if (this.accept(";")) continue;
      if (this.accept("{")) statements.push({ kind: "open" });
      else if (this.accept("}")) statements.push({ kind: "close" });
      else statements.push(this.peek()?.startsWith(".") ? this.declaration() : this.instruction());
    }
    return statements;
  }

  private declaration(): Declaration {
    let directive = "";
    while (this.peek()?.startsWith(".")) directive += this.next();
    const type = /^\.reg\.(\w+)$/.exec(directive)?.[1];
    if (!type) throw new Unsupported(`the directive ${directive} has no C++ form`);
    const registers = this.list(() => {
      const name = this.next();
      if (!this.accept("<")) return { name };
      const count = Number(this.next());
      this.expect(">");
      return { name, count };
    });
    this.expect(";");
    return { kind: "declaration", type, registers };
  }

  private instruction(): Instruction {
    const guard = this.accept("@") ? this.unary() : undefined;
    let name = this.next();
    if (this.accept(":")) throw new Unsupported(`it has the label ${name}`, "Write the branch or loop in C++.");
    while (/^\.[A-Za-z]/.test(this.peek() ?? "")) name += this.next();
    const operands = this.peek() === ";" ? [] : this.list(() => this.expression());
    this.expect(";");
    return { kind: "instruction", name, guard, operands };
  }

  private expression(above = 0): Operand {
    let left = this.unary();
    for (let length = 0; ; length++) {
      const operator = this.peek() ?? "";
      const binary = BINARY.get(operator);
      if (!binary || binary.precedence <= above) return left;
      if (length > MAX_NESTING) throw new Unsupported("an operand is too long");
      this.next();
      const right = this.expression(binary.precedence);
      left =
        left.kind === "integer" && right.kind === "integer"
          ? { kind: "integer", value: BigInt.asIntN(64, binary.fold(left.value, right.value)) }
          : { kind: "binary", operator, left, right };
    }
  }

  private unary(): Operand {
    if (++this.nesting > MAX_NESTING) throw new Unsupported("an operand is nested too deeply");
    const token = this.next();
    const operand = "+-~!".includes(token) ? applyUnary(token, this.unary()) : this.primary(token);
    this.nesting--;
    return operand;
  }

  private primary(token: string): Operand {
    if (token === "(") return this.closedBy(")", this.expression());
    if (token === "[") return this.closedBy("]", { kind: "address", at: this.expression() });
    if (token === "{") return this.closedBy("}", { kind: "vector", items: this.list(() => this.expression()) });
    if (token === "WARP_SZ") return { kind: "integer", value: 32n };
    if (!NAME.test(token)) return parseNumber(token);
    const [name = token, ...selectors] = token.split(".");
    return selectors.length > 0 ? { kind: "name", name, selector: selectors.join(".") } : { kind: "name", name };
  }

  private closedBy(token: string, operand: Operand): Operand {
    this.expect(token);
    return operand;
  }

  private list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return items;
  }

  private peek(): string | undefined {
    return this.tokens[this.position];
  }

  private next(): string {
    const token = this.tokens[this.position++];
    if (token === undefined) throw new Unsupported("the text ends inside an instruction");
    return token;
  }

  private accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.position++;
    return true;
  }

  private expect(token: string): void {
    const found = this.next();
    if (found !== token) throw new Unsupported(`"${found}" stands where "${token}" is expected`);
  }
}

function applyUnary(operator: string, operand: Operand): Operand {
  if (operator === "+") return operand;
  if (operand.kind === "integer" && operator === "-") return { kind: "integer", value: -operand.value };
  if (operand.kind === "integer" && operator === "~") return { kind: "integer", value: ~operand.value };
  if (operand.kind === "decimal" && operator === "-") return { kind: "decimal", value: -operand.value };
  return { kind: "unary", operator, operand };
}

function parseNumber(token: string): Operand {
  if (/^0f[\da-f]{8}$/i.test(token)) return { kind: "float-bits", bits: BigInt(`0x${token.slice(2)}`), width: 32 };
  if (/^0d[\da-f]{16}$/i.test(token)) return { kind: "float-bits", bits: BigInt(`0x${token.slice(2)}`), width: 64 };
  const digits = token.replace(/U$/, "");
  if (/^0[0-7]+$/.test(digits)) return { kind: "integer", value: BigInt(`0o${digits}`) };
  if (/^(?:0x[\da-f]+|0b[01]+|\d+)$/i.test(digits)) return { kind: "integer", value: BigInt(digits) };
  if (Number.isFinite(Number(token))) return { kind: "decimal", value: Number(token) };
  throw new Unsupported(`"${token}" stands where an operand is expected`);
}
