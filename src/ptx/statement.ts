// What the translator takes and gives.

/** One `"constraint"(expression)` of an asm statement. */
export interface AsmOperand {
  /** Without its quotes: `=r`. */
  constraint: string;
  expression: string;
  /** What the expression's declaration shows, where it is known. Anything else may be a pointer or an enum. */
  declared?: "arithmetic" | "other";
}

export interface AsmStatement {
  /** The value of the string, with its escapes resolved. */
  template: string;
  /** The outputs, then the inputs. */
  operands: AsmOperand[];
  /** The operands may be macro parameters, which can stand for any expression. */
  inMacro?: boolean;
  isVolatile?: boolean;
  /** Directly in the body of a `__global__` function, where `exit` is a `return`. */
  inKernel?: boolean;
  /** Warps have the hardware's width, so PTX's 32-bit lane masks have no meaning. */
  nativeWarp?: boolean;
  /** The C++ expression that holds the carry flag, where other asm statements share it. */
  carry?: string;
}

/** A stretch of C++, or the position of the asm operand whose expression goes there. */
export type Piece = string | number;

export interface Caveat {
  message: string;
  advice: string;
}

export interface Translated {
  ok: true;
  /** C++ statements, each with its semicolon. */
  statements: Piece[][];
  /** The comments in the template. */
  comments: string[];
  /** The files in support/ that the statements need. */
  headers: string[];
  /** How the result differs on an AMD GPU. */
  caveats: Caveat[];
}

export interface Refused {
  ok: false;
  /** The instruction at fault, with its modifiers. */
  instruction?: string;
  reason: string;
  advice: string;
}

export type Translation = Translated | Refused;
