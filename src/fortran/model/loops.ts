// The loops that a `!$cuf kernel do` line stands in front of.

import type { Guard } from "../syntax/conditions.js";
import { beyond, excludes } from "../syntax/conditions.js";
import type { DoLoop } from "../syntax/forms.js";
import { assignmentAt, doLoopOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import type { FortranScope } from "./scope.js";

export interface KernelLoop {
  directive: FortranStatement;
  scope: FortranScope;
  /** Those that threads share out, outermost first. */
  loops: (DoLoop & { statement: FortranStatement })[];
  /** From the first `do` to its end. */
  statements: FortranStatement[];
}

/** The index of the statement that ends the `do` at `start`, or -1. */
export function endOfLoop(statements: FortranStatement[], start: number): number {
  const open: { label?: string; guard: Guard }[] = [];
  for (let index = start; index < statements.length; index++) {
    const statement = statements[index] as FortranStatement;
    if (statement.kind !== "code") continue;
    const loop = doLoopOf(statement);
    // Each branch of an `#if` may have its own first line for one loop.
    if (loop && !excludes(open.at(-1)?.guard ?? [], statement.guard))
      open.push({ label: loop.label, guard: statement.guard });
    else if (/^end\s*do\b/i.test(statement.text)) open.pop();
    else while (statement.label && open.at(-1)?.label === statement.label) open.pop();
    if (open.length === 0) return index;
  }
  return -1;
}

/** The statements of the loop that follows a directive. Assignments in front of it stay on the host. */
export function loopBehind({ statements }: FortranScope, index: number): FortranStatement[] {
  const { guard } = statements[index] as FortranStatement;
  const isPassed = (one: FortranStatement): boolean =>
    one.kind !== "code" || excludes(one.guard, guard) || assignmentAt(one, 0) >= 0;
  let start = index + 1;
  while (start < statements.length && isPassed(statements[start] as FortranStatement)) start++;
  return statements.slice(start, endOfLoop(statements, start) + 1);
}

export function kernelLoopAt(scope: FortranScope, index: number): KernelLoop {
  const directive = scope.statements[index] as FortranStatement;
  if (!/^\s*kernel\s*do\b/i.test(directive.text)) throw new Untranslatable("this !$cuf directive is not known");
  const statements = loopBehind(scope, index);
  const code = statements.filter(({ kind, guard }) => kind === "code" && !excludes(guard, directive.guard));
  const depth = Number(/do\s*\(\s*(\d+)/i.exec(directive.text)?.[1] ?? 1);
  const loops: KernelLoop["loops"] = [];
  const between = new Set<string>();
  for (const statement of code) {
    const loop = loops.length < depth ? doLoopOf(statement) : undefined;
    if (loop?.variable) loops.push({ ...loop, statement });
    // Each thread can repeat such an assignment for itself.
    else if (
      loops.length < depth &&
      statement.word(1) === "=" &&
      statement.tokens.every(({ word }, at) => at === 0 || word !== statement.word(0))
    )
      between.add(statement.word(0));
    else break;
  }
  if (loops.some(({ statement }) => statement.tokens.some(({ word }) => between.has(word))))
    throw new Untranslatable(
      "the bounds of an inner loop depend on an outer one",
      "Share out fewer loops: lower the number in do(…).",
    );
  const isTight = loops.every(({ statement }, level) =>
    code
      .slice(endOfLoop(code, code.indexOf(statement)) + 1)
      .every(({ text }, at) => at < level && /^(?:end\s*do|continue)\b/i.test(text)),
  );
  if (loops.length === 0 || loops.length < depth || !isTight)
    throw new Untranslatable(
      `the directive needs ${depth} counted ${depth > 1 ? "loops in a nest, with only scalars set between them" : "loop"}`,
    );
  if (loops.some(({ statement }) => beyond(statement.guard, directive.guard).length > 0))
    throw new Untranslatable(
      "an #if chooses among the first lines of this loop",
      "Put the directive into each branch.",
    );
  return { directive, scope, loops, statements };
}
