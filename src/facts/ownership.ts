// Tells CUDA's names from the project's own names that are spelled the same.
import { CUSTOM_TABLE, type NameEntry } from "../mappings/tables.js";
import type { Source } from "../parse/source.js";
import { addTo, joined } from "../text/lists.js";
import { Reach } from "./branches.js";
import type { Declaration } from "./declarations.js";
import { Locals } from "./locals.js";
import type { Project } from "./project.js";
import type { Surroundings } from "./surroundings.js";

export class Ownership {
  /** Without the local ones. */
  private readonly declarations = new Map<string, Declaration[]>();
  private readonly locals: Locals<Declaration>;
  private readonly byToken = new Map<number, Declaration>();
  private readonly verdicts = new Map<Declaration, boolean>();

  constructor(
    private readonly source: Source,
    private readonly project: Project,
    surroundings: Surroundings,
  ) {
    this.locals = new Locals(surroundings.files[0]?.declarations ?? []);
    for (const declaration of joined(surroundings.files.map((file) => file.declarations))) {
      if (declaration.path === source.path) this.byToken.set(declaration.token, declaration);
      if (declaration.visibility.in !== "local") addTo(this.declarations, declaration.name, declaration);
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
    return !!this.declarations.get(name)?.some(captures) || this.locals.before(name, token).some(captures);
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
  private judge({ kind, reach, isShim, isConditional, repeatsCuda, path }: Declaration, entry: NameEntry): boolean {
    if (reach === Reach.ForHip || isShim || entry.hip === undefined) return true;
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
