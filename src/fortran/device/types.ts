// Fortran's types and bounds in C++.

import { lookUp } from "../../mappings/read.js";
import type { FortranPlace } from "../model/lookup.js";
import type { FortranName } from "../model/scope.js";
import { intrinsicNamed, typedOf } from "../model/typing.js";
import type { Expression } from "../syntax/expression.js";
import { childrenOf } from "../syntax/expression.js";
import type { TypeSpec } from "../syntax/forms.js";
import { Untranslatable } from "../syntax/statement.js";
import type { DeviceContext } from "./context.js";
import { placeOfName } from "./context.js";
import { cppName } from "./names.js";
import { isImplicitVariable, THREAD_VARIABLES } from "./undeclared.js";

const PLAIN: Record<string, string> = {
  "Integer<4>": "int",
  "Integer<8>": "long",
  "Real<4>": "float",
  "Real<8>": "double",
};
const TEMPLATES: Record<string, string> = { integer: "Integer", real: "Real", complex: "Complex", logical: "Logical" };
const BUILT_IN: Record<string, [name: string, header?: string]> = {
  dim3: ["Dim3"],
  c_ptr: ["c_ptr"],
  c_devptr: ["c_devptr"],
  curandstatexorwow: ["curandStateXORWOW", "fortran_random.h"],
  thread_group: ["thread_group", "fortran_groups.h"],
  grid_group: ["grid_group", "fortran_groups.h"],
  coalesced_group: ["coalesced_group", "fortran_groups.h"],
};

export function cppType(context: DeviceContext, type: TypeSpec | undefined, place: FortranPlace): string {
  if (!type) throw new Untranslatable("a variable here has no type");
  if (type.base === "type") return derivedType(context, type.name ?? "", place);
  const template = TEMPLATES[type.base];
  if (!template) throw new Untranslatable(`${type.text} is not translated in device code`);
  if (!type.kind && type.base === "real") return context.defaultReal;
  if (!type.kind && type.base === "integer" && context.port.settings.hasLongIntegers)
    throw new Untranslatable("the build has -i8, which is not translated", "Give the integers their kinds.");
  const kind = type.kind ? context.cpp(type.kind, place) : type.base === "complex" ? "default_real" : "4";
  if (/^(?:real|complex)$/.test(type.base) && /^(?:2|10|16)$/.test(kind))
    throw new Untranslatable(`${type.text} is not translated in device code`);
  return withKind(template, kind);
}

export function withKind(template: string, kind: string): string {
  const type = `${template}<${/>/.test(kind) ? `(${kind})` : kind}>`;
  return PLAIN[type] ?? type;
}

export function derivedType(context: DeviceContext, word: string, place: FortranPlace): string {
  const own = context.lookup.find(word, place, "type");
  if (own) return context.qualified(own.scope, cppName(own.name));
  const [name, header] = lookUp(BUILT_IN, context.lookup.outsideName(word, place.scope)) ?? [];
  if (!name) throw new Untranslatable(`the type ${word} is not translated in device code`);
  if (header) context.needs.headers.add(header);
  return name;
}

export function elementType(context: DeviceContext, name: FortranName): string {
  const type = cppType(context, context.lookup.typeOf(name), placeOfName(name));
  return name.attributes.has("volatile") ? `volatile ${type}` : type;
}

export function isAssumedShape({ dimensions }: FortranName): boolean {
  return !!dimensions?.some((one) => one.kind === "range" && !one.to);
}

export function isAssumedSize({ dimensions }: FortranName): boolean {
  return !!dimensions?.at(-1)?.text.endsWith("*");
}

/** Whether C++ can compute it while it compiles. */
export function isConstant(context: DeviceContext, expression: Expression, place: FortranPlace): boolean {
  if (expression.kind === "star" || expression.kind === "array") return false;
  if (expression.kind === "name") {
    const name = context.lookup.find(expression.word, place);
    return name
      ? isConstantScalar(context, name)
      : !isImplicitVariable(context, expression, place) && !THREAD_VARIABLES.has(expression.word);
  }
  if (expression.kind === "apply") {
    const intrinsic =
      expression.target.kind === "name" ? intrinsicNamed(expression.target.word, context.lookup, place) : undefined;
    const isExact =
      typedOf(expression, context.lookup, place).base === "integer" || !/mod|sign|abs/i.test(expression.target.text);
    return (
      intrinsic?.form === "type" ||
      (!!intrinsic?.isConstant && isExact && expression.args.every((one) => isConstant(context, one, place)))
    );
  }
  if (
    expression.kind === "binary" &&
    expression.operator === "**" &&
    typedOf(expression.right, context.lookup, place).base !== "integer"
  )
    return false;
  return childrenOf(expression).every((one) => isConstant(context, one, place));
}

const constants = new WeakMap<FortranName, boolean>();

export function isConstantScalar(context: DeviceContext, name: FortranName): boolean {
  if (name.kind !== "parameter" || name.dimensions || !name.initial) return false;
  if (!constants.has(name)) {
    constants.set(name, false);
    constants.set(name, isConstant(context, name.initial, placeOfName(name)));
  }
  return constants.get(name) as boolean;
}

export function hasConstantShape(context: DeviceContext, name: FortranName): boolean {
  return !isAssumedShape(name) && !!name.dimensions?.every((one) => isConstant(context, one, placeOfName(name)));
}

/** Each dimension as an argument: `both` is the function that takes a lower bound too. */
export function boundsOf(context: DeviceContext, name: FortranName, both: "span" | "Bounds"): string[] {
  const bound = (one: Expression | undefined): string =>
    one && one.kind !== "star" ? context.cpp(one, placeOfName(name)) : "1";
  return (name.dimensions ?? []).map((one) =>
    one.kind === "range" ? `${both}(${bound(one.from)}, ${bound(one.to)})` : bound(one),
  );
}

/** The type of a variable that holds its own elements. */
export function storageType(context: DeviceContext, name: FortranName): string {
  const element = elementType(context, name);
  if (!name.dimensions) return element;
  if (!hasConstantShape(context, name)) return `Automatic<${element}, ${name.dimensions.length}>`;
  return `Fixed<${element}, ${boundsOf(context, name, "span").join(", ")}>`;
}
