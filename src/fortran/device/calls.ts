// What a name with brackets behind it is in device code: an element, a section, a call or a constructor.

import type { FortranIntrinsic } from "../../mappings/fortran.js";
import { fortranIntrinsic } from "../../mappings/fortran.js";
import type { FortranPlace } from "../model/lookup.js";
import { isChangedDummy } from "../model/mentions.js";
import type { FortranScope } from "../model/scope.js";
import { typedOf } from "../model/typing.js";
import type { Actual, Expression } from "../syntax/expression.js";
import { Untranslatable } from "../syntax/statement.js";
import type { DeviceContext } from "./context.js";
import { placeOfName } from "./context.js";
import { deviceSpecificsOf, genericName, procedureName } from "./names.js";
import { cppType, derivedType, isAssumedShape, storageType } from "./types.js";
import { isImplicitVariable, macroReference } from "./undeclared.js";

type Application = Expression & { kind: "apply" };

export function cppApplication(context: DeviceContext, application: Application, place: FortranPlace): string {
  const { target, args } = application;
  const owner = context.lookup.designated(target, place);
  if (target.kind === "name" && !owner?.rank) return cppCall(context, target, args, place);
  if (!owner?.rank)
    throw new Untranslatable(`${target.text} is no array, and device code calls no type-bound procedure`);
  if (args.some((one) => typedOf(one, context.lookup, place).rank > 0))
    throw new Untranslatable(
      `${application.text} has an array as a subscript, which is not translated in device code`,
      "Write the loop.",
    );
  return `${context.cpp(target, place)}(${args.map((one) => context.cpp(one, place)).join(", ")})`;
}

export function cppCall(
  context: DeviceContext,
  callee: { word: string; text: string },
  args: Actual[],
  place: FortranPlace,
): string {
  const { lookup } = context;
  const { word, text } = callee;
  const listed = (): string => args.map((one) => context.cpp(one, place)).join(", ");
  const found = lookup.findAll(word, place.scope, place.statement.guard);
  const generic = found.find((one) =>
    deviceSpecificsOf(one, lookup).some(({ heading }) => heading?.dummies.length === args.length),
  );
  if (generic && args.some(({ keyword }) => keyword))
    throw new Untranslatable(`the generic ${text} is called with keywords, which is not translated in device code`);
  if (generic) return `${context.qualified(generic.scope, genericName(generic))}(${listed()})`;
  const type = found.find(({ kind }) => kind === "type");
  if (type?.body) return cppConstructor(context, type.body, derivedType(context, word, place), args, place);
  // In a function, its own name is also that of its result.
  const body = found.find(({ kind }) => kind === "procedure")?.body;
  if (body) return procedureCall(context, body, args, place);
  const intrinsic = found.some(({ kind }) => kind === "procedure") ? undefined : fortranIntrinsic(word);
  if (intrinsic) return intrinsicCall(context, word, intrinsic, args, place);
  if (word === "dim3") return `Dim3{${args.map((one) => `int(${context.cpp(one, place)})`).join(", ")}}`;
  if (word === "int_ptr_kind") return "8";
  const macro = macroReference(context, callee, place);
  if (macro) return `${macro}(${listed()})`;
  throw new Untranslatable(`${text} is no device procedure of the project's, and no intrinsic that is translated`);
}

/** The arguments in the order of these names. */
function inOrder(names: string[], args: Actual[], callee: string): (Actual | undefined)[] {
  const ordered: (Actual | undefined)[] = [];
  for (const [index, actual] of args.entries()) {
    const position = actual.keyword ? names.indexOf(actual.keyword) : index;
    if (position < 0 || (position >= names.length && names.at(-1) !== "..."))
      throw new Untranslatable(`${callee} is not translated with the argument ${actual.keyword ?? actual.text}`);
    ordered[position] = actual;
  }
  return [...ordered];
}

function cppConstructor(
  context: DeviceContext,
  body: FortranScope,
  type: string,
  args: Actual[],
  place: FortranPlace,
): string {
  const components = body.ownNames();
  const given = inOrder(
    components.map(({ word }) => word),
    args,
    body.name,
  );
  const values = components.map((component, index) => {
    const value = given[index]
      ? context.cpp(given[index], place)
      : component.initial && context.cpp(component.initial, placeOfName(component));
    if (!value) throw new Untranslatable(`the constructor of ${body.name} has no value for ${component.name}`);
    return `made<${storageType(context, component)}>(${value})`;
  });
  return `${type}{${values.join(", ")}}`;
}

function procedureCall(context: DeviceContext, body: FortranScope, args: Actual[], place: FortranPlace): string {
  const { lookup } = context;
  const { name, heading } = body;
  if (!body.runsOnDevice || !heading)
    throw new Untranslatable(`${name} runs only on the host`, "Give it attributes(device) or attributes(host,device).");
  const given = inOrder(heading.dummies, args, name);
  const values = heading.dummies.map((word, index) => {
    const [dummy, actual] = [body.own(word), given[index]];
    if (!dummy || !actual)
      throw new Untranslatable(
        `${name} is called without ${word}: optional arguments are not translated in device code`,
      );
    const value = context.cpp(actual, place);
    const designated = lookup.designated(actual, place);
    if (!dummy.dimensions && typedOf(actual, lookup, place).rank > 0)
      throw new Untranslatable(`${name} is called with an array for a scalar`, "Write the loop.");
    if (isAssumedShape(dummy)) return `starting_at(${designated ? value : `stored(${value})`})`;
    const hasNoGaps = designated && (designated.rank === 0 || (designated.isWhole && !isAssumedShape(designated.name)));
    if (dummy.dimensions) return `${hasNoGaps ? "elements" : "packed"}(${value})`;
    const isVariable = designated
      ? designated.name.kind === "variable"
      : actual.kind === "name" && isImplicitVariable(context, actual, place);
    return isVariable || !isChangedDummy(dummy, lookup) ? value : `temporary(stored(${value}))`;
  });
  const owner = body.isInterfaceBody ? (body.parent?.parent as FortranScope) : body.parent;
  // An interface in another module brings its prototype through that module's file.
  if (owner && body.isInterfaceBody) context.qualified(owner, name);
  return `${context.qualified(body.parent as FortranScope, procedureName(body))}(${values.join(", ")})`;
}

function intrinsicCall(
  context: DeviceContext,
  word: string,
  intrinsic: FortranIntrinsic,
  args: Actual[],
  place: FortranPlace,
): string {
  const { lookup, needs } = context;
  const { form, header, target = word } = intrinsic;
  const names = intrinsic.arguments.split(" ");
  const given = inOrder(names, args, word);
  const cpp = (one: Expression | undefined): string => (one ? context.cpp(one, place) : "0");
  if (header) needs.headers.add(header);
  if (form === "type") return `${target}<${typeOfValue(context, given[0], place)}>`;
  const mask = given[names.indexOf("mask")];
  if (form === "scalar" && mask && names[0] !== "mask" && typedOf(mask, lookup, place).base !== "logical")
    throw new Untranslatable(`${word} along one dimension is not translated in device code`, "Write the loop.");
  const [kind] = names.includes("kind") ? given.splice(names.indexOf("kind"), 1) : [];
  while (given.length > 0 && !given.at(-1)) given.pop();
  const values = given.map(cpp).join(", ");
  if (form === "device") context.port.count(word, "device_function");
  // The bits of a constant such as z'ff' would be an integer here.
  if (intrinsic.gives === "real" && /^[boz]["']/i.test(given[0]?.text ?? ""))
    throw new Untranslatable(`${word} of a constant of bits is not translated`);
  return `${target}${kind ? `<${cpp(kind)}>` : ""}(${values})`;
}

/** A variable that is only asked for its type need not be on the GPU. */
function typeOfValue(context: DeviceContext, value: Expression | undefined, place: FortranPlace): string {
  if (!value) throw new Untranslatable("an argument is missing here");
  const { type, home, name } = context.lookup.designated(value, place) ?? {};
  return type && home && name
    ? cppType(context, type, { ...placeOfName(name), scope: home })
    : `decltype(${context.cpp(value, place)})`;
}
