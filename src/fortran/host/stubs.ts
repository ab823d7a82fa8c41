// What is left of a device procedure in Fortran: its heading and arguments, and for a kernel the call that launches it.

import { picked } from "../../text/lists.js";
import { kernelName } from "../device/names.js";
import { isAssumedShape } from "../device/types.js";
import type { FortranPort } from "../file-port.js";
import type { FortranScope } from "../model/scope.js";
import { isDummy, isResult } from "../model/scope.js";
import type { Attribute, FortranDeclaration } from "../syntax/forms.js";
import { declarationOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { Declared } from "./declarations.js";
import { declarationLines, prefixOf } from "./declarations.js";
import type { HostEditor } from "./editor.js";
import { rewriteExtensions } from "./extensions.js";
import type { Rewrite } from "./rewrite.js";

export const SIZES = "hipify_configuration";
const KEPT_ATTRIBUTES = /^(?:value|optional|intent|parameter|contiguous|external)$/;

export function removeWithInner(editor: HostEditor, scope: FortranScope, statement: FortranStatement): void {
  const inner = scope.inner.get(statement);
  // An `#if` may reach beyond what is removed.
  if (statement.kind !== "preprocessor") editor.remove(statement);
  for (const one of inner?.statements ?? []) removeWithInner(editor, inner as FortranScope, one);
  if (inner?.end) editor.remove(inner.end);
}

/** `added` is a dummy argument that goes in front of the others. */
export function rewriteHeading(rewrite: Rewrite, body: FortranScope, added: string | undefined): void {
  const { statement } = rewrite;
  const { prefixes = [], name = 0, dummies = [] } = body.heading ?? {};
  for (const { first, last } of prefixes)
    rewrite.edits.push({
      start: statement.tokens[first]?.start ?? 0,
      end: statement.tokens[last + 1]?.start ?? 0,
      text: "",
    });
  if (!added) return;
  if (statement.word(name + 1) === "(") rewrite.append(name + 1, dummies.length > 0 ? `${added}, ` : added);
  else rewrite.append(name, `(${added})`);
  // The name in C is the kernel's own.
  const { first = 0, last = 0 } = body.heading?.binding ?? {};
  if (first > 0 && body.isKernel)
    rewrite.edits.push({
      start: statement.tokens[first - 1]?.end ?? 0,
      end: statement.tokens[last]?.end ?? 0,
      text: "",
    });
}

export function writeStub(port: FortranPort, editor: HostEditor, body: FortranScope): void {
  const { statements, firstAction, end, heading } = body;
  const actions = (statements.indexOf(firstAction as FortranStatement) + 1 || statements.length + 1) - 1;
  const untyped = new Set(statements.flatMap((statement) => ignoredTypesIn(statement, body)));
  for (const [index, statement] of statements.entries()) {
    const isDeclaring = index < actions && statement.kind === "code" && !body.inner.has(statement);
    const declaration = isDeclaring ? declarationOf(statement) : undefined;
    if (declaration)
      editor.rewrite({ scope: body, statement }, (rewrite) => keepArguments(rewrite, declaration, untyped));
    else if (isDeclaring && /^(?:use|implicit|import)$/.test(statement.word(0)))
      editor.rewrite({ scope: body, statement }, rewriteExtensions);
    else if (!(index < actions && body.inner.get(statement)?.kind === "type")) removeWithInner(editor, body, statement);
  }
  if (!end || !heading) return;
  const launch = `call hipify_launch(${[`"${kernelName(body)}"`, SIZES, ...heading.dummies.map((word) => body.own(word)?.name)].join(", ")})`;
  const action = body.isKernel ? launch : `error stop "${body.name} runs only on the GPU"`;
  const lines = [
    ...(body.isKernel ? [`type(hipify_sizes), intent(in) :: ${SIZES}`] : []),
    ...(body.isInterfaceBody ? [] : [action]),
  ];
  editor.add(
    "above",
    end,
    lines.map((line) => `  ${line}`),
  );
  port.count(body.isKernel ? "attributes(global)" : "attributes(device)", "execution");
}

/** The dummies whose type, kind or rank a `!dir$ ignore_tkr` line leaves unchecked. */
export function ignoredTypesIn({ kind, text }: FortranStatement, { heading }: FortranScope): string[] {
  const list = kind === "directive" ? /ignore_tkr(.*)/i.exec(text.toLowerCase())?.[1] : undefined;
  if (list?.trim() === "") return heading?.dummies ?? [];
  return picked([...(list ?? "").matchAll(/(?:\((\w+)\))?\s*(\w+)/g)], ([, letters = "a", word]) =>
    /[tkra]/.test(letters) ? word : undefined,
  );
}

/** The bounds are left to the device code, since they may name variables on the GPU. */
function keepArguments(
  rewrite: Rewrite,
  { type, attributes, entities }: FortranDeclaration,
  untyped: Set<string>,
): void {
  const { statement, place } = rewrite;
  const { isKernel } = place.scope;
  const isKept = ({ word, first, last }: Attribute): boolean =>
    KEPT_ATTRIBUTES.test(word) && !(isKernel && /out/i.test(statement.source(first, last)));
  const kept = attributes.filter(isKept);
  if (statement.word(0) === "parameter") return;
  rewrite.instead = declarationLines(
    picked(entities, (entity): Declared | undefined => {
      const name = place.scope.own(entity.word, statement.guard);
      if (!name || !(isDummy(name) || isResult(name) || name.kind === "parameter")) return undefined;
      const hasShape = entity.dimensions || (name.dimensions && attributes.some(({ word }) => word === "dimension"));
      const sizes = name.dimensions?.map(({ text }, index, all) =>
        !isDummy(name) ? text : isAssumedShape(name) ? ":" : index === all.length - 1 ? "*" : "1",
      );
      const isAny = isKernel && untyped.has(name.word) && !name.attributes.has("value");
      const prefix = prefixOf(statement, type && isAny ? "type(*)" : type?.text, kept) || (hasShape ? "dimension" : "");
      const own = entity.name + (isAny && type ? "(..)" : hasShape ? `(${sizes?.join(",")})` : "");
      return prefix
        ? [prefix, name.kind === "parameter" && entity.initial ? `${own} = ${entity.initial.text}` : own]
        : undefined;
    }),
  );
}
