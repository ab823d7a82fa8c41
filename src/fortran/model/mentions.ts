// Where a statement names a variable, and what it does with it.

import type { TokenRange } from "../../scan/directives.js";
import { picked } from "../../text/lists.js";
import { parseDesignator } from "../syntax/expression.js";
import { actionOf, assignmentAt, readable } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { FortranPlace, Lookup } from "./lookup.js";
import type { FortranName, FortranScope } from "./scope.js";
import { intrinsicNamed } from "./typing.js";

/** The call that an expression is a whole argument of. */
export interface ArgumentUse {
  /** In lower case. It may also be an array, or a keyword such as `if`. */
  callee: string;
  /** The token of the callee's name. */
  at: number;
  position: number;
  keyword?: string;
}

/** The tokens that may name a variable or a procedure: no components, and no keywords of arguments. */
export function mentionsOf(statement: FortranStatement): number[] {
  const isKeyword = (at: number): boolean => statement.word(at + 1) === "=" && /^[(,]$/.test(statement.word(at - 1));
  return picked(statement.tokens, ({ kind }, at) =>
    kind === "name" && statement.word(at - 1) !== "%" && !isKeyword(at) ? at : undefined,
  );
}

export function argumentUseOf(statement: FortranStatement, { first, last }: TokenRange): ArgumentUse | undefined {
  const keyword =
    statement.word(first - 1) === "=" && /^[(,]$/.test(statement.word(first - 3))
      ? statement.word(first - 2)
      : undefined;
  let at = first - (keyword ? 3 : 1);
  if (!/^[(,]$/.test(statement.word(at)) || !/^[),]$/.test(statement.word(last + 1))) return undefined;
  let position = 0;
  for (; at >= 0 && !/^(?:[([]|<<<)$/.test(statement.word(at)); at--) {
    if (statement.word(at) === ",") position++;
    else if (/^[)\]]$/.test(statement.word(at))) at = Math.min(at, statement.partner(at));
  }
  const callee = statement.word(at - 1) === ">>>" ? statement.partner(at - 1) - 1 : at - 1;
  return statement.word(at) === "(" && statement.isName(callee)
    ? { callee: statement.word(callee), at: callee, position, keyword }
    : undefined;
}

/** The dummy arguments that it may become: one for each procedure of a generic name. */
export function dummiesFor(
  { callee, position, keyword }: ArgumentUse,
  lookup: Lookup,
  place: FortranPlace,
): FortranName[] {
  return picked(lookup.proceduresOf(callee, place), (body) =>
    body.own(keyword ?? body.heading?.dummies[position] ?? ""),
  );
}

/** The statements of code in a scope and in its blocks, each with its own scope. */
export function placesIn(scope: FortranScope, statements = scope.statements): FortranPlace[] {
  return statements.flatMap((statement) => {
    const inner = scope.inner.get(statement);
    const nested = inner?.kind === "block" || inner?.kind === "associate" ? placesIn(inner) : [];
    return statement.kind === "code" ? [{ scope, statement }, ...nested] : nested;
  });
}

/** Whether the name at this token may be given a value there, or has its address taken. */
export function isChangedAt(at: number, lookup: Lookup, place: FortranPlace): boolean {
  const { statement } = place;
  if (at === actionOf(statement) && assignmentAt(statement, at) >= 0) return true;
  if (statement.word(at + 1) === "=" || statement.word(at - 1) === "=>") return true;
  if (statement.word(0) === "where" && at === statement.after(1)) return true;
  const designator = readable(() => parseDesignator(statement, at));
  const use = designator && argumentUseOf(statement, designator);
  if (!use) return false;
  const intrinsic = intrinsicNamed(use.callee, lookup, place);
  if (intrinsic) return intrinsic.changes === use.position || /loc$|^__ld/.test(use.callee);
  return dummiesFor(use, lookup, place).some((dummy) => isChangedDummy(dummy, lookup));
}

export function changesAny(words: Set<string>, places: FortranPlace[], lookup: Lookup): boolean {
  return places.some((place) =>
    mentionsOf(place.statement).some((at) => words.has(place.statement.word(at)) && isChangedAt(at, lookup, place)),
  );
}

const changed = new WeakMap<FortranName, boolean>();

/** For an external procedure the intent alone decides, so that its interface and its definition agree. */
export function isChangedDummy(dummy: FortranName, lookup: Lookup): boolean {
  const { attributes, scope, word } = dummy;
  if (attributes.has("intent(in)") || attributes.has("value")) return false;
  if (attributes.has("volatile") || scope.parent?.kind !== "module") return true;
  if (!changed.has(dummy)) {
    // This also ends a recursion.
    changed.set(dummy, true);
    const actions = scope.statements.slice(
      Math.max(0, scope.statements.indexOf(scope.firstAction as FortranStatement)),
    );
    changed.set(dummy, changesAny(new Set([word]), placesIn(scope, actions), lookup));
  }
  return changed.get(dummy) as boolean;
}
