// An assignment across memories, as a call of the one copy routine.

import { kindValue } from "../model/kinds.js";
import type { Designated } from "../model/lookup.js";
import { typedOf } from "../model/typing.js";
import type { Expression } from "../syntax/expression.js";
import type { Rewrite } from "./rewrite.js";
import { converted } from "./storage.js";

/** The value of an expression that may be, as a whole, a variable on the GPU. */
export function hostValue(rewrite: Rewrite, value: Expression): string {
  const text = rewrite.text(value);
  return rewrite.isOnDevice(rewrite.lookup.designated(value, rewrite.place)) ? `hipify_host(${text})` : text;
}

export function copyLines(rewrite: Rewrite, target: Expression, value: Expression): string[] {
  const { lookup, place, port } = rewrite;
  const [to, from] = [lookup.designated(target, place), lookup.designated(value, place)];
  const variable = rewrite.text(target);
  const base = to?.type?.base ?? typedOf(target, lookup, place).base;
  const kindOf = ({ type, home }: Designated): number | string =>
    type?.kind ? (kindValue(type.kind, lookup, { ...place, scope: home }) ?? type.kind.text.toLowerCase()) : "default";
  const direct = `call hipify_copy(${variable}, ${rewrite.text(value)})`;
  const converting = `call hipify_copy(${variable}, ${converted(hostValue(rewrite, value), variable, base)})`;
  port.count("assignment", "memory");
  if (base === "type") return [direct];
  if (!to || !from || from.type?.base !== base || (!rewrite.memoryOf(from.holder) && from.rank === 0))
    return [converting];
  // The compiler knows the kinds, and keeps one branch.
  return kindOf(to) === kindOf(from)
    ? [direct]
    : [`if (kind(${variable}) == kind(${rewrite.text(value)})) then`, direct, "else", converting, "end if"];
}
