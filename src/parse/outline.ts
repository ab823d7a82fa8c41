// What each brace opens. Read from tokens, because it must hold in files that no parser accepts.
import type { TokenRange } from "../scan/directives.js";
import { isCloser, isOpener, skip, skipBack, templateClose, templateOpen } from "../scan/lists.js";
import { operandStart } from "../scan/operands.js";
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
  /** The words in front of the name: qualifiers and the return type. */
  specifiers: string[];
}

const ATTRIBUTE =
  /^(?:__launch_bounds__|__attribute__|__declspec|alignas|__align__|decltype|__cluster_dims__|__maxnreg__|noexcept|throw|requires|_Pragma)$/;
const CONTROL = new Set(["if", "for", "while", "switch", "catch"]);
const CLASS_KEY = new Set(["struct", "class", "union"]);
const BEFORE_INITIALISER = new Set([",", "{", "(", "="]);
const ACCESS = /^(?:public|protected|private)$/;

/** A scope with what lies around it. */
interface Nest {
  scope: Scope;
  outer: Nest | undefined;
  /** The innermost function, which may be the scope itself. */
  around: FunctionScope | undefined;
  /** False again in a class that a function declares. */
  holdsStatements: boolean;
}

export class Outline {
  private readonly nests = new Map<number, Nest>();
  private defined?: Scope[];

  constructor(private readonly tokens: Tokens) {}

  /** The braces around a token, innermost first. */
  scopesAround(token: number): Scope[] {
    const scopes: Scope[] = [];
    for (let nest = this.nestAround(token); nest; nest = nest.outer) scopes.push(nest.scope);
    return scopes;
  }

  /** The function whose body holds a token. A lambda counts as part of the function around it. */
  functionAt(token: number): FunctionScope | undefined {
    return this.nestAround(token)?.around;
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

  /** The functions and classes that are defined outside functions, in order. */
  definitions(): Scope[] {
    const { tokens } = this;
    if (this.defined) return this.defined;
    this.defined = [];
    let end = NONE;
    for (const open of tokens.all("{")) {
      if (open < end || tokens.directiveOf(open)) continue;
      const scope = this.scopeOpenedBy(open);
      if (scope.kind === "function" || scope.kind === "class") this.defined.push(scope);
      if (scope.kind === "function" || scope.kind === "block") end = scope.last;
    }
    return this.defined;
  }

  functions(): FunctionScope[] {
    return this.definitions().filter((scope): scope is FunctionScope => scope.kind === "function");
  }

  scopeOpenedBy(open: number): Scope {
    return (this.nests.get(open) ?? this.nest(open, this.nestAround(open))).scope;
  }

  /** The first token of the statement or declaration that holds a token, within its own brackets. */
  statementStart(token: number): number {
    const { tokens } = this;
    const floor = tokens.codeStart(token);
    let first = token;
    for (let at = tokens.previous(token); at >= floor; at = skipBack(tokens, at)) {
      const word = tokens.word(at);
      if (word === ";" || isOpener(word) || (word === ":" && ACCESS.test(tokens.wordBefore(at)))) break;
      if (word === "}" && tokens.word(first) !== "," && tokens.word(first) !== "{") break;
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

  /** The postfix expression, such as `a.b[i].c`, that ends at a token. Its `first` is NONE where there is none. */
  operandEndingAt(last: number): TokenRange {
    return { first: operandStart(this.tokens, last), last };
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

  private nestAround(token: number): Nest | undefined {
    const { tokens } = this;
    let nest: Nest | undefined;
    let unknown: number[] | undefined;
    for (let at = tokens.enclosing(token); at !== NONE; at = tokens.enclosing(at)) {
      if (tokens.word(at) !== "{") continue;
      nest = this.nests.get(at);
      if (nest) break;
      unknown ??= [];
      unknown.push(at);
    }
    while (unknown?.length) nest = this.nest(unknown.pop() as number, nest);
    return nest;
  }

  private nest(open: number, outer: Nest | undefined): Nest {
    const scope = this.classify(open, !!outer?.holdsStatements);
    const isFunction = scope.kind === "function";
    const around = isFunction ? (scope as FunctionScope) : outer?.around;
    const nest = {
      scope,
      outer,
      around,
      holdsStatements: isFunction || (scope.kind !== "class" && !!outer?.holdsStatements),
    };
    this.nests.set(open, nest);
    return nest;
  }

  private classify(open: number, inFunction: boolean): Scope {
    const { tokens } = this;
    const partner = tokens.partner(open);
    const last = partner === NONE ? tokens.count - 1 : partner;
    const first = BEFORE_INITIALISER.has(tokens.wordBefore(open)) ? open : this.statementStart(open);
    const scopeOf = (kind: Scope["kind"], name = ""): Scope => ({ kind, name, first, open, last });
    let scope = scopeOf("block");
    for (let at = first; at !== NONE && at < open; at = skip(tokens, at)) {
      const word = tokens.word(at);
      const next = tokens.next(at);
      if (word === "template" && tokens.word(next) === "<") at = this.templateParametersEnd(next);
      else if (word === "namespace")
        return tokens.isName(next) ? scopeOf("namespace", tokens.wordBefore(open)) : scopeOf("linkage");
      else if (word === "extern" && tokens.next(next) === open) return scopeOf("linkage");
      else if (word === "enum") scope = scopeOf("enum", this.className(at, open));
      else if (scope.kind !== "enum" && CLASS_KEY.has(word)) scope = scopeOf("class", this.className(at, open));
      else if (word === "=") return scopeOf("block");
      else if (word === "operator" || (tokens.word(next) === "(" && this.startsParameters(at, open)))
        return inFunction || CONTROL.has(word) ? scopeOf("block") : this.functionScope(scope, at);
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
      kind: "function",
      name: isOperator ? tokens.words({ first: at, last: parametersOpen - 1 }).join("") : tokens.word(nameToken),
      first: scope.first,
      open: scope.open,
      last: scope.last,
      nameToken,
      owner: tokens.word(joint) === "::" ? tokens.word(beforeTemplate(tokens.previous(joint))) : undefined,
      parametersOpen,
      specifiers: tokens.words({ first: scope.first, last: nameToken - 1 }),
    };
  }
}
