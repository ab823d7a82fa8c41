// Ports the host code of a file, scope by scope.

import type { Edit } from "../../text/edits.js";
import { lastAtOrBefore } from "../../text/lines.js";
import { groupedBy, picked } from "../../text/lists.js";
import type { Companion } from "../device/companion.js";
import { keyOf } from "../device/context.js";
import type { FortranPort } from "../file-port.js";
import type { FortranPlace } from "../model/lookup.js";
import { memoryGuard } from "../model/lookup.js";
import { endOfLoop, kernelLoopAt } from "../model/loops.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { excludes, FOR_GPU } from "../syntax/conditions.js";
import { declarationOf, keywordOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import { rewriteBinding } from "./bindings.js";
import { checkSpecification, rewriteDeclaration } from "./declarations.js";
import { HostEditor } from "./editor.js";
import { rewriteExtensions } from "./extensions.js";
import { replaceLoop } from "./launches.js";
import { addLifetimes, entryOf } from "./lifetimes.js";
import type { Rewrite } from "./rewrite.js";
import { isInConstructLine, moduleDataIn, rewriteAction } from "./statements.js";
import { binding } from "./storage.js";
import { ignoredTypesIn, rewriteHeading, writeStub } from "./stubs.js";

const CUDA_SYNTAX = /\battributes\s*\(|<<<|,\s*(?:device|managed|pinned|constant)\s*(?:,|::)/i;

export function portHost(port: FortranPort, companion: Companion): Edit[] {
  const { path, statements } = port.file;
  const isCudas = ({ kind, guard, gpuParts, text }: FortranStatement): boolean =>
    kind === "code" && guard.length === 0 && !gpuParts && CUDA_SYNTAX.test(text);
  const editor = new HostEditor(port, /\.cuf$/i.test(path) || statements.some(isCudas));
  portScope(port, editor, companion, port.root);
  const users = (scope: FortranScope): boolean =>
    scope.parent === port.root || (scope.isInterfaceBody && scope.isKernel);
  const changed = [...editor.edits()]
    .filter(([, { pieces }]) => /\bhipify_/.test(String(pieces[0])))
    .map(([{ start }]) => start);
  for (const scope of port.root.all().filter(users)) {
    const first = scope.opening ?? scope.statements[0];
    if (!first || (changed[lastAtOrBefore(changed, scope.end?.start ?? 0)] ?? -1) < first.start) continue;
    editor.add(scope.opening ? "below" : "above", first, [`${scope.opening ? "  " : ""}use hipify_fortran`], [FOR_GPU]);
  }
  return [...editor.edits().values()];
}

function portScope(port: FortranPort, editor: HostEditor, companion: Companion, scope: FortranScope): void {
  const { opening, parent, statements, end } = scope;
  if (opening && parent && scope.heading)
    editor.rewrite({ scope: parent, statement: opening }, (rewrite) => {
      rewriteHeading(rewrite, scope);
      rewriteBinding(rewrite, scope);
    });
  if (end) editor.rewrite({ scope, statement: end }, rewriteExtensions);
  if (scope.runsOnDevice && !scope.runsOnHost) {
    writeStub(port, editor, scope);
    return;
  }
  addLifetimes(port, editor, scope);
  checkGenerics(port, scope);
  const entry = { statement: entryOf(scope.routine, editor), bound: new Set<string>() };
  let [isRunning, masks] = [scope.kind === "associate", 0];
  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index] as FortranStatement;
    const place = { scope, statement };
    const inner = scope.inner.get(statement);
    isRunning = statement !== scope.contains && (isRunning || statement === scope.firstAction);
    if (statement.kind === "directive") portDirective(port, editor, place);
    if (statement.kind === "loop") index = portLoop(port, editor, companion, scope, index);
    if (statement.kind !== "code") continue;
    if (isRunning) {
      masks -= Number(/^end\s*(?:where|forall)\b/i.test(statement.text));
      editor.rewrite(place, (rewrite) => rewriteAction(rewrite, masks > 0));
      if (masks > 0 || isInConstructLine(statement)) bindAtEntry(port, editor, place, entry);
      const at = keywordOf(statement);
      masks += Number(/^(?:where|forall)$/.test(statement.word(at)) && statement.partner(at + 1) === statement.last);
    } else if (!inner?.heading && (inner?.opening || !inner)) editor.rewrite(place, rewriteSpecification);
    if (inner) portScope(port, editor, companion, inner);
  }
}

function rewriteSpecification(rewrite: Rewrite): void {
  const declaration = declarationOf(rewrite.statement);
  rewriteExtensions(rewrite);
  if (declaration) rewriteDeclaration(rewrite, declaration);
  if (rewrite.port.sources.mayBeCudas(rewrite.statement)) checkSpecification(rewrite, declaration);
}

function bindAtEntry(
  port: FortranPort,
  editor: HostEditor,
  place: FortranPlace,
  entry: { statement?: FortranStatement; bound: Set<string> },
): void {
  for (const [variable, name] of moduleDataIn(port.lookup, place)) {
    if (entry.statement && !entry.bound.has(variable))
      editor.add("above", entry.statement, binding(variable, name), memoryGuard(name));
    entry.bound.add(variable);
  }
}

/** Returns the index of the last statement that has been dealt with. */
function portLoop(
  port: FortranPort,
  editor: HostEditor,
  companion: Companion,
  scope: FortranScope,
  index: number,
): number {
  const directive = scope.statements[index] as FortranStatement;
  const ported = port.attempt(directive, () => {
    const loop = kernelLoopAt(scope, index);
    replaceLoop(port, editor, loop, companion.addLoop(loop));
    return loop;
  });
  const last = ported?.statements.at(-1);
  // Left as it is, the loop would run on the host, over the GPU's memory.
  if (!last) editor.add("above", directive, ["#error this kernel loop is not translated"], [FOR_GPU]);
  const start = scope.statements.findIndex((one, at) => at > index && one.kind === "code");
  return last
    ? scope.statements.indexOf(last, index)
    : Math.max(index, start < 0 ? index : endOfLoop(scope.statements, start));
}

function portDirective(port: FortranPort, editor: HostEditor, { scope, statement }: FortranPlace): void {
  const untyped = ignoredTypesIn(statement, scope);
  port.attempt(statement, () => {
    if (/^\$acc(?!&)/i.test(statement.text))
      throw new Untranslatable(
        "OpenACC is not translated: this line is now a comment",
        "Write a !$cuf kernel do loop, or use OpenMP offloading.",
      );
    if (untyped.length > 0 && !scope.isInterfaceBody)
      throw new Untranslatable(
        "gfortran has ignore_tkr only in an interface",
        "Write a generic name with one procedure for each type.",
      );
    if (untyped.length > 0) editor.add("below", statement, [`!GCC$ ATTRIBUTES NO_ARG_CHECK :: ${untyped.join(", ")}`]);
  });
}

/** CUDA Fortran also tells procedures apart by where their arguments lie. */
function checkGenerics(port: FortranPort, scope: FortranScope): void {
  for (const { word, statement } of scope.ownNames().filter(({ kind }) => kind === "generic")) {
    const bodies = statement ? port.lookup.proceduresOf(word, { scope, statement }) : [];
    const dummiesOf = (body: FortranScope): FortranName[] =>
      picked(body.heading?.dummies ?? [], (one) => body.own(one));
    const shapeOf = (body: FortranScope): string =>
      `${body.isKernel} ${dummiesOf(body).map(({ type, dimensions }) => `${keyOf(type ?? { text: "" })} ${dimensions?.length}`)}`;
    const placeOf = (body: FortranScope): string =>
      `${body.runsOnHost} ${dummiesOf(body).map(({ memories }) => memories[0]?.memory)}`;
    const clash = [...groupedBy(bodies, shapeOf).values()].find(
      (same) =>
        new Set(same.map(placeOf)).size > 1 && !excludes(same[0].opening?.guard ?? [], same[1]?.opening?.guard ?? []),
    );
    if (clash && statement)
      port.refuse(
        statement,
        `${clash.map(({ name }) => name).join(" and ")} differ only in where their arguments lie`,
        "Take one out of the generic name, and call it by its own.",
      );
  }
}
