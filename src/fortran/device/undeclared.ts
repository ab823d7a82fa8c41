// The names that device code uses without a declaration: CUDA's own, macros and implicit variables.

import { KNOWN_KINDS } from "../model/kinds.js";
import type { FortranPlace } from "../model/lookup.js";
import { beyond, FOR_GPU, underGuard } from "../syntax/conditions.js";
import { parseExpression } from "../syntax/expression.js";
import { statementOf } from "../syntax/statement.js";
import { DeviceContext } from "./context.js";
export const THREAD_VARIABLES = new Map(
  Object.entries({
    threadidx: "thread_idx()",
    blockidx: "block_idx()",
    blockdim: "block_dim()",
    griddim: "grid_dim()",
  }),
);

export type Named = { word: string; text: string };

export function isImplicitVariable(context: DeviceContext, { word, text }: Named, { scope }: FortranPlace): boolean {
  const { lookup, port } = context;
  const isKnown =
    THREAD_VARIABLES.has(word) ||
    KNOWN_KINDS.has(lookup.outsideName(word, scope)) ||
    port.sources.macrosIn(scope.path).has(word);
  return !isKnown && !port.settings.text.includes(`-D${text}`) && !!lookup.typeOf({ word, scope });
}

/** A macro stays one, with its meaning in C++. Undefined for a name that is none. */
export function macroReference(context: DeviceContext, { word, text }: Named, place: FortranPlace): string | undefined {
  const { port, needs } = context;
  const definitions = port.sources.macrosIn(place.scope.path).get(word);
  if (!definitions) return port.settings.text.includes(`-D${text}`) ? text : undefined;
  if (needs.macros.has(text)) return text;
  needs.macros.set(text, []);
  const lines = definitions.flatMap(({ text: line, guard }) => {
    const [, list = "", body = ""] = /^define\s+\w+(\([^)]*\))?(.*)/s.exec(line) ?? [];
    const inner = new DeviceContext(port, needs, context.home, context.write);
    for (const [key, value] of context.captures) inner.captures.set(key, value);
    for (const parameter of list.match(/\w+/g) ?? []) inner.captures.set(parameter.toLowerCase(), parameter);
    const statement = statementOf(body.replace(/\/\*.*?\*\//g, ""));
    const meaning = inner.cpp(parseExpression(statement, { first: 0, last: statement.last }), {
      scope: place.scope,
      statement,
    });
    return underGuard(beyond(guard, [FOR_GPU]), [`#define ${text}${list} ${meaning}`]);
  });
  needs.macros.set(text, lines);
  return text;
}
