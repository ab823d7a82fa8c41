// Whether a name is being declared, and for which stretch of code. Tokens settle the clear cases, the tree the rest.

import type { TokenRange } from "../scan/directives.js";
import { skip, templateClose, templateOpen } from "../scan/lists.js";
import { NONE, type Tokens } from "../scan/tokens.js";
import type { Source } from "./source.js";
import { isSameNode, type SyntaxNode } from "./tree.js";

export type DeclaredKind = "macro" | "function" | "type" | "variable";

/** Where a declared name is visible. `named` is a class or a namespace. */
export type Visibility = { in: "global" } | { in: "named"; name: string } | ({ in: "local" } & TokenRange);

const BETWEEN_TYPE_AND_NAME = new Set("* & && const volatile restrict __restrict __restrict__".split(" "));
const NOT_A_TYPE =
  /^(?:return|else|case|new|delete|sizeof|typedef|typename|operator|throw|do|goto|and|or|not|static|extern|inline|constexpr|virtual|explicit|friend|mutable|register|thread_local|using|namespace|template|public|private|protected|co_\w+|__\w+__)$/;
const BUILT_IN_TYPE = /^(?:void|bool|char|short|int|long|unsigned|float|double|auto|(?:u?int\d+|size)_t)$/;
const TAG = new Set(["struct", "class", "union", "enum"]);
const LEADS_TYPE = new Set([...TAG, "extern", "static", "typedef"]);
const STARTS_STATEMENT = new Set(";{}");
const ENDS_DECLARATOR = new Set("=;,)[({:>");
const DECLARATION =
  /^(?:(?:field_|(?:optional_)?parameter_)?declaration|type_definition|function_definition|for_range_loop)$/;

/** What the name at this token declares, or undefined where it is a use. */
export function declaredKindAt(source: Source, token: number): DeclaredKind | undefined {
  const { tokens, outline } = source;
  const directive = tokens.directiveOf(token);
  if (directive && !directive.macro) return undefined;
  if (directive?.macro && token < directive.macro.body.first)
    return token === directive.first + 2 ? "macro" : "variable";
  const before = tokens.wordBefore(token);
  const after = tokens.wordAfter(token);
  if (TAG.has(before)) return /^(?:[{:]|final)$/.test(after) ? "type" : undefined;
  if (before === "using") return after === "=" ? "type" : undefined;
  const brace = tokens.enclosing(token);
  if ((before === "{" || before === ",") && tokens.word(brace) === "{" && outline.scopeOpenedBy(brace).kind === "enum")
    return "variable";
  if (!ENDS_DECLARATOR.has(after) || !followsType(source, token)) return undefined;
  if (tokens.word(brace) !== "(" && tokens.word(outline.statementStart(token)) === "typedef") return "type";
  if (after !== "(") return "variable";
  // In a body, `NAME name(…)` is far more often a macro without its semicolon and a call.
  const isFunctionPointerType = tokens.word(token + 2) === "*" && tokens.word(token + 4) === ")";
  return directive || outline.functionAt(token) || isFunctionPointerType ? undefined : "function";
}

function followsType(source: Source, token: number): boolean {
  const { tokens, outline } = source;
  const floor = tokens.codeStart(token);
  let at = tokens.previous(token);
  let isIndirect = false;
  for (; BETWEEN_TYPE_AND_NAME.has(tokens.word(at)) || isLateSpecifier(tokens, at, token); at = tokens.previous(at)) {
    isIndirect ||= !tokens.isName(at);
  }
  if (at < floor) return false;
  const word = tokens.word(at);
  const isType = tokens.isName(at) && !NOT_A_TYPE.test(word);
  if (isType && (!isIndirect || BUILT_IN_TYPE.test(word))) return true;
  const bracket = tokens.enclosing(token);
  const isTypedefName = word === "}" && tokens.word(outline.statementStart(tokens.partner(at))) === "typedef";
  if (isTypedefName) return true;
  // `a * b` is a product in most places, but nothing is assigned to one, and none follows `extern` or `struct`.
  const before = tokens.wordBefore(at);
  if (isType && (LEADS_TYPE.has(before) || (STARTS_STATEMENT.has(before) && /^[=;]$/.test(tokens.wordAfter(token)))))
    return true;
  // The commonest parameters and lists are settled here, since a tree costs a hundred times more.
  const isParameter = tokens.word(bracket) === "(" && outline.functionDefinedAt(token)?.parametersOpen === bracket;
  if (isType && (before === "const" || (isParameter && /^[(,]$/.test(before)))) return true;
  if (word === ",") {
    const inInitialiser = tokens.word(bracket) === "{" && /^[=,{(]$/.test(tokens.wordBefore(bracket));
    if (/^[([]$/.test(tokens.word(bracket)) || inInitialiser || /^[>(]$/.test(tokens.wordAfter(token))) return false;
    // A macro's body may be a bare list, in which the parser sees a declaration.
    const first = outline.statementStart(token);
    if (/^[,(]$/.test(tokens.wordAfter(first))) return false;
    for (let open = first; open !== NONE && open < token; open = skip(tokens, open))
      if (tokens.word(open) === "<" && templateClose(tokens, open) > token) return false;
    if (
      BUILT_IN_TYPE.test(tokens.word(first)) &&
      /^[=;,[]$/.test(tokens.wordAfter(token)) &&
      tokens.word(bracket) === "{"
    )
      return true;
  } else if (!isType && templateOpen(tokens, at) === NONE) return false;
  else if (tokens.word(bracket) === "[") return false;
  else if (tokens.word(bracket) === "(") {
    if (outline.functionAt(token) && !/^(?:for|catch|\])$/.test(tokens.wordBefore(bracket))) return false;
  } else if (tokens.words({ first: outline.statementStart(token), last: at }).some((w) => /=$|^return$/.test(w)))
    return false;
  return isDeclarator(source.syntax.nodeAt(token));
}

/** As in `int inline f()` and `void __global__ k()`. */
function isLateSpecifier(tokens: Tokens, at: number, name: number): boolean {
  return (
    tokens.wordAfter(name) === "(" &&
    /^(?:inline|static|__(?:global|device|host|forceinline|inline)__)$/.test(tokens.word(at))
  );
}

function isDeclarator(name: SyntaxNode): boolean {
  let node = name;
  while (node.parent?.type.endsWith("declarator")) {
    const inner = node.parent.childForFieldName("declarator");
    if (inner && !isSameNode(inner, node)) return false;
    node = node.parent;
  }
  const { parent } = node;
  if (!parent || !DECLARATION.test(parent.type)) return false;
  return parent.childrenForFieldName("declarator").some((declarator) => isSameNode(declarator, node));
}

export function visibilityAt(source: Source, token: number): Visibility {
  const { tokens, outline } = source;
  const directive = tokens.directiveOf(token);
  if (directive)
    return token === directive.first + 2 ? { in: "global" } : { in: "local", first: token, last: directive.last };
  const bracket = tokens.enclosing(token);
  const isTemplateParameter =
    /^[,>=]$/.test(tokens.wordAfter(token)) && tokens.word(outline.statementStart(token)) === "template";
  if (tokens.word(bracket) === "(" || isTemplateParameter) {
    let end = tokens.word(bracket) === "(" ? bracket : token;
    while (end !== NONE && !/^[{;)]$/.test(tokens.word(end))) end = skip(tokens, end);
    return { in: "local", first: token, last: Math.max(token, end, tokens.partner(end)) };
  }
  for (const scope of outline.scopesAround(token)) {
    if (scope.kind === "function" || scope.kind === "block") return { in: "local", first: token, last: scope.last };
    const isScopedEnum = scope.kind === "enum" && /^(?:class|struct)$/.test(tokens.word(scope.first + 1));
    if (scope.kind === "linkage" || (scope.kind === "enum" && !isScopedEnum)) continue;
    return scope.name ? { in: "named", name: scope.name } : { in: "local", first: scope.open, last: scope.last };
  }
  return { in: "global" };
}
