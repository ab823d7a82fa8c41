// Allocates a procedure's own GPU variables when it starts, and frees them wherever it ends.

import type { FortranPort } from "../file-port.js";
import { memoryGuard } from "../model/lookup.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { isDummy, isDynamic } from "../model/scope.js";
import { beyond } from "../syntax/conditions.js";
import { actionOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { HostEditor } from "./editor.js";
import type { Rewrite } from "./rewrite.js";
import { allocation, becomesPointer, converted, isSaved, release, shapeOf } from "./storage.js";

export function addLifetimes(port: FortranPort, editor: HostEditor, scope: FortranScope): void {
  const entry = entryOf(scope, editor);
  if (!entry) return;
  for (const name of scope.ownNames().filter(becomesPointer)) {
    const guard = [...name.guard, ...memoryGuard(name)];
    const lines = entryLines(name);
    if (
      lines.length > 0 &&
      beyond(editor.knownAt(entry), [...guard, ...editor.given, ...(scope.opening?.guard ?? [])]).length > 0
    )
      port.refuse(
        entry,
        `${name.name} has to be allocated here, and an #if holds both declarations and statements`,
        "End the #if behind the declarations.",
      );
    editor.add("above", entry, lines, guard);
    const last = scope.contains ?? scope.end;
    // A label on the end would jump over what is added in front of it.
    if (last && !last.label && isFreedAtEnd(name)) editor.add("above", last, [`call hipify_free(${name.name})`], guard);
  }
}

/** In front of the first executable statement, and outside as many `#if`s as can be. */
export function entryOf(scope: FortranScope, editor: HostEditor): FortranStatement | undefined {
  const { statements, firstAction } = scope;
  if (!/^(?:program|procedure|block)$/.test(scope.kind) || scope.isInterfaceBody || !firstAction) return undefined;
  let entry = firstAction;
  for (let index = (statements.indexOf(firstAction) + 1 || statements.length + 1) - 2; index >= 0; index--) {
    const earlier = statements[index] as FortranStatement;
    if (earlier.kind === "code") break;
    const opens = earlier.kind === "preprocessor" && earlier.text.startsWith("if");
    if ((opens && editor.knownAt(earlier).length <= editor.knownAt(entry).length) || /^\$omp/i.test(earlier.text))
      entry = earlier;
  }
  return entry;
}

function entryLines(name: FortranName): string[] {
  const { attributes, initial, memories, dimensions } = name;
  if (isDummy(name)) return attributes.has("intent(out)") ? release(name.name) : [];
  if (isDynamic(name)) return isSaved(name) ? [] : [`nullify(${name.name})`];
  const lines = allocation(
    name.name,
    memories[0]?.memory ?? "device",
    shapeOf(dimensions, ({ text }) => text),
  );
  if (initial) lines.push(`call hipify_copy(${name.name}, ${converted(initial.text, name.name, name.type?.base)})`);
  return isSaved(name) && name.scope.kind !== "program"
    ? [`if (.not. associated(${name.name})) then`, ...lines, "end if"]
    : lines;
}

function isFreedAtEnd(name: FortranName): boolean {
  return becomesPointer(name) && !isDummy(name) && !isSaved(name);
}

export function rewriteReturn(rewrite: Rewrite): void {
  const frees: string[] = [];
  const { scope, statement } = rewrite.place;
  for (let around: FortranScope | undefined = scope; around && around !== scope.routine.parent; around = around.parent)
    for (const name of around.ownNames())
      if (isFreedAtEnd(name) && rewrite.holds(name.guard) && rewrite.memoryOf(name))
        frees.push(`call hipify_free(${name.name})`);
  if (frees.length > 0) rewrite.instead = [...frees, statement.source(actionOf(statement))];
}
