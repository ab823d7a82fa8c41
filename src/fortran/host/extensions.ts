// What nvfortran takes beyond the standard and beyond CUDA, and gfortran does not.

import { picked } from "../../text/lists.js";
import { mentionsOf } from "../model/mentions.js";
import type { FortranFile } from "../model/sources.js";
import { typedOf } from "../model/typing.js";
import { parseActual, parseDesignator } from "../syntax/expression.js";
import type { FortranDeclaration } from "../syntax/forms.js";
import { actionOf, assignmentAt, readable } from "../syntax/forms.js";
import type { Rewrite } from "./rewrite.js";

export function rewriteExtensions(rewrite: Rewrite): void {
  const { statement } = rewrite;
  const { text } = statement;
  if (/^(?:use|module|end\s*module)\b/i.test(text)) renameModule(rewrite);
  if (/\bopen\s*\(.*\bname\s*=/i.test(text)) nameFile(rewrite);
  if (/=\s*[boz]["']\w+["']$/i.test(text)) convertBits(rewrite);
  if (/(?:\[|\(\/).*\d\./.test(text)) typeMixedLists(rewrite);
  if (/(?:\[|\(\/).*,\s*\w+\s*=/.test(text)) truncateBounds(rewrite);
  if (/^(?:else\s*)?if\s*\(\s*\w+\s*\)/i.test(text)) testLowestBit(rewrite);
  for (const at of /int_ptr_kind/i.test(text) ? mentionsOf(statement) : [])
    if (statement.word(at) === "int_ptr_kind") rewrite.replace({ first: at, last: at + 2 }, "8");
}

/** A module may not have the name of something in it. */
function renameModule(rewrite: Rewrite): void {
  const { statement, place, port } = rewrite;
  const at = statement.word(0) === "use" ? statement.find("::") + 1 || 1 : statement.last;
  const word = statement.word(1) === "procedure" ? "" : statement.word(at);
  if (port.sources.modulesNamed(word, place.scope.path).some((module) => module.names.has(word)))
    rewrite.append(at, "_module");
}

function nameFile(rewrite: Rewrite): void {
  const { statement } = rewrite;
  const action = actionOf(statement);
  for (const { first } of statement.word(action) === "open" ? statement.itemsIn(action + 1) : [])
    if (statement.word(first) === "name" && statement.word(first + 1) === "=")
      rewrite.replace({ first, last: first }, "file");
}

function convertBits(rewrite: Rewrite): void {
  const { statement, lookup, place } = rewrite;
  const first = actionOf(statement);
  if (assignmentAt(statement, first) !== statement.last - 2) return;
  const target = parseDesignator(statement, first);
  const conversion = typedOf(target, lookup, place).base === "real" ? "real" : "int";
  rewrite.wrap({ first: statement.last - 1, last: statement.last }, `${conversion}(`, `, kind(${target.text}))`);
}

/** `[0.5, 1]` has the type of its first item. */
function typeMixedLists(rewrite: Rewrite): void {
  const { statement } = rewrite;
  for (const [at, { word }] of statement.tokens.entries()) {
    const slashes = Number(word === "(" && statement.word(at + 1) === "/");
    const items = word === "[" || slashes ? statement.items(at + 1 + slashes, statement.partner(at) - 1 - slashes) : [];
    const [first = "", ...others] = items.map((item) => statement.source(item.first, item.last));
    if (/^[-+]?\d*\.\w*$/.test(first) && others.some((one) => /^[-+]?\d+$/.test(one)))
      rewrite.append(at + slashes, `real(kind(${first})) :: `);
  }
}

/** Those of an implied loop, as in `[(i, i = 1, x)]`. */
function truncateBounds(rewrite: Rewrite): void {
  const { statement, lookup, place } = rewrite;
  for (const [at, { word }] of statement.tokens.entries()) {
    const items = word === "(" && !statement.isName(at - 1) ? statement.itemsIn(at) : [];
    const control = items.findIndex(({ first }) => statement.word(first + 1) === "=");
    for (const bound of control > 0
      ? picked(items.slice(control), (item) => readable(() => parseActual(statement, item)))
      : [])
      if (typedOf(bound, lookup, place).base === "real") rewrite.wrap(bound, "int(", ")");
  }
}

const addressed = new WeakMap<FortranFile, Set<string>>();

/** `c_loc` takes only a target. */
export function addTargets(rewrite: Rewrite, { entities }: FortranDeclaration): void {
  const { port, place, statement } = rewrite;
  const words =
    addressed.get(port.file) ??
    new Set([...port.file.text.matchAll(/\bc_loc\s*\(\s*(\w+)/gi)].map(([, word = ""]) => word.toLowerCase()));
  addressed.set(port.file, words);
  for (const { word } of place.scope.kind === "type" ? [] : entities) {
    const name = words.has(word) ? place.scope.own(word, statement.guard) : undefined;
    if (
      name?.kind === "variable" &&
      !name.attributes.has("target") &&
      !name.attributes.has("pointer") &&
      !rewrite.isMadePointer(name)
    )
      rewrite.after.push(`target :: ${name.name}`);
  }
}

/** An odd integer is true. */
function testLowestBit(rewrite: Rewrite): void {
  const { statement, lookup, place } = rewrite;
  const at = statement.find("(") + 1;
  const name = lookup.find(statement.word(at), place);
  if (name && lookup.whole(name).type?.base === "integer") rewrite.wrap({ first: at, last: at }, "btest(", ", 0)");
}
