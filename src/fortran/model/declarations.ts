// Enters what a statement of the specification part declares into its scope.

import { excludes } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import { parseActuals, parseExpression } from "../syntax/expression.js";
import type { Attribute, FortranDeclaration, TypeSpec } from "../syntax/forms.js";
import { assignmentAt, declarationOf, readable, typeSpecAt } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { statementOf } from "../syntax/statement.js";
import type { FortranName, UseStatement } from "./scope.js";
import { type FortranScope, MEMORIES } from "./scope.js";

const OTHER_SPECIFICATION =
  /^(?:import|common|equivalence|data|namelist|intrinsic|format|entry|enum|sequence|bind|include|asynchronous|generic|final|procedure)$/;

/** False for a statement that is executable. */
export function declareIn(scope: FortranScope, statement: FortranStatement): boolean {
  const word = statement.word(0);
  if (assignmentAt(statement, 0) >= 0) return declareStatementFunction(scope, statement);
  const declaration = declarationOf(statement);
  if (declaration) enter(scope, statement, declaration);
  else if (word === "use") scope.uses.push(useOfModule(statement));
  else if (word === "implicit") readImplicit(scope, statement);
  else if (word === "pointer") declareCrayPointers(scope, statement);
  else return OTHER_SPECIFICATION.test(word) || /^end\s*enum/i.test(statement.text);
  return true;
}

function enter(
  scope: FortranScope,
  statement: FortranStatement,
  { type, attributes, entities }: FortranDeclaration,
): void {
  const [only] = attributes;
  if (!type && /^(?:public|private)$/.test(only?.word ?? "")) return;
  const shared = attributes.find(({ word, first }) => word === "dimension" && statement.word(first + 1) === "(");
  const sharedDimensions = shared && readable(() => parseActuals(statement, shared.first + 1));
  for (const entity of entities) {
    const known = (scope.names.get(entity.word) ?? []).filter(
      (one) => !excludes(one.guard, statement.guard) && !one.body && !(type && one.type),
    );
    for (const name of known.length > 0
      ? known
      : [scope.declare(entity.name, "variable", statement.guard, { statement })]) {
      if (type) Object.assign(name, { type, statement, guard: statement.guard, name: entity.name });
      name.dimensions = entity.dimensions ?? sharedDimensions ?? name.dimensions;
      name.initial ??= entity.initial;
      for (const attribute of attributes) addAttribute(name, statement, attribute);
      if (type?.base === "procedure") name.kind = "procedure";
      if (only?.word === "enumerator") numberEnumerator(name, scope);
    }
  }
}

function addAttribute(name: FortranName, statement: FortranStatement, { word, first, last }: Attribute): void {
  const memory = MEMORIES.find((one) => one === word || (one === "managed" && word === "unified"));
  if (memory) name.memories.push({ memory, guard: statement.guardAt(first) });
  else name.attributes.add(word === "intent" ? statement.source(first, last).replace(/\s/g, "").toLowerCase() : word);
  if (word === "parameter" || word === "enumerator") name.kind = "parameter";
  else if (word === "external") name.kind = "procedure";
}

/** One without a value follows the one before it. */
function numberEnumerator(name: FortranName, scope: FortranScope): void {
  name.type = { base: "integer", text: "integer" };
  const earlier = scope.ownNames().at(-2);
  const opening = scope.statements.findLast(({ text }) => /^enum\b/i.test(text));
  const follows = earlier?.attributes.has("enumerator") && (earlier.statement?.start ?? 0) > (opening?.start ?? 0);
  const counted = statementOf(follows ? `${earlier?.name} + 1` : "0");
  name.initial ??= parseExpression(counted, { first: 0, last: counted.last });
}

function useOfModule(statement: FortranStatement): UseStatement {
  const name = statement.find("::") + 1 || 1;
  const isOnly = statement.word(name + 2) === "only" && statement.word(name + 3) === ":";
  const names = statement.items(name + (isOnly ? 4 : 2)).map(({ first, last }): [string, string] => {
    const whole = statement.source(first, last).replace(/\s/g, "").toLowerCase();
    return statement.word(first + 1) === "=>" ? [statement.word(first), statement.word(last)] : [whole, whole];
  });
  return { module: statement.word(name), isOnly, names: new Map(names), guard: statement.guard, statement };
}

function readImplicit(scope: FortranScope, statement: FortranStatement): void {
  scope.isImplicitNone ||= statement.word(1) === "none";
  for (const { first, last } of statement.word(1) === "none" ? [] : statement.items(1)) {
    const letters = statement.partner(last);
    const head = statementOf(statement.source(first, letters - 1));
    const type = typeSpecAt(head, 0)?.type;
    for (const range of type ? statement.itemsIn(letters) : [])
      for (
        let code = statement.word(range.first).charCodeAt(0);
        code <= statement.word(range.last).charCodeAt(0);
        code++
      )
        scope.implicit.set(String.fromCharCode(code), type as TypeSpec);
  }
}

function declareCrayPointers(scope: FortranScope, statement: FortranStatement): void {
  for (const { first } of statement.items(1)) {
    const [address, pointee] = [statement.source(first + 1, first + 1), statement.source(first + 3, first + 3)];
    const kind: Expression = { kind: "number", text: "8", first, last: first };
    if (!scope.own(address.toLowerCase()))
      scope.declare(address, "variable", statement.guard, {
        statement,
        type: { base: "integer", kind, text: "integer(8)" },
      });
    const name = scope.own(pointee.toLowerCase()) ?? scope.declare(pointee, "variable", statement.guard, { statement });
    name.address = address.toLowerCase();
    if (statement.word(first + 4) === "(") name.dimensions = parseActuals(statement, first + 4);
  }
}

/** `f(x) = x + 1` defines a function where `f` is declared here, and as no array. */
function declareStatementFunction(scope: FortranScope, statement: FortranStatement): boolean {
  const name = scope.own(statement.word(0));
  const isFunction =
    !!name &&
    name.kind === "variable" &&
    !name.dimensions &&
    name.type?.base !== "character" &&
    statement.word(1) === "(" &&
    statement.word(statement.after(1)) === "=";
  if (isFunction) Object.assign(name, { kind: "procedure", statement }).attributes.add("statement function");
  return isFunction;
}
