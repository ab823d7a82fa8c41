// Fortran's expressions in C++. The operators that both languages have bind alike, so brackets stay as they are.

import { isModuleData } from "../model/device-needs.js";
import { KNOWN_KINDS } from "../model/kinds.js";
import type { FortranPlace } from "../model/lookup.js";
import type { FortranName } from "../model/scope.js";
import { isDynamic } from "../model/scope.js";
import { typedOf } from "../model/typing.js";
import type { Expression } from "../syntax/expression.js";
import { typeSpecAt } from "../syntax/forms.js";
import { Untranslatable } from "../syntax/statement.js";
import { cppApplication } from "./calls.js";
import { type DeviceContext, keyOf, placeOfName } from "./context.js";
import { CPP_OPERATORS, cppName, deviceSpecificsOf, genericName } from "./names.js";
import { boundsOf, cppType, elementType, isConstantScalar, withKind } from "./types.js";
import type { Named } from "./undeclared.js";
import { isImplicitVariable, macroReference, THREAD_VARIABLES } from "./undeclared.js";

const AS_FUNCTIONS = new Map(Object.entries({ "**": "power", ".eqv.": "eqv", ".neqv.": "neqv", ".xor.": "neqv" }));

export function cppExpression(context: DeviceContext, expression: Expression, place: FortranPlace): string {
  const captured = context.captures.size > 0 ? context.captures.get(keyOf(expression)) : undefined;
  if (captured) return captured;
  const cpp = (one: Expression): string => cppExpression(context, one, place);
  switch (expression.kind) {
    case "number":
      return cppNumber(context, expression.text, place);
    case "logical":
      return String(/true/i.test(expression.text));
    case "name":
      return cppReference(context, expression, place);
    case "member":
      return `${cpp(expression.target)}.${memberName(context, expression, place)}`;
    case "apply":
      return cppApplication(context, expression, place);
    case "unary": {
      const operand = cpp(expression.operand);
      const needsBrackets =
        expression.operand.kind === "unary" ||
        (expression.operator === ".not." && expression.operand.kind === "binary");
      return `${CPP_OPERATORS.get(expression.operator) ?? expression.operator}${needsBrackets ? `(${operand})` : operand}`;
    }
    case "binary": {
      const { operator, left, right } = expression;
      if (operator === "//") break;
      const name = AS_FUNCTIONS.get(operator);
      useDefinedOperator(context, operator, place);
      return name
        ? `${name}(${cpp(left)}, ${cpp(right)})`
        : `${cpp(left)} ${CPP_OPERATORS.get(operator) ?? operator} ${cpp(right)}`;
    }
    case "parentheses":
      return `${expression.items.length > 1 ? "complex_of" : ""}(${expression.items.map(cpp).join(", ")})`;
    case "array":
      return `array_of(${cppItems(context, expression, place).join(", ")})`;
    case "range": {
      const parts = [expression.from, expression.to, expression.step].map((one) => (one ? cpp(one) : "_"));
      return `range(${parts.join(", ").replace(/(?:(?:^|, )_)+$/, "")})`;
    }
  }
  throw new Untranslatable(`${expression.text} is not translated in device code, which has no characters`);
}

export function cppItems(
  context: DeviceContext,
  { items, type }: Expression & { kind: "array" },
  place: FortranPlace,
): string[] {
  const spec = type && typeSpecAt(place.statement, type.first)?.type;
  return items.map((item) => {
    if (
      (item.kind === "parentheses" && item.items.some((one) => "keyword" in one)) ||
      typedOf(item, context.lookup, place).rank > 0
    )
      throw new Untranslatable(
        "an array constructor in device code may list only scalars",
        "Fill the array in a loop.",
      );
    const value = cppExpression(context, item, place);
    return spec ? `${cppType(context, spec, place)}(${value})` : value;
  });
}

export function useDefinedOperator(context: DeviceContext, operator: string, place: FortranPlace): boolean {
  const generics = context.lookup
    .findAll(operator === "=" ? "assignment(=)" : `operator(${operator})`, place.scope)
    .filter((one) => deviceSpecificsOf(one, context.lookup).length > 0);
  for (const generic of generics) {
    const name = context.qualified(generic.scope, genericName(generic));
    if (name.includes("::")) context.operators.add(name);
  }
  return generics.length > 0;
}

function cppNumber(context: DeviceContext, text: string, place: FortranPlace): string {
  const [, radix, digits] = /^([boz])\s*["'](\w+)/i.exec(text) ?? [];
  if (radix) return `${{ b: "0b", o: "0" }[radix.toLowerCase()] ?? "0x"}${digits}`;
  const [, written = "", suffix] = /^([^_]*)(?:_(\w+))?/.exec(text) ?? [];
  const value = written.replace(/^0+(?=\d)/, "").replace(/d/i, "e");
  const isReal = /[.e]/i.test(value);
  if (/q/i.test(value)) throw new Untranslatable(`${text} has more precision than device code`);
  if (suffix) {
    const kind = /^\d/.test(suffix)
      ? suffix
      : cppReference(context, { word: suffix.toLowerCase(), text: suffix }, place);
    return `${withKind(isReal ? "Real" : "Integer", kind)}(${value})`;
  }
  if (!isReal || /d/i.test(written)) return value;
  return context.defaultReal === "float" ? `${value}f` : `${context.defaultReal}(${value})`;
}

function memberName(context: DeviceContext, member: Expression & { kind: "member" }, place: FortranPlace): string {
  if (context.lookup.designated(member.target, place)?.rank)
    throw new Untranslatable(
      `${member.text} takes a component of a whole array, which is not translated in device code`,
      "Write the loop.",
    );
  const name = context.lookup.designated(member, place)?.name;
  if (name && isDynamic(name) && !name.dimensions)
    throw new Untranslatable(`the scalar pointer ${member.text} is not translated in device code`);
  return name ? cppName(name.name) : member.word;
}

function cppReference(context: DeviceContext, named: Named, place: FortranPlace): string {
  const { lookup } = context;
  const name = lookup.find(named.word, place);
  if (name) return declaredReference(context, name);
  if (isImplicitVariable(context, named, place)) {
    if (lookup.usesModule(place.scope, /^(?!cu|iso_|ieee_|cooperative|libm)/))
      throw new Untranslatable(
        `${named.text} may come from a module that is not in the project`,
        "Declare it, and say implicit none.",
      );
    context.implicit.set(
      cppName(named.word),
      cppType(context, lookup.typeOf({ word: named.word, scope: place.scope }), place),
    );
    return cppName(named.word);
  }
  const known =
    THREAD_VARIABLES.get(named.word) ??
    KNOWN_KINDS.get(lookup.outsideName(named.word, place.scope)) ??
    macroReference(context, named, place);
  if (!known)
    throw new Untranslatable(
      `${named.text} is not declared in the project`,
      "Port the folder that holds its module too.",
    );
  return known;
}

function declaredReference(context: DeviceContext, name: FortranName): string {
  const { kind, scope, initial, address } = name;
  if (address) {
    const pointer = `(${elementType(context, name)} *)${cppName(scope.own(address)?.name ?? address)}`;
    return name.dimensions ? `shaped(${[pointer, ...boundsOf(context, name, "Bounds")].join(", ")})` : `(*${pointer})`;
  }
  if (kind === "parameter" && initial && scope.runsOnDevice && context.isSignature)
    return `(${cppExpression(context, initial, placeOfName(name))})`;
  const isOwn = scope.runsOnDevice || context.blocks.has(scope);
  if (kind === "variable" && !isOwn && !isModuleData(name))
    throw new Untranslatable(
      `${name.name} is on the host, and device code cannot read it`,
      "Give it the attribute device, constant or managed.",
    );
  if (kind !== "variable" && kind !== "parameter")
    throw new Untranslatable(`${name.name} is passed as a procedure, which is not translated`);
  const written = isOwn ? cppName(name.name) : context.qualified(scope, cppName(name.name));
  return kind === "parameter" && !isOwn && !isConstantScalar(context, name) ? `${written}()` : written;
}
