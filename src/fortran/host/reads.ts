// What host code does with each GPU variable that a statement names: reads it, asks about it, or passes it on.

import { isAssumedShape } from "../device/types.js";
import type { Designated } from "../model/lookup.js";
import type { ArgumentUse } from "../model/mentions.js";
import { argumentUseOf, dummiesFor } from "../model/mentions.js";
import { isDynamic } from "../model/scope.js";
import { intrinsicNamed, typedOf } from "../model/typing.js";
import type { Expression } from "../syntax/expression.js";
import { parseDesignator } from "../syntax/expression.js";
import { actionOf, readable } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import type { Rewrite } from "./rewrite.js";

const REDUCTIONS = /^(?:sum|maxval|minval)$/;
const STATEMENT_WORDS = /^(?:if|elseif|while|case|selectcase|where|elsewhere|write|read|open|close)$/;

/** `left` holds the tokens at which those variables start that the statement's own rewriting takes whole. */
export function rewriteReads(rewrite: Rewrite, mentions: number[], left: Set<number>): void {
  const { statement, lookup, place } = rewrite;
  // From the right, so that a subscript's bracket closes first.
  for (const at of mentions.toReversed()) {
    const expression = readable(() => parseDesignator(statement, at));
    const designated = expression && lookup.designated(expression, place);
    if (!expression || !designated?.holder || !rewrite.memoryOf(designated.holder)) continue;
    if (rewrite.isOnDevice(designated)) checkReachable(rewrite, expression);
    const use = argumentUseOf(statement, expression);
    if (left.has(at) || (use && isPassed(rewrite, expression, designated, use)) || !rewrite.isOnDevice(designated))
      continue;
    if (statement.word(actionOf(statement)) === "read" || statement.word(expression.last + 1) === "=")
      throw new Untranslatable(
        `${expression.text} is on the GPU, and the host sets it here`,
        "Set a host variable, and assign that.",
      );
    if (!/^(?:integer|real|complex|logical)$/.test(designated.type?.base ?? ""))
      throw new Untranslatable(
        `${expression.text} is on the GPU, and the host reads it here`,
        "Assign it to a host variable first.",
      );
    rewrite.wrap(expression, "hipify_host(", ")");
  }
}

export function hasVectorSubscript({ lookup, place }: Rewrite, designator: Expression): boolean {
  const isVector = (one: Expression): boolean => one.kind !== "range" && typedOf(one, lookup, place).rank > 0;
  return designator.kind === "apply" && !!lookup.designated(designator, place) && designator.args.some(isVector);
}

function checkReachable(rewrite: Rewrite, expression: Expression): void {
  const { lookup, place } = rewrite;
  if (hasVectorSubscript(rewrite, expression))
    throw new Untranslatable(
      `${expression.text} is on the GPU, and has an array as a subscript`,
      "Write a !$cuf kernel do loop.",
    );
  for (let part = expression; part.kind === "apply" || part.kind === "member"; part = part.target) {
    const name = part.kind === "member" ? lookup.designated(part, place)?.name : undefined;
    if (name && isDynamic(name) && rewrite.isOnDevice(lookup.designated(part.target, place)))
      throw new Untranslatable(
        `${part.text} is described on the GPU, where the host cannot read its bounds`,
        "Make the outer variable managed.",
      );
  }
}

/** False where the host needs its value. */
function isPassed(rewrite: Rewrite, expression: Expression, designated: Designated, use: ArgumentUse): boolean {
  const { statement, lookup, place, port } = rewrite;
  const { callee, at } = use;
  const own = { first: at, last: at };
  const isComponent = statement.word(at - 1) === "%";
  const target = lookup.find(callee, place);
  if (isComponent) return !lookup.designated(parseDesignator(statement, startOfDesignator(statement, at)), place);
  if (target ? target.kind === "type" || !!target.dimensions : STATEMENT_WORDS.test(callee) || callee === "dim3")
    return false;
  if (callee === "allocated" && rewrite.isMadePointer(designated.name)) rewrite.replace(own, "associated");
  // A subroutine may have the name of an intrinsic function.
  const intrinsic = statement.word(at - 1) === "call" ? undefined : intrinsicNamed(callee, lookup, place);
  const isAlone = use.position === 0 && /^\)|^,\s*stream\s*=/i.test(statement.source(expression.last + 1));
  if (
    intrinsic &&
    REDUCTIONS.test(callee) &&
    isAlone &&
    designated.holder?.memories[0]?.memory !== "pinned" &&
    /^(?:integer|real)$/.test(designated.type?.base ?? "")
  ) {
    rewrite.replace(own, `hipify_${callee}`);
    port.count(callee, "memory");
    return true;
  }
  if (intrinsic) return /^(?:type|inquiry|bounds)$/.test(intrinsic.form) && use.position === 0;
  if (!target && HOST_INTRINSICS.test(callee)) {
    if (callee === "random_number" && rewrite.isOnDevice(designated))
      throw new Untranslatable(
        `random_number cannot fill ${expression.text} on the GPU`,
        "Fill a host array, and assign that.",
      );
    return false;
  }
  const dummies = dummiesFor(use, lookup, place);
  // Fortran lets an element start a sequence only where the array is no pointer.
  const startsSequence = dummies.length > 0 && dummies.every((dummy) => dummy.dimensions && !isAssumedShape(dummy));
  if (startsSequence && expression.kind === "apply" && designated.rank === 0 && expression.args[0])
    rewrite.append(expression.args[0].last, ":");
  return dummies.length === 0 || !dummies.every((dummy) => dummy.attributes.has("value"));
}

const HOST_INTRINSICS =
  /^(?:random_number|maxloc|minloc|findloc|reshape|pack|unpack|spread|cshift|eoshift|norm2|transpose)$/;

function startOfDesignator(statement: FortranStatement, at: number): number {
  let first = at;
  while (statement.word(first - 1) === "%")
    first = statement.word(first - 2) === ")" ? statement.partner(first - 2) - 1 : first - 2;
  return first;
}
