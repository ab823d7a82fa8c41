// Small steps over syntax trees.
import type { Source } from "./source.js";
import type { SyntaxNode } from "./tree.js";

export const LOOPS = ["for_statement", "while_statement", "do_statement"];
export const WRITES = ["assignment_expression", "update_expression", "init_declarator"];

const WRAPPER = /^(?:parenthesized_expression|condition_clause|cast_expression)$/;
const CAST = /^(?:(?:static|const|reinterpret)_cast|int|unsigned|u?int(?:32_t)?|size_t)$/;

export function field(node: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function operatorOf(node: SyntaxNode): string {
  return field(node, "operator")?.type ?? "";
}

export function firstToken(file: Source, node: SyntaxNode): number {
  return file.tokens.at(node.startIndex);
}

export function wordsOf(file: Source, node: SyntaxNode | undefined): string[] {
  return node ? file.tokens.words(file.syntax.rangeOf(node)) : [];
}

export function contains(outer: SyntaxNode | undefined, inner: SyntaxNode): boolean {
  return !!outer && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

/** Innermost first. */
export function* ancestorsOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (let at = node.parent; at; at = at.parent) yield at;
}

export function closest(node: SyntaxNode, ...types: string[]): SyntaxNode | undefined {
  for (const ancestor of ancestorsOf(node)) if (types.includes(ancestor.type)) return ancestor;
  return undefined;
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return field(call, "arguments")?.namedChildren ?? [];
}

/** The called name, without its namespace, its object or its template arguments. */
export function calleeOf(file: Source, call: SyntaxNode): string {
  let name = field(call, "function");
  for (let inner = name; inner; inner = field(inner, "name") ?? field(inner, "field")) name = inner;
  return name ? file.tokens.word(firstToken(file, name)) : "";
}

/** The call of the function that this token names. */
export function callOf(file: Source, name: number): SyntaxNode | undefined {
  const node = file.syntax.nodeAt(name);
  const call = closest(node, "call_expression");
  return contains(field(call, "function"), node) ? call : undefined;
}

/** The expression inside any parentheses and casts. */
export function unwrapped(file: Source, node: SyntaxNode): SyntaxNode {
  let inner: SyntaxNode | null | undefined;
  if (WRAPPER.test(node.type)) inner = node.lastNamedChild;
  else if (node.type === "call_expression" && CAST.test(calleeOf(file, node))) inner = argumentsOf(node)[0];
  return inner ? unwrapped(file, inner) : node;
}

/** What an assignment, an increment or an initialisation writes. */
export function writtenBy(write: SyntaxNode): SyntaxNode | undefined {
  let target = field(write, "left") ?? field(write, "argument") ?? field(write, "declarator");
  while (target && /^(?:pointer|reference)_declarator$/.test(target.type)) target = target.lastNamedChild ?? undefined;
  return target;
}

/** The token of `a` in `&a[i].b`, `*(a + 1)` and the like. */
export function rootToken(file: Source, place: SyntaxNode): number {
  const node = unwrapped(file, place);
  const inner = field(node, "argument") ?? field(node, "left");
  return inner ? rootToken(file, inner) : firstToken(file, node);
}
