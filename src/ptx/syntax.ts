// The syntax tree of an inline PTX template.

export type Operand =
  /** `%0`, `%laneid` or a declared register. The selector is what follows a dot: `x` in `%tid.x`, `b0` in `%1.b0`. */
  | { kind: "name"; name: string; selector?: string }
  | { kind: "integer"; value: bigint }
  | { kind: "decimal"; value: number }
  /** `0f3F800000` or `0d3FF0000000000000`. */
  | { kind: "float-bits"; bits: bigint; width: 32 | 64 }
  | { kind: "vector"; items: Operand[] }
  | { kind: "address"; at: Operand }
  | { kind: "unary"; operator: string; operand: Operand }
  /** Arithmetic on something that is no literal, or the two results `value|predicate`. */
  | { kind: "binary"; operator: string; left: Operand; right: Operand };

export interface Instruction {
  kind: "instruction";
  /** With its modifiers: `ld.global.u32`. */
  name: string;
  guard?: Operand;
  operands: Operand[];
}

export interface Declaration {
  kind: "declaration";
  type: string;
  /** `r<4>` declares `r0` to `r3`. */
  registers: { name: string; count?: number }[];
}

export type Statement = Instruction | Declaration | { kind: "open" } | { kind: "close" };

export interface Template {
  statements: Statement[];
  comments: string[];
}
