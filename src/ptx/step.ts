import type { Frame } from "./frame.js";
import type { Instruction, Operand } from "./syntax.js";
import { Unsupported } from "./unsupported.js";
import {
  binary,
  cast,
  isInteger,
  literal,
  PREDICATE,
  S64,
  sameBits,
  type Type,
  typeOf,
  U64,
  unary,
  type Value,
} from "./values.js";

/** Writes the C++ for one instruction. It reads every source before it writes a destination. */
export type Translator = (step: Step) => void;

/** Opcode to translator. */
export type InstructionSet = Record<string, Translator>;

const TYPE_MODIFIER = /^(?:[bus]\d+(?:x\d)?|b?f16(?:x2)?|t?f32(?:x2)?|f64|pred|u?e\dm\d(?:x\d)?)$/;

/** One instruction while it is translated: its modifiers, its operands and the statements made for it. */
export class Step {
  readonly opcode: string;
  /** The type modifiers in their order, the destination's first. */
  readonly types: string[];
  readonly statements: string[] = [];
  private readonly modifiers: string[];
  private operandsUsed = 0;

  constructor(
    private readonly instruction: Instruction,
    readonly frame: Frame,
  ) {
    const [opcode = "", ...rest] = instruction.name.split(".");
    this.opcode = opcode;
    this.types = rest.filter((part) => TYPE_MODIFIER.test(part));
    this.modifiers = rest.filter((part) => !TYPE_MODIFIER.test(part));
  }

  get operandCount(): number {
    return this.instruction.operands.length;
  }

  type(position = 0): Type {
    const name = this.types[position];
    if (name === undefined) throw new Unsupported("a type modifier is missing");
    return typeOf(name);
  }

  has(name: string): boolean {
    return this.modifiers.includes(name);
  }

  /** Uses up the first of these modifiers that the instruction has. */
  take<Name extends string>(...names: Name[]): Name | undefined {
    const position = this.modifiers.findIndex((modifier) => names.includes(modifier as Name));
    return position < 0 ? undefined : (this.modifiers.splice(position, 1)[0] as Name);
  }

  require<Name extends string>(...names: Name[]): Name {
    const name = this.take(...names);
    if (name === undefined) throw new Unsupported(`only the forms with .${names.join(", .")} are translated`);
    return name;
  }

  /** Uses up modifiers that do not change the result. */
  ignore(pattern: RegExp): void {
    for (const modifier of this.modifiers.filter((name) => pattern.test(name))) this.take(modifier);
  }

  /** Nothing is dropped silently: whatever the translator did not ask for makes the instruction unsupported. */
  finish(): void {
    if (this.modifiers.length > 0) throw new Unsupported(`the modifier .${this.modifiers[0]} is not translated`);
    if (this.operandsUsed < this.operandCount)
      throw new Unsupported("the form with this many operands is not translated");
  }

  operand(position: number): Operand {
    const operand = this.instruction.operands[position];
    if (!operand) throw new Unsupported("an operand is missing");
    this.operandsUsed = Math.max(this.operandsUsed, position + 1);
    return operand;
  }

  /** A source as an expression of exactly this type, for use under an operator. */
  read(source: number | Operand, type: Type): Value {
    return cast(this.bits(source, type), type);
  }

  /** `read` for the right side of an operator, where the left side's type converts a literal. */
  beside(source: number, type: Type): Value {
    return literal(this.operand(source), type) ?? this.read(source, type);
  }

  /** A source for a parameter of this type, without the cast that the call makes anyway. */
  pass(source: number | Operand, type: Type): Value {
    const value = this.bits(source, type);
    const mayBePointer = value.loose && value.type.bits === 64 && !/^-?\d/.test(value.text);
    return mayBePointer ? cast(value, type) : { ...value, loose: value.loose || value.type.kind !== type.kind };
  }

  /** `pass` for the operands that follow the destination. */
  sources(...types: Type[]): Value[] {
    return types.map((type, index) => this.pass(index + 1, type));
  }

  /** The number that `[base+offset]` stands for. */
  address(position: number, type: Type): Value {
    const operand = this.operand(position);
    if (operand.kind !== "address") throw new Unsupported("an address in brackets is expected");
    const base = operand.at.kind === "binary" ? leftmost(operand.at) : operand.at;
    if (this.bits(base, U64).type.bits < type.bits) throw new Unsupported("its address is not a 64-bit pointer");
    return this.read(operand.at, type);
  }

  write(target: number | Operand, value: Value): void {
    const operand = typeof target === "number" ? this.operand(target) : target;
    if (operand.kind !== "name" || operand.selector)
      throw new Unsupported("this kind of destination is not translated");
    if (operand.name !== "_") this.statements.push(this.frame.assign(operand.name, value));
  }

  /** The first operand, split where it is `value|predicate`. */
  destinations(): [Operand, Operand?] {
    const operand = this.operand(0);
    return operand.kind === "binary" && operand.operator === "|" ? [operand.left, operand.right] : [operand];
  }

  /** An expression that runs for its effect. */
  run(expression: Value | string): void {
    this.statements.push(`${typeof expression === "string" ? expression : expression.text};`);
  }

  /** Evaluates a value once, into a local. */
  keep(value: Value, purpose: string): Value {
    const name = this.frame.freshName(purpose);
    this.statements.push(`const auto ${name} = ${value.text};`);
    return { text: name, type: value.type };
  }

  private bits(source: number | Operand, type: Type): Value {
    const operand = typeof source === "number" ? this.operand(source) : source;
    const constant = literal(operand, type);
    if (constant) return constant;
    if (operand.kind === "name") return sameBits(this.frame.read(operand.name, operand.selector), type);
    if (operand.kind === "unary" && operand.operator === "!") return unary("!", this.read(operand.operand, PREDICATE));
    if (operand.kind === "binary" && isInteger(type)) {
      const wide = operand.operator === ">>" ? S64 : U64;
      const right = literal(operand.right, wide) ?? this.read(operand.right, wide);
      return binary(this.read(operand.left, wide), operand.operator, right);
    }
    throw new Unsupported("this kind of operand is not translated");
  }
}

function leftmost(operand: Operand): Operand {
  return operand.kind === "binary" ? leftmost(operand.left) : operand;
}
