// What each brace opens. Read from tokens, because it must hold in files that no parser accepts.
import type { TokenRange } from "../scan/directives.js";
import { isCloser, isOpener, itemsIn, skip, skipBack, templateClose, templateOpen } from "../scan/lists.js";
import { NONE, type Tokens } from "../scan/tokens.js";

export interface Scope {
  /** `linkage` is `extern "C"` or an unnamed namespace. `block` is any other brace, initialisers included. */
  kind: "namespace" | "linkage" | "class" | "enum" | "function" | "block";
  name: string;
  /** The first token of the declaration. */
  first: number;
  open: number;
  /** The closing brace, or the file's last token. */
  last: number;
}

export interface FunctionScope extends Scope {
  kind: "function";
  nameToken: number;
  /** The class or namespace in `Owner::name`. */
  owner?: string;
  parametersOpen: number;
  parameters: TokenRange[];
  /** The words in front of the name: qualifiers and the return type. */
  specifiers: string[];
}

const ATTRIBUTE =
  /^(?:__launch_bounds__|__attribute__|__declspec|alignas|__align__|decltype|__cluster_dims__|__maxnreg__|noexcept|throw|requires|_Pragma)$/;
const CONTROL = /^(?:if|for|while|switch|catch)$/;
const ACCESS = /^(?:public|protected|private)$/;

export class Outline {
  private readonly scopes = new Map<number, Scope>();

  constructor(private readonly tokens: Tokens) {}

  /** The braces around a token, innermost first. */
  scopesAround(token: number): Scope[] {
    const braces: number[] = [];
    for (let at = this.tokens.enclosing(token); at !== NONE; at = this.tokens.enclosing(at)) {
      if (this.tokens.word(at) === "{") braces.push(at);
    }
    let inFunction = false;
    return braces
      .reverse()
      .map((open) => {
        const scope = this.scopes.get(open) ?? this.classify(open, inFunction);
        this.scopes.set(open, scope);
        if (scope.kind === "function" || scope.kind === "class") inFunction = scope.kind === "function";
        return scope;
      })
      .reverse();
  }

  /** The function whose body holds a token. A lambda counts as part of the function around it. */
  functionAt(token: number): FunctionScope | undefined {
    return this.scopesAround(token).find((scope): scope is FunctionScope => scope.kind === "function");
  }

  /** The definition that has this token in front of its body. */
  functionDefinedAt(token: number): FunctionScope | undefined {
    const { tokens } = this;
    let at = token;
    while (tokens.word(tokens.enclosing(at)) === "(") at = tokens.enclosing(at);
    while (at !== NONE && !/^[{};]$/.test(tokens.word(at))) at = skip(tokens, at);
    const scope = tokens.word(at) === "{" ? this.scopeOpenedBy(at) : undefined;
    return scope?.kind === "function" ? (scope as FunctionScope) : undefined;
  }

  scopeOpenedBy(open: number): Scope {
    return this.scopes.get(open) ?? this.classify(open, this.functionAt(open) !== undefined);
  }

  /** The first token of the statement or declaration that holds a token, within its own brackets. */
  statementStart(token: number): number {
    const { tokens } = this;
    const floor = tokens.directiveOf(token)?.macro?.body.first ?? 0;
    let first = token;
    for (let at = tokens.previous(token); at >= floor; at = skipBack(tokens, at)) {
      const word = tokens.word(at);
      if (word === ";" || isOpener(word) || (word === ":" && ACCESS.test(tokens.wordBefore(at)))) break;
      if (word === "}" && !/^[,{]$/.test(tokens.word(first))) break;
      if (isCloser(word) && tokens.partner(at) === NONE) break;
      first = isCloser(word) ? tokens.partner(at) : at;
    }
    return first;
  }

  /** The `;` that ends the statement, or its last token where a bracket or the macro ends first. */
  statementEnd(token: number): number {
    const { tokens } = this;
    let last = token;
    for (let at = token; at !== NONE && !isCloser(tokens.word(at)); at = skip(tokens, at)) {
      if (tokens.word(at) === ";") return at;
      last = Math.max(at, tokens.partner(at));
    }
    return last;
  }

  /** The declaration at namespace level that holds a token, or the body of its macro. */
  declarationAround(token: number): TokenRange {
    const { tokens } = this;
    const directive = tokens.directiveOf(token);
    if (directive) return directive.macro?.body ?? directive;
    const outer = this.scopesAround(token).findLast((scope) => scope.kind !== "namespace" && scope.kind !== "linkage");
    const scope = outer ?? this.functionDefinedAt(token);
    if (scope)
      return { first: scope.first, last: scope.kind === "function" ? scope.last : this.statementEnd(scope.open) };
    let at = token;
    while (/^[([]$/.test(tokens.word(tokens.enclosing(at)))) at = tokens.enclosing(at);
    return { first: this.statementStart(at), last: this.statementEnd(at) };
  }

  private classify(open: number, inFunction: boolean): Scope {
    const { tokens } = this;
    const partner = tokens.partner(open);
    const last = partner === NONE ? tokens.count - 1 : partner;
    const block: Scope = { kind: "block", name: "", first: open, open, last };
    if (/^[,{(=]$/.test(tokens.wordBefore(open))) return block;
    const first = this.statementStart(open);
    let scope: Scope = { ...block, first };
    for (let at = first; at !== NONE && at < open; at = skip(tokens, at)) {
      const word = tokens.word(at);
      const next = tokens.next(at);
      if (word === "template" && tokens.word(next) === "<") at = this.templateParametersEnd(next);
      else if (word === "namespace") {
        const named = tokens.isName(next);
        return { ...scope, kind: named ? "namespace" : "linkage", name: named ? tokens.wordBefore(open) : "" };
      } else if (word === "extern" && tokens.next(next) === open) return { ...scope, kind: "linkage" };
      else if (word === "enum") scope = { ...scope, kind: "enum", name: this.className(at, open) };
      else if (scope.kind !== "enum" && /^(?:struct|class|union)$/.test(word)) {
        scope = { ...scope, kind: "class", name: this.className(at, open) };
      } else if (word === "=") return { ...block, first };
      else if (word === "operator" || (tokens.word(next) === "(" && this.startsParameters(at, open))) {
        return inFunction || CONTROL.test(word) ? { ...block, first } : this.functionScope(scope, at);
      }
    }
    return scope;
  }

  /** Unlike arguments, template parameters may hold `=`. */
  private templateParametersEnd(open: number): number {
    let depth = 0;
    for (let at = open; at !== NONE && !/^[;{]$/.test(this.tokens.word(at)); at = skip(this.tokens, at)) {
      const word = this.tokens.word(at);
      depth += word === "<" ? 1 : /^>+$/.test(word) ? -word.length : 0;
      if (depth <= 0) return at;
    }
    return open;
  }

  /** A macro call in front of a declaration is followed by more names; a parameter list is not. */
  private startsParameters(name: number, open: number): boolean {
    const { tokens } = this;
    if (ATTRIBUTE.test(tokens.word(name))) return false;
    const after = tokens.next(tokens.partner(tokens.next(name)));
    return (
      after === open ||
      !tokens.isName(after) ||
      !/^[A-Z_\d]+$/.test(tokens.word(name)) ||
      tokens.word(after) === "const"
    );
  }

  private className(keyword: number, open: number): string {
    const { tokens } = this;
    let name = "";
    for (let at = tokens.next(keyword); at !== NONE && at < open && tokens.word(at) !== ":"; at = skip(tokens, at)) {
      if (tokens.word(at) === "<") at = templateClose(tokens, at);
      else if (tokens.isName(at) && !/^(?:final|class|struct)$/.test(tokens.word(at))) name = tokens.word(at);
    }
    return name;
  }

  private functionScope(scope: Scope, at: number): FunctionScope {
    const { tokens } = this;
    const beforeTemplate = (token: number): number =>
      tokens.isName(token) ? token : tokens.previous(templateOpen(tokens, token));
    const isOperator = tokens.word(at) === "operator";
    let parametersOpen = isOperator ? tokens.next(tokens.next(at)) : tokens.next(at);
    while (parametersOpen !== NONE && tokens.word(parametersOpen) !== "(") parametersOpen = tokens.next(parametersOpen);
    const nameToken = Math.max(beforeTemplate(at), scope.first);
    const joint = tokens.previous(tokens.wordBefore(nameToken) === "~" ? nameToken - 1 : nameToken);
    return {
      ...scope,
      kind: "function",
      name: isOperator ? tokens.words({ first: at, last: parametersOpen - 1 }).join("") : tokens.word(nameToken),
      nameToken,
      owner: tokens.word(joint) === "::" ? tokens.word(beforeTemplate(tokens.previous(joint))) : undefined,
      parametersOpen,
      parameters: itemsIn(tokens, parametersOpen),
      specifiers: tokens.words({ first: scope.first, last: nameToken - 1 }),
    };
  }
}
