// Finds what preprocessed headers declare at namespace level. Function bodies and class members are skipped.
import type { NameKind } from "../../../src/mappings/types.js";
import { aliasIn, type Declaration, type Declarations } from "./model.js";
import { evaluate, isIdentifier, readFields, readSlot, readSlots } from "./slots.js";
import { closing, splitAt, type Token, tokenize } from "./tokens.js";

const TAG = /^(struct|union|enum|class)$/;
/** Its names are used as those of the namespace around it. */
const VERSION_NAMESPACE = /^__v\d+$/;

class Reader {
  readonly found: Declarations = new Map();

  readScope(tokens: Token[], scope: string): void {
    for (let start = 0; start < tokens.length; ) {
      const end = statementEnd(tokens, start);
      this.readStatement(tokens.slice(start, tokens[end]?.text === ";" ? end : end + 1), scope);
      start = end + 1;
    }
  }

  private declare(place: Token, name: string, kind: NameKind): Declaration {
    const known = this.found.get(name) ?? { name, kind, file: place.file, line: place.line, signatures: [] };
    this.found.set(name, known);
    return known;
  }

  private readStatement(statement: Token[], scope: string): void {
    let tokens = statement;
    while (tokens[0]?.text === "template" && tokens[1]?.text === "<") tokens = tokens.slice(closing(tokens, 1) + 1);
    const [first, second] = tokens;
    if (!first || !second || first.text === "static_assert") return;
    const open = tokens.findIndex((token) => token.text === "{");
    if (first.text === "using") this.readUsing(tokens, scope);
    else if (opensScope(tokens, 0)) {
      const named = first.text === "namespace" ? tokens.slice(1, open < 0 ? 2 : open) : [];
      const name = named
        .map((token) => token.text)
        .join("")
        .replace(VERSION_NAMESPACE, "");
      if (name) this.declare(first, scope + name, "namespace");
      if (open >= 0) this.readScope(tokens.slice(open + 1, -1), name ? `${scope}${name}::` : scope);
    } else if (first.text === "typedef") this.readTypedef(tokens.slice(1), scope);
    else if (TAG.test(first.text) && !hasParameters(tokens)) this.readTagged(tokens, scope, "");
    else if (hasParameters(tokens)) this.readFunction(tokens, scope, tokens !== statement);
    else for (const { name } of readSlots(tokens)) if (name) this.declare(first, scope + name, "variable");
  }

  private readUsing(tokens: Token[], scope: string): void {
    const [first, second, third] = tokens as [Token, Token, Token?];
    if (third?.text === "=")
      this.declare(first, scope + second.text, "type").underlying = readSlot(tokens.slice(3)).type;
    else if (second.text !== "namespace") this.declare(first, scope + tokens.at(-1)?.text, "function");
  }

  private readTypedef(tokens: Token[], scope: string): void {
    const first = tokens[0] as Token;
    const slots = readSlots(tokens);
    const tagged = TAG.test(first.text) ? this.readTagged(tokens, scope, slots[0]?.name ?? "") : undefined;
    for (const { name, type } of slots.filter((slot) => slot.name)) {
      this.declare(first, scope + name, "type").underlying = tagged ? { ...type, base: tagged } : type;
    }
  }

  /** Returns the name under which the struct or enum is known: its tag, or else `typedefName`. */
  private readTagged(tokens: Token[], scope: string, typedefName: string): string {
    const first = tokens[0] as Token;
    const afterKeyword = tokens[tokens[1]?.text === "class" ? 2 : 1]?.text;
    const name = isIdentifier(afterKeyword) ? (afterKeyword as string) : typedefName;
    const declared = name ? this.declare(first, scope + name, "type") : undefined;
    if (declared && name === afterKeyword) declared.tag = first.text;
    const open = tokens.findIndex((token) => token.text === "{");
    if (open < 0) return name;
    const body = tokens.slice(open + 1, closing(tokens, open));
    if (first.text !== "enum") {
      if (declared && !scope) declared.fields = readFields(body);
    } else if (tokens[1]?.text !== "class") this.readEnumerators(body, scope, declared);
    return name;
  }

  private readEnumerators(body: Token[], scope: string, parent: Declaration | undefined): void {
    let value: number | undefined = -1;
    const names: string[] = [];
    for (const [name, , ...initial] of splitAt(body, ",", "(") as [Token, ...Token[]][]) {
      const expression = initial.map((token) => token.text).join("");
      if (expression) value = evaluate(expression, (other) => this.found.get(other)?.value);
      else if (value !== undefined) value++;
      Object.assign(this.declare(name, scope + name.text, "constant"), { value, parent: parent?.name });
      names.push(scope + name.text);
    }
    if (parent) parent.enumerators = names;
  }

  private readFunction(tokens: Token[], scope: string, template: boolean): void {
    const open = parameterListStart(tokens, 0);
    const name = tokens[open - 1];
    const isMemberOrOperator = tokens[open - 2]?.text === "::" || tokens.slice(0, open).some(isOperator);
    if (!name || !isIdentifier(name.text) || name.text === "decltype" || isMemberOrOperator) return;
    const parameters = splitAt(tokens.slice(open + 1, closing(tokens, open)), ",")
      .map(readSlot)
      .filter(({ type }) => type.base !== "void" || type.consts.length > 1);
    const result = readSlot(tokens.slice(0, open - 1)).type;
    this.declare(name, scope + name.text, "function").signatures.push({ result, parameters, template });
  }
}

const isOperator = (token: Token): boolean => token.text === "operator";

function opensScope(tokens: Token[], at: number): boolean {
  const [first, second, third] = tokens.slice(at, at + 3).map((token) => token.text);
  return first === "namespace" || second === "namespace" || (first === "extern" && third === "{");
}

function parameterListStart(tokens: Token[], start: number): number {
  for (let at = start; at < tokens.length; at++) {
    const { text } = tokens[at] as Token;
    if (text === "(" || text === "operator") return text === "(" ? at : at + 1;
    if (text === "<") at = closing(tokens, at);
    else if ("{;=".includes(text)) break;
  }
  return -1;
}

const hasParameters = (tokens: Token[]): boolean => parameterListStart(tokens, 0) >= 0;

/** The index of the `;` that ends the statement, or of the `}` that ends a function or a scope. */
function statementEnd(tokens: Token[], start: number): number {
  const endsAtBrace = opensScope(tokens, start) || parameterListStart(tokens, start) >= 0;
  for (let at = start; at < tokens.length; at++) {
    const { text } = tokens[at] as Token;
    if (text === ";") return at;
    if (text === "(" || text === "{") at = closing(tokens, at);
    if (text === "{" && endsAtBrace) return at;
  }
  return tokens.length;
}

/** A macro wins over a declaration of the same name, unless it only stands for itself. */
export function readDeclarations(preprocessed: string, wanted: (file: string) => boolean): Declarations {
  const { tokens, macros } = tokenize(preprocessed, wanted);
  const reader = new Reader();
  reader.readScope(tokens, "");
  for (const macro of macros) if (aliasIn(macro.body) !== macro.name) reader.found.set(macro.name, macro);
  return reader.found;
}
