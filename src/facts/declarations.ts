// The project's own declarations of names that CUDA also has.
import type { NameEntry, Names } from "../mappings/tables.js";
import { type DeclaredKind, declaredKindAt, type Visibility, visibilityAt } from "../parse/declarators.js";
import type { Source } from "../parse/source.js";
import type { Branch } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import type { Branches, Reach } from "./branches.js";

export interface Declaration {
  name: string;
  path: string;
  token: number;
  kind: DeclaredKind;
  visibility: Visibility;
  reach: Reach;
  /** Inside an `#if` other than the include guard, as a stand-in for a missing name would be. */
  isConditional: boolean;
  /** Declares CUDA's own type or function again, to save an include. */
  repeatsCuda: boolean;
  /** Defines the CUDA name as its HIP twin. */
  isShim: boolean;
}

export function findDeclarations(source: Source, branches: Branches, names: Names): Declaration[] {
  const { tokens, path } = source;
  const found: Declaration[] = [];
  for (const { name, entry, occurrences } of names.among(tokens)) {
    if (entry.kind === "namespace" || (entry.hip === name && !entry.support && !entry.caveat)) continue;
    for (const token of occurrences) {
      const kind = declaredKindAt(source, token);
      if (!kind) continue;
      const words = tokens.words(definitionAt(source, token));
      found.push({
        name,
        path,
        token,
        kind,
        visibility: visibilityAt(source, token),
        reach: branches.reachOf(token),
        isConditional: isConditional(tokens, tokens.branchOf(token)),
        repeatsCuda: repeatsCuda(words, name, entry, names) && kind !== "macro" && kind !== "variable",
        isShim: kind !== "function" && entry.hip !== name && words.includes(entry.native ?? entry.hip ?? name + name),
      });
    }
  }
  return found;
}

function definitionAt({ tokens, outline }: Source, token: number): { first: number; last: number } {
  const definition = tokens.directiveOf(token) ?? outline.functionDefinedAt(token);
  return definition ?? { first: outline.statementStart(token), last: outline.statementEnd(token) };
}

function repeatsCuda(words: string[], name: string, entry: NameEntry, names: Names): boolean {
  if (words.includes("{") || words.includes("}") || entry.hip === undefined || entry.support) return false;
  return words.some((word) => word === '"C"' || (word !== name && /^[a-z]/i.test(word) && names.get(word)));
}

export function isIncludeGuard(tokens: Tokens, { opener, chain }: Branch): boolean {
  const guard = tokens.directiveOf(opener.last + 1)?.macro;
  if (chain.branches.length !== 1 || !guard || guard.parameters || chain.parent) return false;
  const isBeforeCode = tokens.directives.find(({ name }) => name !== "pragma" && name !== "include") === opener;
  return (
    isBeforeCode && tokens.words(opener).includes(guard.name) && (chain.closer?.first ?? Infinity) > guard.body.last + 1
  );
}

/** Whether a build's switches can leave the branch out. */
export function isConditional(tokens: Tokens, branch: Branch | undefined): boolean {
  return !!branch && !isIncludeGuard(tokens, branch);
}
