import type { CType, Slot } from "./model.js";
import { closing, splitAt, type Token } from "./tokens.js";

const IGNORED =
  /^(struct|enum|union|class|typename|volatile|extern|static|inline|constexpr|typedef|restrict|__restrict(__)?|__inline(__)?|__extension__|".*")$/;
const ARITHMETIC = /^(unsigned|signed|short|long|int|char|float|double|void|bool)$/;

export const isIdentifier = (text = ""): boolean => /^[A-Za-z_]\w*$/.test(text);

function arithmeticName(words: string[]): string {
  const sized = words.some((word) => word === "short" || word === "long");
  const kept = words.filter((word) => !(word === "int" && sized) && (word !== "signed" || words.includes("char")));
  return kept.join(" ").replace(/^unsigned$/, "unsigned int") || "int";
}

/** Reads `const float* const x[] = 0`, with or without the name. Arrays count as pointers. */
export function readSlot(declarator: Token[]): Slot {
  const [tokens = [], initial] = splitAt(declarator, "=");
  const type: CType = { base: "", consts: [false] };
  const arithmetic: string[] = [];
  let name = "";
  for (let at = 0; at < tokens.length; at++) {
    const { text } = tokens[at] as Token;
    if (text === "(") {
      const inner = tokens.slice(at, closing(tokens, at)).findLast((token) => isIdentifier(token.text));
      return { name: name || (inner?.text ?? ""), type: { base: "function", consts: [false] } };
    }
    if (text === ":") break;
    if (text === "const") type.consts[type.consts.length - 1] = true;
    else if (text === "*" || text === "[") type.consts.push(false);
    else if (text === "&") type.reference = true;
    else if (text === "::") type.base = "";
    else if (ARITHMETIC.test(text)) arithmetic.push(text);
    else if (IGNORED.test(text) || !(isIdentifier(text) || text === "...")) {
      // Neither a type nor a name.
    } else if (type.base || arithmetic.length > 0) name = text;
    else type.base = text;
    if ("[<{".includes(text)) at = closing(tokens, at);
    if (text === "{") type.base ||= "unnamed";
  }
  if (arithmetic.length > 0) type.base = arithmeticName(arithmetic);
  return { name, type, defaultValue: initial?.map((token) => token.text).join("") };
}

/** Reads `int a, *b` as two slots. */
export function readSlots(statement: Token[]): Slot[] {
  const [first, ...others] = splitAt(statement, ",");
  if (!first) return [];
  const leading = readSlot(first);
  const base = { ...(first[0] as Token), text: leading.type.base.split(" ").at(-1) as string };
  return [leading, ...others.map((other) => readSlot([base, ...other]))];
}

/** The fields of a struct, with those of its nameless members in their place. */
export function readFields(body: Token[]): Slot[] {
  return splitAt(body, ";", "([{").flatMap((statement) => {
    const open = statement.findIndex((token) => token.text === "{");
    const nameless = open === 1 && statement.at(-1)?.text === "}";
    return nameless ? readFields(statement.slice(2, -1)) : readSlots(statement);
  });
}

/** The value of an enumerator's initialiser, for the few forms that the vendors write. */
export function evaluate(expression: string, known: (name: string) => number | undefined): number | undefined {
  const text = expression.replace(/\(int\)|[()\s]/g, "");
  const operators: [string, (left: number, right: number) => number][] = [
    ["|", (left, right) => left | right],
    ["<<", (left, right) => left * 2 ** right],
    ["+", (left, right) => left + right],
  ];
  for (const [operator, apply] of operators) {
    if (!text.includes(operator)) continue;
    const values = text.split(operator).map((operand) => evaluate(operand, known));
    return values.every((value) => value !== undefined) ? values.reduce(apply) : undefined;
  }
  if (isIdentifier(text)) return known(text);
  const value = Number(text.replace(/[ul]+$/i, ""));
  return Number.isNaN(value) ? undefined : value;
}
