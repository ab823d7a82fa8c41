// Recognises the statements that have more than one use here: assignments, loops, declarations and procedure headings.

import type { TokenRange } from "../../scan/directives.js";
import { picked } from "../../text/lists.js";
import type { Expression } from "./expression.js";
import { parseActuals, parseExpression } from "./expression.js";
import { type FortranStatement, Untranslatable } from "./statement.js";

export interface TypeSpec {
  base: "integer" | "real" | "complex" | "logical" | "character" | "type" | "class" | "procedure";
  /** Absent for the default. */
  kind?: Expression;
  /** Of a derived type, in lower case. */
  name?: string;
  text: string;
}

export interface Entity extends TokenRange {
  name: string;
  word: string;
  dimensions?: Expression[];
  initial?: Expression;
}

export interface Attribute extends TokenRange {
  word: string;
}

/** A type declaration, or a statement such as `allocatable :: a`, which has no type. */
export interface FortranDeclaration {
  type?: TypeSpec;
  attributes: Attribute[];
  entities: Entity[];
}

export interface Heading {
  isFunction: boolean;
  /** The token of its name. */
  name: number;
  dummies: string[];
  result?: string;
  type?: TypeSpec;
  /** The words of `attributes(…)`. */
  spaces: string[];
  /** `attributes(…)`, `launch_bounds(…)` and `cluster_dims(…)`. */
  prefixes: Attribute[];
  /** The tokens of `bind(…)`. */
  binding?: TokenRange;
}

const ATTRIBUTE_STATEMENT =
  /^(?:attributes|allocatable|dimension|value|intent|optional|target|pointer|save|volatile|contiguous|external|public|private|protected|parameter)$/;
const PREFIX = /^(?:recursive|pure|impure|elemental|module|non_recursive)$/;
const DOUBLE: Expression = { kind: "number", text: "8", first: 0, last: 0 };

/** The `=` or `=>` of an assignment that starts at `first`, or -1. */
export function assignmentAt(statement: FortranStatement, first: number): number {
  let at = first + 1;
  while (/^[(%]$/.test(statement.word(at))) at = statement.word(at) === "(" ? statement.after(at) : at + 2;
  return statement.isName(first) && /^=>?$/.test(statement.word(at)) ? at : -1;
}

/** The first token behind a construct's name. */
export function keywordOf(statement: FortranStatement): number {
  return statement.isName(0) && statement.word(1) === ":" ? 2 : 0;
}

/** Where the statement that `if (…)` controls starts. That is 0 for any other. */
export function actionOf(statement: FortranStatement): number {
  const next = statement.word(0) === "if" && statement.word(1) === "(" ? statement.after(1) : 0;
  return statement.isName(next) && (statement.word(next) !== "then" || next < statement.last) ? next : 0;
}

export interface DoLoop {
  /** That of the statement which ends it. */
  label?: string;
  variable?: Expression;
  /** First, last and perhaps the step. */
  bounds: Expression[];
  /** The token behind `do` and its label. */
  control: number;
}

export function doLoopOf(statement: FortranStatement): DoLoop | undefined {
  const keyword = keywordOf(statement);
  if (statement.kind !== "code" || statement.word(keyword) !== "do" || assignmentAt(statement, keyword) >= 0)
    return undefined;
  const label = statement.tokens[keyword + 1]?.kind === "number" ? statement.word(keyword + 1) : undefined;
  let control = keyword + (label ? 2 : 1);
  if (statement.word(control) === ",") control++;
  if (statement.word(control + 1) !== "=") return { label, bounds: [], control };
  const bounds = statement.items(control + 2).map((item) => parseExpression(statement, item));
  return { label, variable: parseExpression(statement, { first: control, last: control }), bounds, control };
}

export function typeSpecAt(statement: FortranStatement, first: number): { type: TypeSpec; next: number } | undefined {
  const word = statement.word(first);
  const double = /^double(precision|complex)$/.exec(word === "double" ? word + statement.word(first + 1) : word)?.[1];
  const base = double ? double.replace("precision", "real") : word;
  if (!/^(?:integer|real|complex|logical|character|type|class|procedure)$/.test(base)) return undefined;
  let next = first + (word === "double" ? 2 : 1);
  const type = { base, kind: double ? DOUBLE : undefined, text: "" } as TypeSpec;
  if (statement.word(next) === "(") {
    if (/^(?:type|class|procedure)$/.test(base)) type.name = statement.word(next + 1);
    else if (base !== "character") type.kind = parseActuals(statement, next)[0];
    next = statement.after(next);
  } else if (statement.word(next) === "*") {
    const bytes = Number(statement.word(next + 1));
    if (base !== "character") type.kind = { ...DOUBLE, text: String(base === "complex" ? bytes / 2 : bytes) };
    next = statement.after(next + 1);
  } else if (/^(?:type|class|procedure)$/.test(base)) return undefined;
  type.text = statement.source(first, next - 1);
  return { type, next };
}

export function declarationOf(statement: FortranStatement): FortranDeclaration | undefined {
  const word = statement.word(0);
  const typed = typeSpecAt(statement, 0);
  if ((!typed && !ATTRIBUTE_STATEMENT.test(word) && word !== "enumerator") || assignmentAt(statement, 0) >= 0)
    return undefined;
  const colons = statement.find("::");
  const attributeIn = ({ first, last }: TokenRange): Attribute => ({ first, last, word: statement.word(first) });
  const entitiesIn = (ranges: TokenRange[]): Entity[] => picked(ranges, (range) => entityOf(statement, range));
  if (typed) {
    const attributes = colons > typed.next ? statement.items(typed.next + 1, colons - 1).map(attributeIn) : [];
    return {
      type: typed.type,
      attributes,
      entities: entitiesIn(statement.items(colons < 0 ? typed.next : colons + 1)),
    };
  }
  const hasBracket = statement.word(1) === "(";
  const own = attributeIn({ first: 0, last: hasBracket ? statement.partner(1) : 0 });
  if (word === "parameter") return { attributes: [own], entities: entitiesIn(statement.itemsIn(1)) };
  // `pointer (address, pointee)` is Cray's, and no attribute.
  if (word === "pointer" && hasBracket) return undefined;
  const attributes = word === "attributes" ? statement.itemsIn(1).map(attributeIn) : [own];
  return { attributes, entities: entitiesIn(statement.items(colons < 0 ? own.last + 1 : colons + 1)) };
}

function entityOf(statement: FortranStatement, { first, last }: TokenRange): Entity | undefined {
  const token = statement.tokens[first];
  if (token?.kind !== "name" || /^(?:operator|assignment)$/.test(token.word)) return undefined;
  const equals = Math.max(statement.find("=", first, last), statement.find("=>", first, last));
  const dimensions = statement.word(first + 1) === "(" ? readable(() => parseActuals(statement, first + 1)) : undefined;
  const text = statement.source(equals + 1, last);
  // Most initial values are never asked for, so one that cannot be read is no error yet.
  const initial =
    equals < 0
      ? undefined
      : (readable(() => parseExpression(statement, { first: equals + 1, last })) ?? {
          kind: "string",
          text,
          first,
          last,
        });
  return { first, last, name: token.text, word: token.word, dimensions, initial };
}

export function readable<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    throw error;
  }
}

export function headingOf(statement: FortranStatement): Heading | undefined {
  const prefixes: Attribute[] = [];
  let type: TypeSpec | undefined;
  let at = 0;
  for (let word = statement.word(0); !/^(?:subroutine|function)$/.test(word); word = statement.word(at)) {
    const typed = typeSpecAt(statement, at);
    const isCudas = /^(?:attributes|launch_bounds|cluster_dims)$/.test(word) && statement.word(at + 1) === "(";
    if (isCudas) prefixes.push({ first: at, last: statement.partner(at + 1), word });
    else if (!typed && !PREFIX.test(word)) return undefined;
    type ??= typed?.type;
    at = typed?.next ?? statement.after(isCudas ? at + 1 : at);
  }
  const name = at + 1;
  const isFunction = statement.word(at) === "function";
  const hasList = statement.word(name + 1) === "(";
  if (!statement.isName(name) || (isFunction && !hasList)) return undefined;
  const wordsIn = (open: number): string[] => statement.itemsIn(open).map(({ first }) => statement.word(first));
  const [result, binding] = ["result", "bind"].map((word) => statement.find(word, name + 1)) as [number, number];
  return {
    isFunction,
    name,
    dummies: hasList ? wordsIn(name + 1) : [],
    result: isFunction ? statement.word(result < 0 ? name : result + 2) : undefined,
    type,
    spaces: prefixes.filter(({ word }) => word === "attributes").flatMap(({ first }) => wordsIn(first + 1)),
    prefixes,
    binding: binding < 0 ? undefined : { first: binding, last: statement.partner(binding + 1) },
  };
}
