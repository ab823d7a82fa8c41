// C's binary operators on integers, for `#if` lines and for code alike.

const PRECEDENCE = new Map(
  ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].flatMap((level, rank) =>
    level.split(" ").map((operator) => [operator, rank + 1] as const),
  ),
);

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  "||": (a, b) => a !== 0 || b !== 0,
  "&&": (a, b) => a !== 0 && b !== 0,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "&": (a, b) => a & b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "<<": (a, b) => a * 2 ** b,
  ">>": (a, b) => Math.floor(a / 2 ** b),
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => Math.trunc(a / b),
  "%": (a, b) => a % b,
};

/** Higher binds tighter. 0 for a word that is no binary operator. */
export function precedenceOf(word: string): number {
  return PRECEDENCE.get(word) ?? 0;
}

/** Undefined stands for a value that is not known. One known operand may settle the result. */
export function applyOperator(operator: string, a: number | undefined, b: number | undefined): number | undefined {
  if ((operator === "&&" || operator === "*") && (a === 0 || b === 0)) return 0;
  if (operator === "||" && (a || b)) return 1;
  const result = a === undefined || b === undefined ? undefined : Number(OPERATORS[operator]?.(a, b));
  return Number.isFinite(result) ? result : undefined;
}
