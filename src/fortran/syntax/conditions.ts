// The `#if` conditions under which a statement is compiled.

/** The text of a test, with `!` in front where it has to fail. */
export type Test = string;
/** All of its tests hold. */
export type Guard = readonly Test[];

/** nvfortran defines this macro, and reads `!@cuf` lines, only where it compiles CUDA Fortran. */
export const FOR_GPU: Test = "defined(_CUDA)";

export function negated(test: Test): Test {
  return test.startsWith("!") ? test.slice(1) : `!${test}`;
}

/** `keyword` is `if`, `ifdef` or the like, and `rest` what follows it. */
export function testOf(keyword: string, rest: string): Test {
  const text = rest.replace(/\/\*.*?\*\/|\/\/.*/g, "").trim();
  if (keyword.endsWith("def")) return `${keyword.endsWith("ndef") ? "!" : ""}defined(${/\w*/.exec(text)?.[0]})`;
  const [, not = "", name] = /^(!?)\s*defined\s*\(?\s*(\w+)\s*\)?$/.exec(text) ?? [];
  return name ? `${not}defined(${name})` : `(${text})`;
}

export function excludes(a: Guard, b: Guard): boolean {
  return a.length > 0 && b.some((test) => a.includes(negated(test)));
}

/** The tests of `guard` that do not follow from `known`. */
export function beyond(guard: Guard, known: Guard): Test[] {
  return [...new Set(guard)].filter((test) => !known.includes(test));
}

/** What holds where any one of them does, as far as a list of tests can say it. */
export function eitherOf(guards: Guard[]): Guard {
  const [first = []] = guards;
  const common = first.filter((test) => guards.every((guard) => guard.includes(test)));
  const rests = guards.map((guard) => beyond(guard, common));
  const isExhaustive = rests.some(
    (rest) =>
      rest.length === 0 || (rest.length === 1 && rests.some((other) => other.length === 1 && excludes(rest, other))),
  );
  return isExhaustive ? common : [...common, `(${rests.map((rest) => rest.join(" && ")).join(" || ")})`];
}

export function openingLine(guard: Guard): string {
  const [, not, name] = (guard.length === 1 && /^(!?)defined\((\w+)\)$/.exec(guard[0] ?? "")) || [];
  return name ? `#if${not ? "n" : ""}def ${name}` : `#if ${guard.join(" && ")}`;
}

export function underGuard(guard: Guard, lines: string[]): string[] {
  return guard.length > 0 && lines.length > 0 ? [openingLine(guard), ...lines, "#endif"] : lines;
}
