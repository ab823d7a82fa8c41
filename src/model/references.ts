// Every place where the file names something of CUDA's.

import type { Branches } from "../facts/branches.js";
import type { Project } from "../facts/project.js";
import type { Surroundings } from "../facts/surroundings.js";
import { CUSTOM_TABLE, type NameEntry, type Names } from "../mappings/tables.js";
import { declaredKindAt } from "../parse/declarators.js";
import type { Source } from "../parse/source.js";
import type { TokenRange } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import { joined } from "../text/lists.js";
import { isEverydayWord } from "./dialect.js";
import type { Ownership } from "./ownership.js";

export interface Reference extends TokenRange {
  /** The table's key: a namespace alias is spelled out. */
  name: string;
  entry: NameEntry;
}

interface Context {
  source: Source;
  branches: Branches;
  names: Names;
  surroundings: Surroundings;
  ownership: Ownership;
  project: Project;
  /** Whether everyday words are taken for CUDA's. */
  isCuda: boolean;
}

const PROSE_DIRECTIVE = /^(?:error|warning|line)$/;
const KEYWORD = /^(?:return|else|case|const|do|new|throw|using|typedef|static|struct|enum|typename|inline|__\w+__)$/;

/** In the order of the text. */
export function findReferences(context: Context): Reference[] {
  const { source, branches } = context;
  const found: Reference[] = [];
  addPlainReferences(context, found);
  addQualifiedReferences(context, found);
  addReferencesThroughUsing(context, found);
  return found
    .filter(({ first }) => !branches.isLeftAlone(first) && !isProse(source.tokens, first))
    .sort((a, b) => a.first - b.first);
}

function isProse(tokens: Tokens, token: number): boolean {
  const directive = tokens.directiveOf(token);
  if (!directive) return false;
  return (
    PROSE_DIRECTIVE.test(directive.name) ||
    /^(?:mark|region|endregion)$/.test(directive.name === "pragma" ? tokens.word(directive.first + 2) : "")
  );
}

/** A member, a piece for `##`, or a name in some namespace or class. */
function belongsToAnother(tokens: Tokens, token: number): boolean {
  const before = tokens.previous(token);
  const word = tokens.word(before);
  if (word === "." || word === "->" || word === "##" || tokens.wordAfter(token) === "##") return true;
  if (word !== "::") return false;
  const owner = tokens.previous(before);
  if (owner < tokens.codeStart(token)) return false;
  const touches = tokens.end(owner) === tokens.start(before);
  // In `cudaError_t ::cudaFree` and `a > ::warpSize` the space tells that the `::` is the global one.
  if (!touches && tokens.end(before) === tokens.start(token)) return false;
  return tokens.isName(owner) ? !KEYWORD.test(tokens.word(owner)) : tokens.word(owner).endsWith(">");
}

function addPlainReferences({ source, names, surroundings, ownership, isCuda }: Context, found: Reference[]): void {
  const { tokens } = source;
  for (const { name, entry, occurrences } of names.among(tokens)) {
    if (!isCuda && isEverydayWord(name, entry)) continue;
    for (const token of occurrences) {
      if (belongsToAnother(tokens, token) || ownership.isProjects(token, entry)) continue;
      if (entry.kind === "namespace" && !namesNamespace(tokens, token, entry, surroundings)) continue;
      found.push({ first: token, last: token, name, entry });
    }
  }
}

function isProjectNamespace(name: string, entry: NameEntry, surroundings: Surroundings): boolean {
  return (
    entry.table !== CUSTOM_TABLE &&
    surroundings.opensNamespace(name) &&
    (!!entry.guessed || !surroundings.tables.has(entry.table))
  );
}

/** A namespace's name on its own. Where `::` follows, `addQualifiedReferences` has it. */
function namesNamespace(tokens: Tokens, token: number, entry: NameEntry, surroundings: Surroundings): boolean {
  if (tokens.wordAfter(token) === "::" || isProjectNamespace(tokens.word(token), entry, surroundings)) return false;
  const before = tokens.wordBefore(token) === "::" ? token - 2 : token - 1;
  if (tokens.word(before) === "namespace") return tokens.wordAfter(token) !== "=";
  return tokens.word(before) === "=" && tokens.word(before - 2) === "namespace";
}

function addQualifiedReferences({ source, names, surroundings, project }: Context, found: Reference[]): void {
  const { tokens } = source;
  for (const colons of tokens.all("::")) {
    const first = colons - 1;
    const head = tokens.word(first);
    if (!tokens.isName(first) || head === "std") continue;
    const isInner = belongsToAnother(tokens, first);
    if (isInner && !((head === "thrust" || head === "cub") && project.wrapsThrustIn(tokens.word(first - 2)))) continue;
    // rocThrust follows the project into its namespace, and hipCUB does not.
    const start = isInner && head === "cub" ? first - 2 : first;
    const parts = [surroundings.aliasTarget(head) ?? head];
    for (let at = colons; tokens.word(at) === "::" && tokens.isName(at + 1); at += 2) parts.push(tokens.word(at + 1));
    for (let count = parts.length; count > 0; count--) {
      const name = parts.slice(0, count).join("::");
      const entry = names.get(name);
      if (!entry || (count === 1 && (entry.kind !== "namespace" || name !== head))) continue;
      if (!isProjectNamespace(head, entry, surroundings))
        found.push({ first: start, last: first + 2 * (count - 1), name, entry });
      break;
    }
  }
}

/** Names that `using namespace` brings in. Only those that renaming the namespace does not settle. */
function addReferencesThroughUsing({ source, names, surroundings }: Context, found: Reference[]): void {
  const { tokens } = source;
  const used = new Set(joined(surroundings.files.map((file) => file.usedNamespaces)));
  used.delete("std");
  for (const namespace of used) {
    const prefix = `${surroundings.aliasTarget(namespace) ?? namespace}::`;
    for (const name of names.startingWith(prefix)) {
      const word = name.slice(prefix.length);
      if (!tokens.has(word)) continue;
      const occurrences = tokens.find(word).filter((token) => !belongsToAnother(tokens, token));
      const entry = occurrences.length > 0 && !names.get(word) ? names.get(name) : undefined;
      if (!entry || (entry.hip?.endsWith(`::${word}`) && !entry.support)) continue;
      if (occurrences.some((token) => declaredKindAt(source, token)) || surroundings.macro(word).length > 0) continue;
      for (const token of occurrences) found.push({ first: token, last: token, name, entry });
    }
  }
}
