// The first line of a device procedure, and the overloads that stand for a generic name.

import { picked } from "../../text/lists.js";
import { isChangedDummy } from "../model/mentions.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { beyond, FOR_GPU, underGuard } from "../syntax/conditions.js";
import { parseActuals } from "../syntax/expression.js";
import { Untranslatable } from "../syntax/statement.js";
import type { DeviceContext } from "./context.js";
import { cppExpression } from "./expressions.js";
import { cppName, genericName, procedureName } from "./names.js";
import { elementType, isAssumedShape, storageType } from "./types.js";

/** The name of the parameter behind an array dummy, which the body then gives its bounds. */
export function rawName(dummy: FortranName): string {
  const hasOwnBounds = !isAssumedShape(dummy) || dummy.dimensions?.some((one) => one.kind === "range" && one.from);
  return dummy.dimensions && hasOwnBounds ? `${dummy.name}_given` : cppName(dummy.name);
}

function cppParameter(context: DeviceContext, dummy: FortranName): string {
  const { name, dimensions, attributes, scope, kind } = dummy;
  const odd =
    kind !== "variable" ? "a procedure" : ["optional", "pointer", "allocatable"].find((word) => attributes.has(word));
  if (odd)
    throw new Untranslatable(
      `the dummy argument ${name} is ${odd === "pointer" ? "a pointer" : odd}, which is not translated in device code`,
    );
  const type = elementType(context, dummy);
  if (dimensions)
    return isAssumedShape(dummy)
      ? `Array<${type}, ${dimensions.length}> ${rawName(dummy)}`
      : `${type} *${rawName(dummy)}`;
  if (attributes.has("value")) return `${type} ${rawName(dummy)}`;
  if (isChangedDummy(dummy, context.lookup)) return `${type} &${rawName(dummy)}`;
  const isCopied = !scope.isKernel && !scope.heading?.binding && dummy.type?.base !== "type";
  return isCopied ? `${type} ${rawName(dummy)}` : `const ${type} &${rawName(dummy)}`;
}

export function cppSignature(context: DeviceContext, body: FortranScope): string {
  const { heading, opening } = body;
  if (!heading || !opening) throw new Untranslatable("this procedure has no heading");
  if (heading.prefixes.some(({ word }) => word === "cluster_dims"))
    throw new Untranslatable(
      "AMD GPUs have no clusters of blocks",
      "Exchange the data through global memory, in a grid_global kernel.",
    );
  if (heading.dummies.length > MOST_KERNEL_ARGUMENTS)
    throw new Untranslatable(`a kernel may have ${MOST_KERNEL_ARGUMENTS} arguments`);
  context.isSignature = true;
  try {
    const parameters = heading.dummies.map((word) => {
      const all = body.names.get(word) ?? [];
      const forms = all.map((dummy) => cppParameter(context, dummy));
      if (new Set(forms).size === 1) return forms[0];
      return `\n${all.flatMap(({ guard }, at) => underGuard(beyond(guard, [FOR_GPU, ...opening.guard]), [forms[at] ?? ""])).join("\n")}\n`;
    });
    const result = heading.result === undefined ? undefined : body.own(heading.result);
    const limit = heading.prefixes.find(({ word }) => word === "launch_bounds");
    const [threads] = limit ? parseActuals(opening, limit.first + 1) : [];
    const bounds = threads
      ? `__launch_bounds__(${cppExpression(context, threads, { scope: body, statement: opening })}) `
      : "";
    const start = `${heading.binding ? 'extern "C" ' : ""}${body.isKernel ? "__global__" : "__device__"}`;
    return `${start} ${result ? storageType(context, result) : "void"} ${bounds}${procedureName(body)}(${parameters.join(", ")})`;
  } finally {
    context.isSignature = false;
  }
}

export const MOST_KERNEL_ARGUMENTS = 128;

/** Takes exactly the types and ranks for which Fortran would choose this procedure. */
export function cppOverload(context: DeviceContext, generic: FortranName, body: FortranScope): string[] {
  if (/^operator\./.test(genericName(generic))) return [];
  const dummies = picked(body.heading?.dummies ?? [], (word) => body.own(word));
  context.isSignature = true;
  const tests = dummies.map(
    (dummy, at) => `fits<A${at}, ${elementType(context, dummy)}, ${dummy.dimensions?.length ?? 0}>`,
  );
  context.isSignature = false;
  const passed = dummies.map((dummy, at) =>
    isAssumedShape(dummy) ? `starting_at(a${at})` : dummy.dimensions ? `packed(a${at})` : `a${at}`,
  );
  const head = `template <${dummies.map((_, at) => `class A${at}, `).join("")}If<${tests.join(" && ") || "true"}> = 0>`;
  const call = `${context.qualified(body.parent as FortranScope, procedureName(body))}(${passed.join(", ")})`;
  return [
    head,
    `__device__ auto ${genericName(generic)}(${dummies.map((_, at) => `A${at} &&a${at}`).join(", ")}) { return ${call}; }`,
  ];
}
