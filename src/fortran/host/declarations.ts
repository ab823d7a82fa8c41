// Takes CUDA's attributes out of the host's declarations, and makes pointers of the variables that had them.

import { mentionsOf } from "../model/mentions.js";
import type { FortranName } from "../model/scope.js";
import { isDummy, isDynamic, isResult } from "../model/scope.js";
import type { Attribute, FortranDeclaration } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import type { Rewrite } from "./rewrite.js";
import { isSaved } from "./storage.js";

const MEMORY = /^(?:device|managed|unified|pinned|constant|shared|texture)$/;
const NOT_FOR_POINTERS = /^(?:allocatable|dimension|target)$/;

/** A declaration's part in front of `::`, and one of the names behind it. */
export type Declared = [prefix: string, entity: string];

export function declarationLines(declared: Declared[]): string[] {
  const lines: string[] = [];
  for (const [index, [prefix, entity]] of declared.entries())
    lines.push(prefix === declared[index - 1]?.[0] ? `${lines.pop()}, ${entity}` : `${prefix} :: ${entity}`);
  return lines;
}

export function prefixOf(
  statement: FortranStatement,
  type: string | undefined,
  attributes: Attribute[],
  more: string[] = [],
): string {
  return [type, ...attributes.map(({ first, last }) => statement.source(first, last)), ...more]
    .filter(Boolean)
    .join(", ");
}

function deferredShape({ dimensions }: FortranName): string {
  return dimensions ? `(${dimensions.map(() => ":").join(",")})` : "";
}

export function rewriteDeclaration(rewrite: Rewrite, { type, attributes, entities }: FortranDeclaration): void {
  const { statement, place } = rewrite;
  const names = entities.map(({ word }) => place.scope.own(word, statement.guard));
  const memories = attributes.filter(({ word }) => MEMORY.test(word));
  const plain = attributes.filter((one) => !memories.includes(one));
  if (/^(?:real|complex)$/.test(type?.base ?? "") && type?.kind?.text === "2")
    throw new Untranslatable(`gfortran has no ${type.text}`, "Keep half precision in a HIP C++ source.");
  for (const [at, { word }] of type?.base === "integer" ? statement.tokens.entries() : [])
    if (/^[boz]$/.test(word) && statement.tokens[at + 1]?.kind === "string" && /^[=[,/]$/.test(statement.word(at - 1)))
      rewrite.wrap({ first: at, last: at + 1 }, "int(", `, ${type?.kind?.text ?? "kind(0)"})`);
  if (memories.length > 0) rewrite.port.count(memories[0]?.word ?? "", "memory");
  const isLeft =
    !type && !plain.some(({ word }) => NOT_FOR_POINTERS.test(word) || word === "intent") && memories.length === 0;
  if (isLeft || !names.some((name) => rewrite.isMadePointer(name))) {
    if (!type && memories.length > 0) rewrite.instead = [];
    else for (const { first, last } of memories) rewrite.replace({ first: first - 1, last }, "");
    return;
  }
  rewrite.instead = declarationLines(
    entities.flatMap((entity, index): Declared[] => {
      const name = names[index];
      const asWritten: Declared[] =
        type || plain.length > 0 ? [[prefixOf(statement, type?.text, plain), rewrite.text(entity)]] : [];
      if (!name || !rewrite.isMadePointer(name)) return asWritten;
      const kept = plain.filter(({ word }) => !NOT_FOR_POINTERS.test(word));
      // The procedure frees what the pointer holds on entry.
      const prefix = (more: string[]): string =>
        prefixOf(statement, type?.text, kept, more).replace(/intent\s*\(\s*out/i, "intent(inout");
      if (name.statement !== statement) return kept.length > 0 ? [[prefix([]), entity.name]] : [];
      checkPointer(rewrite, name);
      const own =
        entity.name +
        deferredShape(name) +
        ((isSaved(name) && !isDummy(name)) || name.scope.kind === "type" ? " => null()" : "");
      const added = name.dimensions ? ["pointer", "contiguous"] : ["pointer"];
      return type ? [[prefix(added), own]] : added.map((word) => [word, word === "pointer" ? own : entity.name]);
    }),
  );
}

function checkPointer({ lookup }: Rewrite, name: FortranName): void {
  const { type, scope } = name;
  if (isResult(name))
    throw new Untranslatable(`the result ${name.name} is in the GPU's memory`, "Make it an argument.");
  if (/^(?:character|class)$/.test(type?.base ?? ""))
    throw new Untranslatable(`${type?.text} is not translated in the GPU's memory`);
  if (scope.kind === "type" && !isDynamic(name))
    throw new Untranslatable(`the component ${name.name} is on the GPU, and not allocatable`);
  const components = lookup.componentsOf({ type, home: scope })?.ownNames() ?? [];
  const preset = components.find((one) => one.initial && !isDynamic(one));
  if (preset && (isDynamic(name) || scope.kind !== "module"))
    throw new Untranslatable(
      `${name.name} would not get the default value of its component ${preset.name}`,
      "Assign the values after it is allocated.",
    );
}

/** A pointer has no bounds and no address before the first statement runs. */
export function checkSpecification(rewrite: Rewrite, declaration: FortranDeclaration | undefined): void {
  const { statement, lookup, place } = rewrite;
  const fixes = /^(?:common|equivalence|data|namelist)$/.test(statement.word(0));
  const declared = new Set(declaration?.entities.map(({ first }) => first));
  for (const at of fixes || declaration?.type ? mentionsOf(statement) : []) {
    const name =
      declared.has(at) || statement.word(at - 2) === "kind" ? undefined : lookup.find(statement.word(at), place);
    const isUsed =
      fixes ||
      at > (declaration?.entities[0]?.first ?? 0) ||
      declaration?.attributes.some(({ first, last }) => first < at && at <= last);
    if (name && isUsed && (fixes || !isDynamic(name)) && rewrite.isMadePointer(name))
      throw new Untranslatable(
        `${name.name} is on the GPU, and cannot stand in ${fixes ? `this ${statement.word(0)} statement` : "a declaration's bounds"}`,
      );
  }
}
