// The type that some words name, and the type that a name is declared with.
import { isConditional } from "../facts/declarations.js";
import { declaratorAt } from "./declarator.js";
import { type Declared, declarationsOf, declaredAs } from "./names.js";
import { Answers, type Reading } from "./reading.js";

export interface Type {
  /** One spelling for each built-in type, and the last part of any other name, with typedefs and macros resolved. */
  name: string;
  /** How many pointers and arrays lie between it and a value of that name. */
  indirection: number;
  /** What the name may stand for: itself, each meaning of an alias that has several, or nothing known in a template. */
  meanings: string[];
  /** Whether the project defines it in every build, as some do with float3. */
  isOwn?: boolean;
}

export const VECTOR_TYPE = /^(u?)(char|short|int|long|longlong|float|double)([1-4])$/;
export const COMPLEX_TYPE = /^(?:cu|hip)(?:fft)?(?:Float|Double)?Complex$/;
export const ARITHMETIC_TYPE = /^(?:bool|float|double|(?:unsigned )?(?:char|short|int|long|long long))$/;

const DECORATION =
  /^(?:const|volatile|static|extern|constexpr|register|mutable|inline|typedef|typename|struct|class|union|enum|&&?|\*|restrict|__restrict|__\w+__|"C")$/;
const INTEGER_WORD = /^(?:signed|unsigned|char|short|int|long)$/;
const FIXED_WIDTH = /^(u?)int(8|16|32|64)_t$/;
const BY_WIDTH: Record<string, string> = { 8: "char", 16: "short", 32: "int", 64: "long" };
const SYNONYMS = new Map([
  ["uchar", "unsigned char"],
  ["ushort", "unsigned short"],
  ["uint", "unsigned int"],
  ["ulong", "unsigned long"],
  ["size_t", "unsigned long"],
  ["uintptr_t", "unsigned long"],
  ["ptrdiff_t", "long"],
]);

const ofMacros = new Answers<string, Type | undefined>(undefined);
const ofDeclarations = new Answers<number, Type | undefined>(undefined);

export function plainType(name: string, indirection = 0): Type {
  return { name, indirection, meanings: [name] };
}

/** The type that all of these are. Undefined where they differ, or one is unknown. */
export function agreedType(types: (Type | undefined)[]): Type | undefined {
  const [first] = types;
  return types.every((one) => one && one.name === first?.name && one.indirection === first.indirection)
    ? first
    : undefined;
}

/** The type that these tokens spell, such as `const unsigned long *`. */
export function typeNamed(file: Reading, spelling: number[]): Type | undefined {
  const { tokens, surroundings } = file;
  const isDecoration = (word: string): boolean => {
    const macros = surroundings.macro(word);
    return (
      DECORATION.test(word) ||
      (macros.length > 0 && macros.every(({ body }) => body.every((one) => DECORATION.test(one))))
    );
  };
  const parts = spelling.filter(
    (token) => !isDecoration(tokens.word(token)) && tokens.word(token) !== "::" && tokens.wordAfter(token) !== "::",
  );
  const words = parts.map((token) => tokens.word(token));
  const pointers = spelling.filter((token) => tokens.word(token) === "*").length;
  if (words.length > 0 && words.every((word) => INTEGER_WORD.test(word))) {
    const size = words.filter((word) => /^(?:char|short|long)$/.test(word)).join(" ") || "int";
    return plainType(words.includes("unsigned") ? `unsigned ${size}` : size, pointers);
  }
  const [token] = parts;
  const type = token !== undefined && parts.length === 1 && tokens.isName(token) ? typeOfName(file, token) : undefined;
  return type && withIndirection(type, pointers);
}

/** CUDA's vector types that a type may be. Its complex numbers are vectors of two. */
export function vectorMeaningsOf(type: Type | undefined): string[] {
  const names = type?.indirection === 0 && !type.isOwn ? type.meanings : [];
  return names
    .map((name) => (COMPLEX_TYPE.test(name) ? `${name.includes("Double") ? "double" : "float"}2` : name))
    .filter((name) => VECTOR_TYPE.test(name));
}

export function withIndirection(type: Type, more: number): Type {
  return more === 0 ? type : { ...type, indirection: type.indirection + more };
}

function typeOfName(file: Reading, token: number): Type | undefined {
  const { tokens, surroundings } = file;
  const name = tokens.word(token);
  const [, sign, width] = FIXED_WIDTH.exec(name) ?? [];
  if (width) return plainType(`${sign ? "unsigned " : ""}${BY_WIDTH[width]}`);
  if (name === "auto" || name === "decltype") return undefined;
  if (/^(?:void|bool|float|double)$/.test(name) || SYNONYMS.has(name)) return plainType(SYNONYMS.get(name) ?? name);
  const macros = surroundings.macro(name);
  if (macros.length > 0) {
    return ofMacros.get(surroundings, name, () =>
      ofAlias(
        name,
        macros.map(({ path, range, parameters }) => {
          const home = parameters ? undefined : file.read(path);
          return home && typeNamed(home, tokensOf(range));
        }),
      ),
    );
  }
  // The project's own definitions of a type matter only where it has any, and a vector's name is in every kernel.
  const isWorthALookup = !VECTOR_TYPE.test(name) || declaredAs(file, name).length > 0;
  const declarations = isWorthALookup ? declarationsOf(file, token).filter(({ kind }) => kind !== "function") : [];
  if (declarations.some(({ kind }) => kind === "variable"))
    return tokens.directiveOf(token) ? { name, indirection: 0, meanings: [] } : undefined;
  // A member type of a class that is not known may be anything.
  if (declarations.length === 0) return tokens.word(token - 2) === ">" ? undefined : plainType(name);
  const isStandIn = declarations.every(({ home, token: at }) => isConditional(home.tokens, home.tokens.branchOf(at)));
  return isStandIn && VECTOR_TYPE.test(name) ? plainType(name) : ofAlias(name, declarations.map(declaredType));
}

/** An alias with several meanings stays a type of its own, so that two values of it still have one type. */
function ofAlias(name: string, types: (Type | undefined)[]): Type {
  const meanings = types.every((type) => type?.indirection === 0) ? types.flatMap((type) => type?.meanings ?? []) : [];
  return agreedType(types) ?? { name, indirection: 0, meanings: [...new Set(meanings)] };
}

/** A variable's type, a function's result, or the type that a typedef names. Undefined for `auto`. */
export function declaredType({ home, token, kind }: Declared): Type | undefined {
  return ofDeclarations.get(home, token, () => {
    const { tokens, outline } = home;
    const [name, before] = [tokens.word(token), tokens.wordBefore(token)];
    if (kind === "type" && /^(?:typename|class)$/.test(before) && /^[,>=]$/.test(tokens.wordAfter(token)))
      return { name, indirection: 0, meanings: [] };
    if (kind === "type" && /^(?:struct|class|union|enum|\})$/.test(before)) return { ...plainType(name), isOwn: true };
    const open = tokens.enclosing(token);
    if (tokens.word(open) === "{" && outline.scopeOpenedBy(open).kind === "enum") return undefined;
    const { specifiers, indirection, initialiser } = declaratorAt(home, token);
    if (before === "using") return initialiser && typeNamed(home, withoutArguments(home, initialiser));
    const type = typeNamed(home, specifiers);
    return type && withIndirection(type, indirection);
  });
}

export function tokensOf({ first, last }: { first: number; last: number }): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The tokens of a type without its template arguments. */
export function withoutArguments({ tokens }: Reading, range: { first: number; last: number }): number[] {
  let depth = 0;
  return tokensOf(range).filter((token) => {
    const word = tokens.word(token);
    depth += word === "<" ? 1 : /^>+$/.test(word) ? -word.length : 0;
    return depth === 0 && !word.startsWith(">");
  });
}
