// The project's own classes: their bodies and data members.

import { declaredKindAt } from "../parse/declarators.js";
import type { Scope } from "../parse/outline.js";
import { NONE } from "../scan/brackets.js";
import { skip } from "../scan/lists.js";
import type { Declared } from "./names.js";
import { declaredAs } from "./names.js";
import type { Reading } from "./reading.js";
import { Answers } from "./reading.js";
import type { Type } from "./types.js";
import { hasSpecifier } from "./variables.js";

export interface ClassBody {
  home: Reading;
  scope: Scope;
}

const members = new Answers<number, Declared[]>([]);

/** Undefined unless the type is a class that the project defines exactly once. */
export function classOf(file: Reading, type: Type | undefined): ClassBody | undefined {
  const bodies = (type?.isOwn ? declaredAs(file, type.name) : []).flatMap(({ home, token, kind }) => {
    const { tokens, outline } = home;
    let open = tokens.wordBefore(token) === "}" ? tokens.partner(tokens.previous(token)) : token;
    while (open !== NONE && !/^[{;]$/.test(tokens.word(open))) open = skip(tokens, open);
    const scope = kind === "type" && tokens.word(open) === "{" ? outline.scopeOpenedBy(open) : undefined;
    return scope?.kind === "class" ? [{ home, scope }] : [];
  });
  return bodies.every(({ scope }) => scope === bodies[0]?.scope) ? bodies[0] : undefined;
}

/** In order, without the static ones. */
export function dataMembersOf({ home, scope }: ClassBody): Declared[] {
  const { tokens } = home;
  return members.get(home, scope.open, () => {
    const found: Declared[] = [];
    for (let token = tokens.next(scope.open); token !== NONE && token < scope.last; token = skip(tokens, token)) {
      if (!tokens.isName(token) || declaredKindAt(home, token) !== "variable") continue;
      const member: Declared = { home, token, kind: "variable" };
      if (!hasSpecifier(member, "static")) found.push(member);
    }
    return found;
  });
}

/** The name tokens of the constructors that the body declares. */
export function constructorsOf({ home: { tokens }, scope }: ClassBody): number[] {
  return tokens
    .findWithin(scope.name, { first: scope.open, last: scope.last })
    .filter(
      (at) => tokens.enclosing(at) === scope.open && tokens.wordAfter(at) === "(" && tokens.wordBefore(at) !== "~",
    );
}

export function hasConstructor(body: ClassBody): boolean {
  return constructorsOf(body).length > 0;
}

/** Plain structs in cuRAND, and classes with constructors in hipRAND. */
export function isRandomState(type: Type | undefined): boolean {
  return !type?.isOwn && /^(?:cu|hip)randState/.test(type?.name ?? "");
}
