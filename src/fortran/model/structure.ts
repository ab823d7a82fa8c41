// Sorts the statements of a file into nested scopes.

import { parseExpression } from "../syntax/expression.js";
import type { Heading } from "../syntax/forms.js";
import { assignmentAt, headingOf, keywordOf, readable } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { declareIn } from "./declarations.js";
import type { FortranName, ScopeKind } from "./scope.js";
import { FortranScope } from "./scope.js";

const END =
  /^end\s*(?:$|(module|submodule|program|subroutine|function|procedure|block\s*data|block|associate|type|interface)\b(?![^(]*=))/i;
/** An executable statement needs a closer look only if it starts so. */
const MAY_SHAPE = /^(?:end|contains|(?:\w+\s*:\s*)?(?:block|associate)\b)/i;

export class StructureError extends Error {
  constructor(
    message: string,
    readonly statement: FortranStatement,
  ) {
    super(message);
  }
}

export function readScopes(path: string, statements: FortranStatement[]): FortranScope {
  const file = new FortranScope("file", "", path);
  let scope = file;
  /** Each branch of an `#if` starts in the scope where the `#if` stood. The last one that holds code decides what follows. */
  const forks: { start: FortranScope; end?: FortranScope }[] = [];
  for (const statement of statements) {
    const fork = forks.at(-1);
    if (statement.kind === "code" && fork) fork.end = undefined;
    if (statement.kind === "preprocessor") {
      if (statement.text.startsWith("if")) forks.push({ start: scope });
      else if (fork && statement.text.startsWith("el")) [fork.end, scope] = [fork.end ?? scope, fork.start];
      else if (fork && statement.text.startsWith("endif")) scope = forks.pop()?.end ?? scope;
    }
    scope = place(statement, scope);
  }
  const unclosed = scope.opening ?? scope.statements.find(({ kind }) => kind === "code");
  if (scope !== file && unclosed) throw new StructureError(`this ${scope.kind} has no end`, unclosed);
  return file;
}

/** Returns the scope of the next statement. */
function place(statement: FortranStatement, scope: FortranScope): FortranScope {
  const isRunning = !!scope.firstAction && !scope.contains;
  if (statement.kind !== "code" || (isRunning && !MAY_SHAPE.test(statement.text))) {
    if (statement.kind === "loop") scope.firstAction ??= statement;
    scope.statements.push(statement);
    return scope;
  }
  const ending = END.exec(statement.text);
  if (ending) return close(scope, statement, ending[1]?.toLowerCase());
  const inner = openedBy(statement, scope);
  if (!inner && scope.kind === "file") {
    const main = new FortranScope("program", "main", scope.path, scope);
    scope.statements.push(statement);
    scope.inner.set(statement, main);
    return place(statement, main);
  }
  scope.statements.push(statement);
  if (inner) {
    if (inner.kind === "block" || inner.kind === "associate") scope.firstAction ??= statement;
    scope.inner.set(statement, inner);
    return inner;
  }
  if (/^contains$/i.test(statement.text)) scope.contains = statement;
  if (scope.kind === "interface") addSpecifics(scope, statement);
  else if (!scope.firstAction && (scope.contains || !declareIn(scope, statement))) scope.firstAction = statement;
  return scope;
}

function close(scope: FortranScope, statement: FortranStatement, keyword = ""): FortranScope {
  const kind = /^(?:subroutine|function|procedure)$/.test(keyword)
    ? "procedure"
    : keyword.replace(/^sub|^block\s*data$/, (one) => (one === "sub" ? "" : "module"));
  const fits = kind === "" ? /^(?:module|program|procedure)$/.test(scope.kind) : kind === scope.kind;
  if (!fits || !scope.parent) throw new StructureError("this end belongs to nothing that is open here", statement);
  scope.end = statement;
  scope.firstAction ??= statement;
  return scope.parent;
}

function openedBy(statement: FortranStatement, scope: FortranScope): FortranScope | undefined {
  const open = (kind: ScopeKind, name: string): FortranScope =>
    new FortranScope(kind, name, scope.path, scope, statement);
  const at = keywordOf(statement);
  const word = statement.word(at);
  if (assignmentAt(statement, at) >= 0) return undefined;
  const heading =
    scope.kind === "file" || scope.kind === "interface" || scope.contains ? headingOf(statement) : undefined;
  if (heading)
    return openProcedure(open("procedure", statement.source(heading.name, heading.name)), heading, statement);
  if (scope.kind === "file" && /^(?:module|program)$/.test(word)) return open(word as ScopeKind, statement.source(1));
  if (scope.kind === "file" && /^(?:submodule|block\s*data)/i.test(statement.text))
    return open("module", statement.source(statement.last));
  if (word === "module" && scope.contains) return open("procedure", statement.source(statement.last));
  if (word === "block" && at === statement.last) return open("block", "");
  if (word === "associate") return openAssociate(open("associate", ""), statement, at + 1);
  if (scope.firstAction) return undefined;
  if (word === "interface" || word === "abstract") {
    const generic = word === "interface" ? statement.source(1).replace(/\s/g, "") : "";
    if (generic && !scope.names.get(generic.toLowerCase())?.some(({ kind }) => kind === "generic"))
      scope.declare(generic, "generic", statement.guard, { statement, specifics: [] });
    return open("interface", generic);
  }
  if (word !== "type" || statement.word(1) === "(") return undefined;
  const name = statement.find("::") + 1 || 1;
  const body = open("type", statement.source(name, name));
  scope.declare(body.name, "type", statement.guard, { statement, body });
  return body;
}

function openProcedure(body: FortranScope, heading: Heading, statement: FortranStatement): FortranScope {
  const { parent } = body;
  body.heading = heading;
  const owner = parent?.kind === "interface" ? parent.parent : parent;
  owner?.declare(body.name, "procedure", statement.guard, { statement, body });
  if (parent?.kind === "interface") genericOf(parent)?.specifics?.push(body.name.toLowerCase());
  for (const { word, text } of statement.tokens.slice(heading.name))
    if ((heading.dummies.includes(word) || word === heading.result) && !body.names.has(word))
      body.declare(text, "variable", statement.guard, { type: word === heading.result ? heading.type : undefined });
  return body;
}

function openAssociate(scope: FortranScope, statement: FortranStatement, open: number): FortranScope {
  for (const { first, last } of statement.itemsIn(open)) {
    const selector = readable(() => parseExpression(statement, { first: first + 2, last }));
    scope.declare(statement.source(first, first), "variable", statement.guard, { statement, selector });
  }
  scope.firstAction = statement;
  return scope;
}

function genericOf({ parent, name }: FortranScope): FortranName | undefined {
  return parent?.names.get(name.toLowerCase())?.find(({ kind }) => kind === "generic");
}

function addSpecifics(scope: FortranScope, statement: FortranStatement): void {
  const first = statement.find("::") + 1 || statement.find("procedure") + 1;
  if (first > 0) genericOf(scope)?.specifics?.push(...statement.items(first).map((item) => statement.word(item.first)));
}
