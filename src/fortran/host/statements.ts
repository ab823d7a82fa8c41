// Chooses what to do with an executable statement of host code.

import { genericBlasName } from "../libraries/names.js";
import { isModuleData } from "../model/device-needs.js";
import type { FortranPlace, Lookup } from "../model/lookup.js";
import { mentionsOf } from "../model/mentions.js";
import type { FortranName } from "../model/scope.js";
import { isDynamic } from "../model/scope.js";
import type { Expression } from "../syntax/expression.js";
import { parseActuals, parseDesignator } from "../syntax/expression.js";
import { actionOf, assignmentAt, doLoopOf, keywordOf, readable } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import { rewriteAllocate, rewriteMove } from "./allocations.js";
import { rewriteAssignment } from "./assignments.js";
import { rewriteExtensions } from "./extensions.js";
import { markCalls } from "./generics.js";
import { nameKernels, rewriteLaunch } from "./launches.js";
import { rewriteReturn } from "./lifetimes.js";
import { rewriteReads } from "./reads.js";
import type { Rewrite } from "./rewrite.js";
import { binding } from "./storage.js";

const OPENS_CONSTRUCT = /^(?:if|else|elseif|do|select|selectcase|case|where|elsewhere|forall|associate)$/;

export function rewriteAction(rewrite: Rewrite, isMasked: boolean): void {
  const { statement, lookup, place } = rewrite;
  const action = actionOf(statement);
  const masks = /^(?:where|forall)$/.test(statement.word(action)) && assignmentAt(statement, action) < 0;
  const first = masks ? statement.after(action + 1) : action;
  const equals = assignmentAt(statement, first);
  const word = equals < 0 ? statement.word(keywordOf(statement) || action) : "";
  const mentions = mentionsOf(statement);
  if (word === "return") rewriteReturn(rewrite);
  rewriteExtensions(rewrite);
  if (rewrite.port.sources.mayBeCudas(statement)) {
    const opening = /^(?:(?:de)?allocate|associate|nullify)$/.test(word) ? keywordOf(statement) + action + 1 : -1;
    const left = new Set(
      opening < 0
        ? []
        : statement.itemsIn(opening).map((item) => item.first + (/^=>?$/.test(statement.word(item.first + 1)) ? 2 : 0)),
    );
    if (equals >= 0) left.add(first);
    if (equals >= 0 && readable(() => parseDesignator(statement, equals + 1))?.last === statement.last)
      left.add(equals + 1);
    markCalls(rewrite, mentions);
    rewriteReads(rewrite, mentions, left);
    if (equals >= 0) rewriteAssignment(rewrite, first, equals, isMasked || masks);
    else if (word.endsWith("allocate")) rewriteAllocate(rewrite, opening);
    else if (word === "call" && statement.word(action + 1) === "move_alloc") rewriteMove(rewrite, action + 2);
    if (!isMasked && !isInConstructLine(statement))
      for (const [variable, name] of moduleDataIn(lookup, place))
        if (rewrite.memoryOf(name)) rewrite.before.push(...binding(variable, name));
    renameGenericBlas(rewrite, mentions);
  }
  nameKernels(rewrite, mentions);
  if (word === "call" && statement.find("<<<") >= 0) rewriteLaunch(rewrite, statement.find("<<<"));
  if (
    statement.label &&
    (rewrite.instead?.length ?? 1) + rewrite.before.length + rewrite.after.length > 1 &&
    endsLoop(place)
  )
    throw new Untranslatable("this statement ends a loop, and has to become several", "End the loop with end do.");
}

/** Nothing can be put in front of such a line: what it needs is done when the procedure starts. */
export function isInConstructLine(statement: FortranStatement): boolean {
  const at = keywordOf(statement);
  return actionOf(statement) === 0 && assignmentAt(statement, at) < 0 && OPENS_CONSTRUCT.test(statement.word(at));
}

/** The variables of fixed size in modules, by the names that the statement has for them. */
export function moduleDataIn(lookup: Lookup, place: FortranPlace): Map<string, FortranName> {
  const { statement } = place;
  const found = new Map<string, FortranName>();
  for (const at of mentionsOf(statement)) {
    const name = lookup.find(statement.word(at), place);
    if (name && isModuleData(name) && !isDynamic(name)) found.set(statement.word(at), name);
  }
  return found;
}

function endsLoop({ scope, statement }: FortranPlace): boolean {
  return scope.statements.some(
    (one) => /^(?:\w+\s*:\s*)?do\s*\d/i.test(one.text) && doLoopOf(one)?.label === statement.label,
  );
}

/** With `use cublas`, BLAS's own names take device arrays too. */
function renameGenericBlas(rewrite: Rewrite, mentions: number[]): void {
  const { statement, lookup, place } = rewrite;
  for (const at of mentions) {
    const name = statement.word(at + 1) === "(" ? genericBlasName(statement.word(at), lookup, place) : undefined;
    const isOnGpu = (one: Expression): boolean =>
      /^(?:device|managed)$/.test(rewrite.memoryOf(lookup.designated(one, place)?.holder) ?? "");
    if (name && parseActuals(statement, at + 1).some(isOnGpu)) rewrite.replace({ first: at, last: at }, name);
  }
}
