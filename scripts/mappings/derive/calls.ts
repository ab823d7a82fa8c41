// Compares the prototypes of a CUDA function and its target, and says how calls must change.
import type { CallChange } from "../../../src/mappings/types.js";
import { type CType, type Declarations, formatType, resolveAlias, type Signature } from "../read/model.js";
import { expand, fit } from "./fit.js";
import type { Rocm } from "./rocm.js";
import type { Source } from "./sources.js";

/** A CUDA name's target, where it has one. */
export type Translate = (name: string) => string | undefined;

function translateType(type: CType, release: Declarations, translate: Translate): CType {
  const known = expand(type, release, (base) => translate(base) !== undefined);
  return { ...known, base: translate(known.base) ?? known.base };
}

function translateSignature(signature: Signature, release: Declarations, translate: Translate): Signature {
  const parameters = signature.parameters.map(({ name, type, defaultValue }) => ({
    name,
    type: translateType(type, release, translate),
    defaultValue: defaultValue?.replace(/\w+/g, (word) => translate(word) ?? word).replace("__null", "NULL"),
  }));
  return { ...signature, parameters, result: translateType(signature.result, release, translate) };
}

/** Undefined where no cast or default makes the call fit. */
function adapt(call: Signature, target: Signature, all: Declarations): CallChange | undefined {
  if (call.parameters.length > target.parameters.length) return undefined;
  if (call.result.base !== "void" && fit(target.result, call.result, all) !== "same") return undefined;
  const change: CallChange = {};
  for (const [position, wanted] of target.parameters.entries()) {
    const given = call.parameters[position];
    if (!given && wanted.defaultValue) continue;
    const verdict = given ? fit(given.type, wanted.type, all) : "differs";
    if (verdict === "differs") return undefined;
    if (verdict === "cast") change.casts = { ...change.casts, [position]: formatType(wanted.type) };
    if (given?.defaultValue && !wanted.defaultValue) {
      change.defaults = { ...change.defaults, [position]: given.defaultValue };
    }
  }
  return change;
}

const size = (change: CallChange): number => Object.keys({ ...change.casts, ...change.defaults }).length;

/** One change that suits every ROCm release with the target. */
function adaptToAll(call: Signature, target: string, rocm: Rocm): CallChange | undefined {
  let merged: CallChange = {};
  for (const { declarations } of rocm.having(target)) {
    const overloads = resolveAlias(declarations, target)?.signatures ?? [];
    if (overloads.length === 0) continue;
    const [best] = overloads.flatMap((each) => adapt(call, each, declarations) ?? []).sort((a, b) => size(a) - size(b));
    if (!best) return undefined;
    merged = { ...best, ...merged };
  }
  return merged;
}

function describePrototype(target: string, rocm: Rocm): string {
  const parameters = resolveAlias(rocm.homeOf(target), target)?.signatures[0]?.parameters ?? [];
  return `${target}(${parameters.map(({ name, type }) => `${formatType(type)} ${name}`.trim()).join(", ")})`;
}

export interface Comparison {
  /** Whether at least one of CUDA's forms can be made to fit. */
  fits: boolean;
  calls: CallChange[];
}

/** C++ templates are not compared: the recipes cover those that need a change. */
export function compareCalls(source: Source, target: string, rocm: Rocm, translate: Translate): Comparison {
  const byArity = new Map<number, CallChange | undefined>();
  for (const { declaration, release } of source.forms) {
    for (const signature of declaration.signatures.filter(({ template }) => !template)) {
      const change = adaptToAll(translateSignature(signature, release, translate), target, rocm);
      const arity = signature.parameters.length;
      const earlier = byArity.get(arity);
      byArity.set(arity, earlier && change ? { ...earlier, ...change } : (earlier ?? change));
    }
  }
  const manual = `HIP's form takes other arguments: ${describePrototype(target, rocm)}.`;
  const calls = [...byArity].flatMap(([arity, change]): CallChange[] => {
    if (change && size(change) === 0) return [];
    return [{ ...(byArity.size > 1 && { arity }), ...(change ?? { manual }) }];
  });
  return { fits: byArity.size === 0 || [...byArity.values()].some(Boolean), calls };
}
