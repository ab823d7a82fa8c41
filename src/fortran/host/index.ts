// Ports the host code of a file, scope by scope.

import type { Edit } from "../../text/edits.js";
import { lastAtOrBefore, lineStartAt } from "../../text/lines.js";
import { picked } from "../../text/lists.js";
import type { Companion } from "../device/companion.js";
import { isAssumedShape } from "../device/types.js";
import type { FortranPort } from "../file-port.js";
import type { FortranPlace } from "../model/lookup.js";
import { memoryGuard } from "../model/lookup.js";
import { kernelLoopAt, loopBehind } from "../model/loops.js";
import type { FortranScope } from "../model/scope.js";
import { FOR_GPU } from "../syntax/conditions.js";
import { declarationOf, keywordOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import { rewriteBinding } from "./bindings.js";
import { checkSpecification, rewriteDeclaration } from "./declarations.js";
import { HostEditor } from "./editor.js";
import { addTargets, rewriteExtensions } from "./extensions.js";
import { checkGenerics, declareMark, hostTwinOf, MARK } from "./generics.js";
import { replaceLoop } from "./launches.js";
import { addLifetimes, entryOf } from "./lifetimes.js";
import type { Rewrite } from "./rewrite.js";
import { isInConstructLine, moduleDataIn, rewriteAction } from "./statements.js";
import { binding } from "./storage.js";
import { ignoredTypesIn, rewriteHeading, SIZES, writeStub } from "./stubs.js";

const CUDA_SYNTAX = /\battributes\s*\(|<<<|,\s*(?:device|managed|pinned|constant)\s*(?:,|::)/i;

export function portHost(port: FortranPort, companion: Companion): Edit[] {
  const { path, statements } = port.file;
  const isCudas = ({ kind, guard, gpuParts, text }: FortranStatement): boolean =>
    kind === "code" && guard.length === 0 && !gpuParts && CUDA_SYNTAX.test(text);
  const editor = new HostEditor(port, /\.cuf$/i.test(path) || statements.some(isCudas));
  portScope(port, editor, companion, port.root);
  for (const statement of statements) if (statement.kind === "preprocessor") editor.unindent(statement);
  const changed = picked(editor.edits(), ({ start, pieces }) =>
    /\bhipify_/.test(String(pieces[0])) ? start : undefined,
  ).sort((a, b) => a - b);
  const offsetOf = (statement: FortranStatement): number => lineStartAt(port.file.text, statement.spanOf().start);
  for (const scope of port.root.all()) {
    const first = scope.opening ?? scope.statements[0];
    if (!first || !scope.end) continue;
    const isChanged = (changed[lastAtOrBefore(changed, offsetOf(scope.end))] ?? -1) >= offsetOf(first);
    const isUser = scope.isInterfaceBody ? scope.isKernel : scope.parent === port.root && isChanged;
    if (isUser)
      editor.add(
        scope.opening ? "below" : "above",
        first,
        [`${scope.opening ? "  " : ""}use hipify_fortran`],
        [FOR_GPU],
      );
  }
  return editor.edits();
}

function portScope(port: FortranPort, editor: HostEditor, companion: Companion, scope: FortranScope): void {
  const { opening, parent, statements, end } = scope;
  if (opening && parent && scope.heading)
    editor.rewrite({ scope: parent, statement: opening }, (rewrite) => {
      rewriteHeading(rewrite, scope, scope.isKernel ? SIZES : hostTwinOf(scope, port.lookup) && MARK);
      rewriteBinding(rewrite, scope);
    });
  if (end) editor.rewrite({ scope, statement: end }, rewriteExtensions);
  if (scope.runsOnDevice && !scope.runsOnHost) {
    declareMark(port, editor, scope);
    writeStub(port, editor, scope);
    return;
  }
  declareMark(port, editor, scope);
  addLifetimes(port, editor, scope);
  checkGenerics(port, scope);
  const entry = { statement: entryOf(scope.routine, editor), bound: new Set<string>() };
  let [isRunning, masks] = [scope.kind === "associate", 0];
  const inKernels = new Set<FortranStatement>();
  for (const [index, statement] of statements.entries()) {
    if (inKernels.has(statement)) continue;
    const place = { scope, statement };
    const inner = scope.inner.get(statement);
    isRunning = statement !== scope.contains && (isRunning || statement === scope.firstAction);
    if (statement.kind === "directive") portDirective(port, editor, place);
    if (statement.kind === "loop")
      for (const one of portLoop(port, editor, companion, scope, index)) inKernels.add(one);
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
  if (declaration?.type) addTargets(rewrite, declaration);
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

/** Returns the statements that are no host code. */
function portLoop(
  port: FortranPort,
  editor: HostEditor,
  companion: Companion,
  scope: FortranScope,
  index: number,
): FortranStatement[] {
  const directive = scope.statements[index] as FortranStatement;
  const isPorted = port.attempt(directive, () => {
    const loop = kernelLoopAt(scope, index);
    replaceLoop(port, editor, loop, companion.addLoop(loop));
    return true;
  });
  // Left as it is, the loop would run on the host, over the GPU's memory.
  if (!isPorted) editor.add("above", directive, ["#error this kernel loop is not translated"], [FOR_GPU]);
  return loopBehind(scope, index);
}

function portDirective(port: FortranPort, editor: HostEditor, { scope, statement }: FortranPlace): void {
  const untyped = ignoredTypesIn(statement, scope);
  port.attempt(statement, () => {
    if (/^\$acc(?!&)/i.test(statement.text))
      throw new Untranslatable(
        "OpenACC is not translated: this line is now a comment",
        "Write a !$cuf kernel do loop, or use OpenMP offloading.",
      );
    // Fortran itself lets any rank pass for such an array.
    const isSequence = (word: string): boolean =>
      !!scope.names.get(word)?.every((name) => name.dimensions && !isAssumedShape(name));
    if (untyped.length > 0 && !scope.isInterfaceBody && untyped.every(isSequence))
      port.warn(statement, "gfortran still checks the types of these arguments", "Pass arrays of the declared type.");
    else if (untyped.length > 0 && !scope.isInterfaceBody)
      throw new Untranslatable(
        "gfortran has ignore_tkr only in an interface",
        "Write a generic name with one procedure for each type.",
      );
    else if (untyped.length > 0)
      editor.add("below", statement, [`!GCC$ ATTRIBUTES NO_ARG_CHECK :: ${untyped.join(", ")}`]);
  });
}
