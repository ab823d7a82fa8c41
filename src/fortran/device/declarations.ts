// Fortran's declarations in C++.

import type { FortranName, FortranScope } from "../model/scope.js";
import { isDummy, isDynamic, isIn } from "../model/scope.js";
import { beyond, FOR_GPU, underGuard } from "../syntax/conditions.js";
import { Untranslatable } from "../syntax/statement.js";
import type { DeviceContext } from "./context.js";
import { keyOf, placeOfName } from "./context.js";
import { cppExpression, cppItems } from "./expressions.js";
import { cppName, registeredName } from "./names.js";
import { rawName } from "./signatures.js";
import {
  boundsOf,
  elementType,
  hasConstantShape,
  isAssumedShape,
  isAssumedSize,
  isConstantScalar,
  storageType,
} from "./types.js";

/** A value that C++ can give a variable before the program runs. */
function initialValue(context: DeviceContext, name: FortranName): string {
  const place = placeOfName(name);
  const { initial, dimensions } = name;
  if (!initial || (initial.kind === "string" && name.type?.base !== "character"))
    throw new Untranslatable(`the value of ${name.name} is not understood`);
  if (!dimensions) return cppExpression(context, initial, place);
  const isReshaped = initial.kind === "apply" && keyOf(initial.target) === "reshape" && initial.args.length === 2;
  const list = isReshaped ? initial.args[0] : initial;
  const element = elementType(context, name);
  if (list?.kind === "array")
    return `{{${cppItems(context, list, place)
      .map((item) => `${element}(${item})`)
      .join(", ")}}}`;
  return /^0+(?:\.0*)?(?:[ed]0|_\w+)?$/i.test(initial.text)
    ? "{}"
    : `made<${storageType(context, name)}>(${cppExpression(context, initial, place)})`;
}

/** Outside a procedure, a constant that C++ cannot compute while it compiles is a function. */
export function cppConstant(context: DeviceContext, name: FortranName, isLocal: boolean): string {
  const counted = isAssumedSize(name) && name.initial?.kind === "array" ? name.initial.items.length : undefined;
  const type = counted ? `Fixed<${elementType(context, name)}, ${counted}>` : storageType(context, name);
  const [own, value] = [cppName(name.name), initialValue(context, name)];
  if (isConstantScalar(context, name)) return `constexpr ${type} ${own} = ${value};`;
  return isLocal ? `const ${type} ${own} = ${value};` : `HIPIFY_BOTH inline ${type} ${own}() { return ${value}; }`;
}

export function cppStruct(context: DeviceContext, body: FortranScope): string[] {
  if (/\bextends\s*\(/i.test(body.opening?.text ?? ""))
    throw new Untranslatable(`the extended type ${body.name} is not translated in device code`);
  const members = body.ownNames().flatMap((component) => {
    const lines = component.kind === "variable" ? [`  ${cppMember(context, component)};`] : [];
    return underGuard(beyond(component.guard, [FOR_GPU, ...(body.opening?.guard ?? [])]), lines);
  });
  return [`struct ${cppName(body.name)} {`, ...members, "};"];
}

function cppMember(context: DeviceContext, component: FortranName): string {
  const { type, dimensions, initial } = component;
  const own = cppName(component.name);
  const length = type?.base === "character" && !dimensions ? /(\d+)\s*\)?$|^character$/i.exec(type.text) : null;
  if (length) return `char ${own}[${length[1] ?? 1}]`;
  if (isDynamic(component))
    return dimensions ? `Described<${elementType(context, component)}, ${dimensions.length}> ${own}` : `void *${own}`;
  return `${storageType(context, component)} ${own}${initial ? ` = ${initialValue(context, component)}` : ""}`;
}

export function cppModuleData(
  context: DeviceContext,
  name: FortranName,
): { declaration: string; definition: string[] } {
  const { dimensions, initial } = name;
  const own = cppName(name.name);
  if (isDynamic(name) && !dimensions)
    throw new Untranslatable(`device code uses the allocatable scalar ${name.name}, which is not translated`);
  const isManaged = isIn(name, "managed") && !isDynamic(name);
  const space = isManaged ? "__managed__" : isDynamic(name) || isIn(name, "constant") ? "__constant__" : "__device__";
  const type = isDynamic(name)
    ? `Array<${elementType(context, name)}, ${dimensions?.length}>`
    : storageType(context, name);
  const value = initial && !isDynamic(name) ? initialValue(context, name) : "";
  if (value.startsWith("made<") || type.startsWith("Automatic"))
    throw new Untranslatable(
      `C++ cannot compute the bounds or the first value of ${name.name}`,
      "Assign the value when the program starts.",
    );
  const entry = `HIPIFY_${isManaged ? "MANAGED_" : ""}DATA("${registeredName(name)}", ${own})`;
  return {
    declaration: `extern ${space} ${type} ${own};`,
    definition: [`${space} ${type} ${own}${value && ` = ${value}`};`, entry],
  };
}

/** Whether it lies in the shared memory whose size the launch gives. */
export function isDynamicShared(context: DeviceContext, name: FortranName): boolean {
  return (
    isIn(name, "shared") && !!name.dimensions && !isDummy(name) && !name.address && !hasConstantShape(context, name)
  );
}

/** Empty for a name that needs no line. */
export function cppLocal(context: DeviceContext, name: FortranName): string {
  const { kind, dimensions, attributes } = name;
  const own = cppName(name.name);
  if (kind === "parameter") return cppConstant(context, name, true);
  if (attributes.has("statement function"))
    throw new Untranslatable(`the statement function ${name.name} is not translated`, "Make it a device function.");
  if (kind !== "variable" || name.address) return "";
  if (isDummy(name)) {
    if (rawName(name) === own) return "";
    const lowers =
      dimensions?.map((one) =>
        one.kind === "range" && one.from ? cppExpression(context, one.from, placeOfName(name)) : "1",
      ) ?? [];
    const [maker, bounds] = isAssumedShape(name)
      ? ["starting_at", lowers]
      : ["shaped", boundsOf(context, name, "Bounds")];
    return `const auto ${own} = ${maker}(${rawName(name)}, ${bounds.join(", ")});`;
  }
  if (isDynamic(name) || name.initial || attributes.has("save"))
    throw new Untranslatable(
      `${name.name} is ${isDynamic(name) ? "allocatable or a pointer" : "saved"}, which is not translated in device code`,
    );
  if (isDynamicShared(context, name))
    return `const auto ${own} = shared_memory.${isAssumedSize(name) ? "rest" : "next"}<${elementType(context, name)}>(${boundsOf(context, name, "Bounds").join(", ")});`;
  const type = storageType(context, name);
  const sizes = type.startsWith("Automatic") ? `(${boundsOf(context, name, "Bounds").join(", ")})` : "";
  return `${isIn(name, "shared") ? "__shared__ " : ""}${type} ${own}${sizes.replace(/^\((.*)\)$/, "{$1}")};`;
}
