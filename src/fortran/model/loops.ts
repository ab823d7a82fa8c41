// The loops that a `!$cuf kernel do` line stands in front of.

import { picked } from "../../text/lists.js";
import type { Guard } from "../syntax/conditions.js";
import { beyond, excludes } from "../syntax/conditions.js";
import type { DoLoop } from "../syntax/forms.js";
import { doLoopOf } from "../syntax/forms.js";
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

export function kernelLoopAt(scope: FortranScope, index: number): KernelLoop {
  const directive = scope.statements[index] as FortranStatement;
  if (!/^\s*kernel\s*do\b/i.test(directive.text)) throw new Untranslatable("this !$cuf directive is not known");
  const isRead = ({ kind, guard }: FortranStatement): boolean => kind === "code" && !excludes(guard, directive.guard);
  let start = index + 1;
  while (start < scope.statements.length && !isRead(scope.statements[start] as FortranStatement)) start++;
  const statements = scope.statements.slice(start, endOfLoop(scope.statements, start) + 1);
  const code = statements.filter(isRead);
  const depth = Number(/do\s*\(\s*(\d+)/i.exec(directive.text)?.[1] ?? 1);
  const loops = picked(code.slice(0, depth), (statement) => {
    const loop = doLoopOf(statement);
    return loop?.variable && { ...loop, statement };
  });
  const isTight = loops.every(({ statement }, level) =>
    code
      .slice(endOfLoop(code, code.indexOf(statement)) + 1)
      .every(({ text }, at) => at < level && /^(?:end\s*do|continue)\b/i.test(text)),
  );
  if (loops.length === 0 || loops.length < depth || !isTight)
    throw new Untranslatable(
      `the directive needs ${depth} counted ${depth > 1 ? "loops, with nothing between them" : "loop"} behind it`,
    );
  if (loops.some(({ statement }) => beyond(statement.guard, directive.guard).length > 0))
    throw new Untranslatable(
      "an #if chooses among the first lines of this loop",
      "Put the directive into each branch.",
    );
  return { directive, scope, loops, statements };
}
