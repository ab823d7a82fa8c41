// Tells CUDA's names from the project's own names that are spelled the same.

import { Reach } from "../facts/branches.js";
import type { Declaration } from "../facts/declarations.js";
import type { Project } from "../facts/project.js";
import type { Surroundings } from "../facts/surroundings.js";
import { CUSTOM_TABLE, DEVICE_TABLE, type NameEntry } from "../mappings/tables.js";
import type { Source } from "../parse/source.js";
import { addTo, joined, picked } from "../text/lists.js";
import { localBindings, sharedBindings } from "./scopes.js";

export class Ownership {
  /** Without the local ones. */
  private readonly declarations = new Map<string, Declaration[]>();
  private readonly localNames = new Set<string>();
  private readonly byToken = new Map<number, Declaration>();
  private readonly verdicts = new Map<Declaration, boolean>();

  constructor(
    private readonly source: Source,
    private readonly project: Project,
    surroundings: Surroundings,
  ) {
    for (const declaration of joined(surroundings.files.map((file) => file.declarations))) {
      if (declaration.path === source.path) this.byToken.set(declaration.token, declaration);
      if (declaration.visibility.in !== "local") addTo(this.declarations, declaration.name, declaration);
      else if (declaration.path === source.path) this.localNames.add(declaration.name);
    }
  }

  /** The declaration whose own name this token is. */
  declarationAt(token: number): Declaration | undefined {
    return this.byToken.get(token);
  }

  isProjects(token: number, entry: NameEntry): boolean {
    // Users map their own names on purpose.
    if (entry.table === CUSTOM_TABLE) return false;
    const name = this.source.tokens.word(token);
    const captures = (declaration: Declaration): boolean => this.captures(declaration, token, entry);
    if (this.declarations.get(name)?.some(captures)) return true;
    if (!this.localNames.has(name)) return false;
    const bindings = [...localBindings(this.source, token), ...sharedBindings(this.source, name)];
    return picked(bindings, (binding) => this.byToken.get(binding.token)).some(captures);
  }

  private captures(declaration: Declaration, token: number, entry: NameEntry): boolean {
    const { tokens, outline, path } = this.source;
    const { visibility, kind } = declaration;
    const isHere = declaration.path === path;
    const isDeclarator = isHere && declaration.token === token;
    if (kind === "variable" && entry.kind === "type" && !isDeclarator && this.isUsedAsType(token)) return false;
    // A stand-in that hipcc never sees keeps its name where it cannot take the new one, and binds nothing else.
    const isUnseen = declaration.reach !== Reach.Live && declaration.reach !== Reach.ForHip;
    if (isUnseen && (visibility.in === "global" || (visibility.in === "named" && kind === "function")))
      return isDeclarator && !hasPlainTarget(entry);
    if (visibility.in === "global") {
      return this.isOwnGlobal(declaration, entry) && !(isHere && kind === "macro" && this.precedes(token, declaration));
    }
    if (tokens.wordBefore(token) === "::") return false;
    if (visibility.in === "local") return visibility.first <= token && token <= visibility.last;
    const around = outline.functionAt(token) ?? outline.functionDefinedAt(token);
    return (
      around?.owner === visibility.name || outline.scopesAround(token).some(({ name }) => name === visibility.name)
    );
  }

  /** Up to the end of its own definition, a macro's name still means CUDA's. */
  private precedes(token: number, { token: name, reach, isShim }: Declaration): boolean {
    const directive = this.source.tokens.directiveOf(name);
    const isTestOfIt = !!this.source.tokens.directiveOf(token) && !this.source.tokens.directiveOf(token)?.macro;
    return token !== name && token <= (directive?.last ?? 0) && !isTestOfIt && reach === Reach.Live && !isShim;
  }

  private isUsedAsType(token: number): boolean {
    const { tokens, outline } = this.source;
    if (/^(?:struct|enum|union)$/.test(tokens.wordBefore(token)) || tokens.isName(tokens.next(token))) return true;
    return tokens.wordAfter(token) === "*" && outline.statementStart(token) === token;
  }

  /** Decided from the declaring file's point of view, so that every file agrees. */
  private isOwnGlobal(declaration: Declaration, entry: NameEntry): boolean {
    let verdict = this.verdicts.get(declaration);
    if (verdict === undefined) {
      verdict = this.judge(declaration, entry);
      this.verdicts.set(declaration, verdict);
    }
    return verdict;
  }

  /** Whatever is not the project's own is renamed with its uses: stand-ins, overloads, wrappers and repeats. */
  private judge(
    { name, kind, reach, isShim, isConditional, repeatsCuda, path }: Declaration,
    entry: NameEntry,
  ): boolean {
    if (reach === Reach.ForHip || isShim || entry.hip === undefined) return true;
    // CUDA has given such a name up, and projects define it.
    if (entry.table === DEVICE_TABLE && (entry.removed || entry.hip === `__${name}`) && reach === Reach.Live)
      return true;
    if (kind !== "function" && !hasPlainTarget(entry)) return true;
    if (repeatsCuda || (isConditional && hasPlainTarget(entry))) return false;
    if (kind === "variable" || (kind === "macro" && entry.kind !== "function")) return true;
    return !this.project.surroundingsOf(path).declares(entry.table);
  }
}

/** Whether the target can stand where only an identifier can, as in a `#define`. */
function hasPlainTarget(entry: NameEntry): boolean {
  return /^\w+$/.test(entry.hip ?? "");
}
