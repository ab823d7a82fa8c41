// C++ expressions with their types, and the conversions between them that keep a register's bits.

import type { Operand } from "./syntax.js";
import { Unsupported } from "./unsupported.js";

export interface Type {
  kind: "unsigned" | "signed" | "float" | "predicate";
  bits: number;
}

export interface Value {
  text: string;
  type: Type;
  /** The C++ type may be any that fits the register: an asm operand can be signed, an enum or a pointer. */
  loose?: boolean;
  /** Needs parentheses under an operator. */
  compound?: boolean;
}

export const unsigned = (bits: number): Type => ({ kind: "unsigned", bits });
const signed = (bits: number): Type => ({ kind: "signed", bits });
export const U16 = unsigned(16);
export const U32 = unsigned(32);
export const U64 = unsigned(64);
export const S32 = signed(32);
export const S64 = signed(64);
export const F32: Type = { kind: "float", bits: 32 };
export const F64: Type = { kind: "float", bits: 64 };
export const PREDICATE: Type = { kind: "predicate", bits: 1 };

/** The type that holds a PTX type. The 16-bit float formats travel as their bits. */
export function typeOf(ptxType: string): Type {
  const integer = /^([bus])(8|16|32|64)$/.exec(ptxType);
  if (integer) return (integer[1] === "s" ? signed : unsigned)(Number(integer[2]));
  if (/^b?f16$/.test(ptxType)) return U16;
  if (/^b?f16x2$/.test(ptxType)) return U32;
  if (ptxType === "f32") return F32;
  if (ptxType === "f64") return F64;
  if (ptxType === "pred") return PREDICATE;
  throw new Unsupported(`the type .${ptxType} is not translated`);
}

export function spell(type: Type): string {
  if (type.kind === "predicate") return "bool";
  if (type.kind === "float") return type.bits === 32 ? "float" : "double";
  return `${type.kind === "unsigned" ? "u" : ""}int${type.bits}_t`;
}

export const isInteger = (type: Type): boolean => type.kind === "unsigned" || type.kind === "signed";
const sameType = (a: Type, b: Type): boolean => a.kind === b.kind && a.bits === b.bits;
const enclosed = (value: Value): string => (value.compound ? `(${value.text})` : value.text);

export function call(name: string, args: (Value | string)[], type: Type): Value {
  return { text: `${name}(${args.map((arg) => (typeof arg === "string" ? arg : arg.text)).join(", ")})`, type };
}

/** A call of a function in support/ptx/. */
export function helper(name: string, args: (Value | string)[], type: Type): Value {
  return call(`hipify::ptx::${name}`, args, type);
}

export function binary(left: Value, operator: string, right: Value, type = left.type): Value {
  return { text: `${enclosed(left)} ${operator} ${enclosed(right)}`, type, compound: true };
}

export function unary(operator: string, operand: Value): Value {
  return { text: operator + enclosed(operand), type: operand.type, compound: true };
}

export function conditional(test: Value, then: Value, otherwise: Value): Value {
  return { text: `${enclosed(test)} ? ${enclosed(then)} : ${enclosed(otherwise)}`, type: then.type, compound: true };
}

/** C++'s own conversion, which keeps the number. */
export function cast(value: Value, type: Type): Value {
  return sameType(value.type, type) && !value.loose ? value : call(spell(type), [value], type);
}

/** The same bits on the other side of the divide between floats and integers. Integers keep their type. */
export function sameBits(value: Value, type: Type): Value {
  const from = value.type;
  if (sameType(from, type) || (isInteger(from) && isInteger(type))) return value;
  if (from.kind === "float" && isInteger(type)) return helper(`as_b${from.bits}`, [value], unsigned(from.bits));
  if (isInteger(from) && type.kind === "float")
    return helper(`as_f${type.bits}`, [cast(value, unsigned(type.bits))], type);
  throw new Unsupported(`a ${spell(from)} stands where a ${spell(type)} is expected`);
}

export function integer(number: bigint | number, type: Type): Value {
  if (type.kind === "predicate") return { text: String(BigInt(number) !== 0n), type };
  const value = (type.kind === "signed" ? BigInt.asIntN : BigInt.asUintN)(type.bits, BigInt(number));
  if (value < -0x7fffffffn) return call(spell(type), [integer(value, unsigned(type.bits))], type);
  const digits = value > 255n ? `0x${value.toString(16)}` : String(value);
  // A literal is an int, so one that stands for a wider or an unsigned type needs a cast under an operator.
  return { text: digits, type, loose: !sameType(type, S32), compound: value < 0n };
}

function decimal(number: number, type: Type): Value {
  const value = type.bits === 32 ? Math.fround(number) : number;
  if (!Number.isFinite(value)) throw new Unsupported(`the constant ${number} is out of range`);
  let digits = 1;
  const round = type.bits === 32 ? Math.fround : Number;
  while (round(Number(value.toPrecision(digits))) !== value) digits++;
  const shortest = Object.is(value, -0) ? "-0" : String(Number(value.toPrecision(digits)));
  const text = (/[.e]/.test(shortest) ? shortest : `${shortest}.0`) + (type.bits === 32 ? "f" : "");
  return { text, type, compound: text.startsWith("-") };
}

/** A literal operand as a value of the instruction's type, or undefined for any other operand. */
export function literal(operand: Operand, type: Type): Value | undefined {
  if (operand.kind === "integer") {
    if (type.kind === "float") throw new Unsupported("an integer constant stands where a float is expected");
    return integer(operand.value, type);
  }
  if (operand.kind === "decimal") return sameBits(decimal(operand.value, type.bits === 64 ? F64 : F32), type);
  if (operand.kind !== "float-bits") return undefined;
  if (type.kind !== "float") return integer(operand.bits, type);
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, operand.bits);
  const number = operand.width === 32 ? view.getFloat32(4) : view.getFloat64(0);
  if (Number.isFinite(number)) return decimal(number, type);
  const own = operand.width === 32 ? F32 : F64;
  return cast(helper(`as_f${own.bits}`, [`0x${operand.bits.toString(16)}`], own), type);
}
