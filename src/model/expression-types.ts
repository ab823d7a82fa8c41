// The type of an expression. It is undefined wherever it is not certain, so that a rule can take the safe way.

import { lookUp } from "../mappings/read.js";
import { argumentsOf, field, firstToken, operatorOf } from "../parse/nodes.js";
import type { SyntaxNode } from "../parse/tree.js";
import type { TokenRange } from "../scan/directives.js";
import { callAround, itemsIn } from "../scan/lists.js";
import { TokenKind } from "../scan/tokens.js";
import { declaratorAt } from "./declarator.js";
import { classesAround, type Declared, declarationsOf, declaredAs, membersOf } from "./names.js";
import { Answers, type Reading } from "./reading.js";
import {
  ARITHMETIC_TYPE,
  agreedType,
  declaredType,
  plainType,
  type Type,
  typeNamed,
  VECTOR_TYPE,
  withIndirection,
  withoutArguments,
} from "./types.js";

/** In arithmetic on two of these, the later one wins. */
const RANKED = ["int", "unsigned int", "long", "unsigned long", "long long", "unsigned long long", "float", "double"];
const BUILT_IN_VARIABLES: Record<string, string> = {
  threadIdx: "uint3",
  blockIdx: "uint3",
  blockDim: "dim3",
  gridDim: "dim3",
  warpSize: "int",
  warp_size: "int",
};
const FLOAT_FUNCTION = /^(?:__)?(?:fabs|fmin|fmax|r?sqrt|exp|log|pow|sin|cos|floor|ceil|round|fma)f$/;
const GIVES_BOOL = /^(?:[<>]=?|[=!]=|&&|\|\||!)$/;
const INT = plainType("int");

const ofVariables = new Answers<number, Type | undefined>(undefined);
const ofMacros = new Answers<string, Type | undefined>(undefined);

export function typeOf(file: Reading, at: TokenRange | number): Type | undefined {
  const { first, last } = typeof at === "number" ? { first: at, last: at } : at;
  if (first === last && !file.tokens.isMember(first)) return typeOfToken(file, first);
  return typeOfNode(
    file,
    file.syntax.expressionAt(first === last ? file.outline.operandEndingAt(last) : { first, last }),
  );
}

/** The name of the type of a value that is no pointer. */
export function valueTypeOf(file: Reading, at: TokenRange | number): string | undefined {
  const type = typeOf(file, at);
  return type?.indirection === 0 ? type.name : undefined;
}

/** What an address such as `&sums[i]` or `(half *)out + i` points to. */
export function pointeeOf(file: Reading, address: TokenRange): Type | undefined {
  const type = typeOf(file, address);
  return type?.indirection === 1 ? withIndirection(type, -1) : undefined;
}

/** The type of the object in front of `.member` or `->member`. */
export function ownerTypeOf(file: Reading, member: number): Type | undefined {
  const { tokens, outline } = file;
  return tokens.isMember(member)
    ? typeOf(file, outline.operandEndingAt(tokens.previous(tokens.previous(member))))
    : undefined;
}

/** The type that a whole expression is converted to: by an assignment, an initialisation, a `return` or a call. */
export function expectedTypeOf(file: Reading, { first, last }: TokenRange): Type | undefined {
  const { tokens, outline } = file;
  const before = tokens.previous(first);
  if (!/^[,;)]$/.test(tokens.wordAfter(last))) return undefined;
  if (/^[-+|&^]?=$/.test(tokens.word(before))) {
    const target = outline.operandEndingAt(tokens.previous(before));
    const isDereferenced = tokens.wordBefore(target.first) === "*" && /^[;{})]$/.test(tokens.word(target.first - 2));
    return typeOf(file, { first: target.first - Number(isDereferenced), last: target.last });
  }
  const around = tokens.word(before) === "return" ? outline.functionAt(first) : undefined;
  if (around) return declaredType({ home: file, token: around.nameToken, kind: "function" });
  const { call, position = 0 } = /^[(,]$/.test(tokens.word(before)) ? (callAround(tokens, first) ?? {}) : {};
  const functions = call ? declarationsOf(file, call.name).filter(({ kind }) => kind === "function") : [];
  return agreedType(functions.map((one) => parameterType(one, position)));
}

function parameterType({ home, token }: Declared, position: number): Type | undefined {
  const parameter = itemsIn(home.tokens, home.tokens.next(token))[position];
  if (!parameter) return undefined;
  return (
    typeNamed(home, withoutArguments(home, parameter)) ??
    declaredType({ home, token: parameter.last, kind: "variable" })
  );
}

export function typeOfNode(file: Reading, node: SyntaxNode | undefined): Type | undefined {
  if (!node) return undefined;
  const of = (name: string): Type | undefined => typeOfNode(file, field(node, name));
  switch (node.type) {
    case "identifier":
    case "this":
      return typeOfToken(file, firstToken(file, node));
    case "number_literal":
    case "qualified_identifier":
      return typeOfToken(file, file.syntax.rangeOf(node).last);
    case "parenthesized_expression":
      return typeOfNode(file, node.lastNamedChild ?? undefined);
    case "cast_expression":
    case "compound_literal_expression":
      return typeSpelledBy(file, field(node, "type"));
    case "sizeof_expression":
      return plainType("unsigned long");
    case "update_expression":
      return of("argument");
    case "assignment_expression":
      return of("left");
    case "unary_expression":
      return operatorOf(node) === "!" ? plainType("bool") : commonType(of("argument"), INT);
    case "pointer_expression":
    case "subscript_expression": {
      const [type, step] = [of("argument"), operatorOf(node) === "&" ? 1 : -1];
      return type && type.indirection + step >= 0 ? withIndirection(type, step) : undefined;
    }
    case "conditional_expression": {
      const branches = [of("consequence"), of("alternative")] as const;
      return agreedType([...branches]) ?? commonType(...branches);
    }
    case "binary_expression":
      return GIVES_BOOL.test(operatorOf(node))
        ? plainType("bool")
        : typeOfOperation(operatorOf(node), of("left"), () => of("right"));
    case "field_expression":
      return typeOfMember(file, of("argument"), file.tokens.word(file.syntax.rangeOf(node).last));
    case "call_expression":
      return typeOfCall(file, node);
    default:
      return undefined;
  }
}

function typeOfOperation(operator: string, left: Type | undefined, right: () => Type | undefined): Type | undefined {
  if (!left || operator === "<<" || operator === ">>") return commonType(left, INT);
  if (left.indirection === 0) return commonType(left, right());
  return operator === "+" ? left : right()?.indirection === 0 ? left : undefined;
}

export function commonType(left: Type | undefined, right: Type | undefined): Type | undefined {
  const ranks = [left, right].map((type) =>
    type?.indirection === 0 && ARITHMETIC_TYPE.test(type.name) ? Math.max(0, RANKED.indexOf(type.name)) : -1,
  );
  return ranks.includes(-1) ? undefined : plainType(RANKED[Math.max(...ranks)] as string);
}

function typeSpelledBy(file: Reading, node: SyntaxNode | undefined): Type | undefined {
  return node && typeNamed(file, withoutArguments(file, file.syntax.rangeOf(node)));
}

function typeOfToken(file: Reading, token: number): Type | undefined {
  const { tokens, surroundings } = file;
  const word = tokens.word(token);
  if (tokens.kind(token) === TokenKind.Number) return literalType(word);
  if (word === "this")
    return classesAround(file, token)
      .slice(0, 1)
      .map((name) => plainType(name, 1))[0];
  const macros = surroundings.macro(word);
  if (macros.length > 0) {
    return ofMacros.get(surroundings, word, () =>
      agreedType(
        macros.map(({ path, range, parameters }) => {
          const home = parameters || range.first > range.last ? undefined : file.read(path);
          return home && typeOf(home, range);
        }),
      ),
    );
  }
  const builtIn = lookUp(BUILT_IN_VARIABLES, word);
  if (builtIn && builtIn !== "int") return plainType(builtIn);
  const variables = declarationsOf(file, token).filter(({ kind }) => kind === "variable");
  return builtIn && variables.length === 0 ? plainType(builtIn) : agreedType(variables.map(typeOfVariable));
}

export function typeOfVariable(variable: Declared): Type | undefined {
  const { home, token } = variable;
  return ofVariables.get(home, token, () => {
    const declared = declaredType(variable);
    const { specifiers = [], initialiser } = declared ? {} : declaratorAt(home, token);
    return initialiser && specifiers.some((at) => home.tokens.word(at) === "auto")
      ? typeOf(home, initialiser)
      : declared;
  });
}

function literalType(word: string): Type | undefined {
  if (/^0x/i.test(word) ? /p/i.test(word) : /[.e]/i.test(word)) return plainType(/f$/i.test(word) ? "float" : "double");
  const [, digits = "", suffix = ""] = /^(.*?)([ul]*)$/.exec(word.toLowerCase()) ?? [];
  const size = ["int", "long", "long long"][suffix.replace("u", "").length];
  return size && Number(digits) < 2 ** 31 ? plainType(suffix.includes("u") ? `unsigned ${size}` : size) : undefined;
}

function typeOfMember(file: Reading, owner: Type | undefined, name: string): Type | undefined {
  const [, sign, element] = owner?.isOwn
    ? []
    : (VECTOR_TYPE.exec(owner?.name === "dim3" ? "uint3" : (owner?.name ?? "")) ?? []);
  if (element) return plainType(`${sign ? "unsigned " : ""}${element.replace("longlong", "long long")}`);
  // A member's type may be a parameter of its class, which is not the same for every object.
  const type = agreedType(
    membersMeant(file, owner, name).map((one) => (one.kind === "variable" ? typeOfVariable(one) : declaredType(one))),
  );
  return type?.meanings.length === 0 ? undefined : type;
}

/** Where the owner's class is not known, any member of that name may be meant. Those of vectors are too common for that. */
function membersMeant(file: Reading, owner: Type | undefined, name: string): Declared[] {
  if (owner && owner.meanings.length > 0)
    return owner.meanings.flatMap((className) => membersOf(file, className, name));
  return /^[xyzw]$/.test(name) ? [] : declaredAs(file, name).filter(({ classNames }) => classNames);
}

function typeOfCall(file: Reading, call: SyntaxNode): Type | undefined {
  const { tokens, syntax, surroundings } = file;
  const callee = field(call, "function");
  if (!callee) return undefined;
  if (callee.type === "field_expression") return typeOfNode(file, callee);
  const { first, last } = syntax.rangeOf(callee);
  if (callee.type === "parenthesized_expression")
    return knownType(typeNamed(file, withoutArguments(file, { first: first + 1, last: last - 1 })));
  if (tokens.word(first).endsWith("_cast"))
    return typeNamed(file, withoutArguments(file, { first: first + 2, last: last - 1 }));
  const word = tokens.word(last);
  if (surroundings.macro(word).length > 0 || !tokens.isName(last)) return undefined;
  if (word.startsWith("make_") && VECTOR_TYPE.test(word.slice("make_".length)))
    return plainType(word.slice("make_".length));
  if (FLOAT_FUNCTION.test(word)) return plainType("float");
  if (/^(?:min|max|abs)$/.test(word))
    return argumentsOf(call).reduce<Type | undefined>((type, arg) => commonType(type, typeOfNode(file, arg)), INT);
  const functions = declarationsOf(file, last).filter(({ kind }) => kind === "function");
  if (functions.length === 0) return knownType(typeNamed(file, [last]));
  const result = agreedType(functions.map(declaredType));
  return result?.meanings.length === 0 ? undefined : result;
}

/** A name in front of parentheses is a function as often as a type. */
function knownType(type: Type | undefined): Type | undefined {
  return type && (ARITHMETIC_TYPE.test(type.name) || type.indirection > 0 || type.isOwn) ? type : undefined;
}
