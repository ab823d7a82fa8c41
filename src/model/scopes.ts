// What one file declares under a name, and from where each declaration can be seen.
import { type DeclaredKind, declaredKindAt, visibilityAt } from "../parse/declarators.js";
import { closest } from "../parse/nodes.js";
import type { Scope } from "../parse/outline.js";
import type { Source } from "../parse/source.js";
import { areCompiledTogether, isWithin } from "../scan/directives.js";
import { NONE } from "../scan/tokens.js";
import { lastAtOrBefore } from "../text/lines.js";
import { picked } from "../text/lists.js";
import { Answers } from "./reading.js";

export interface Binding {
  token: number;
  kind: DeclaredKind;
  /** For a local name: the last token that sees it. */
  last?: number;
  /** For a member: the names of its class, which a typedef may add to. */
  classNames?: string[];
  /** The namespace or scoped enum around it. */
  namespace?: string;
}

/** Further back, a local of the same name is hidden or out of scope in any code that people write. */
const MOST_SHADOWED = 64;

const locals = new Answers<string, { bindings: Binding[]; starts: number[] }>({ bindings: [], starts: [] });
const shared = new Answers<string, Binding[]>([]);

/** The parameters and local names that a use may mean: the innermost, and its variants under other conditions. */
export function localBindings(source: Source, use: number): Binding[] {
  const { tokens, outline } = source;
  const name = tokens.word(use);
  // Only this function is searched, so that others are not parsed for their variables of the same name.
  const around =
    tokens.directiveOf(use) ??
    outline.functionAt(use) ??
    outline.functionDefinedAt(use) ??
    outline.declarationAround(use);
  const { bindings, starts } = locals.get(tokens, `${name} ${around.first}`, () => {
    const isOwn = (token: number): boolean => tokens.directiveOf(token) === tokens.directiveOf(use);
    const found = picked(tokens.findWithin(name, around).filter(isOwn), (token) => bindingAt(source, token)).filter(
      ({ last }) => last !== undefined,
    );
    return { bindings: found, starts: found.map(({ token }) => token) };
  });
  const end = lastAtOrBefore(starts, use) + 1;
  const visible: Binding[] = [];
  for (const binding of bindings.slice(Math.max(0, end - MOST_SHADOWED), end).reverse()) {
    const [own, used] = [tokens.branchOf(binding.token), tokens.branchOf(use)];
    if ((binding.last ?? 0) < use || !areCompiledTogether(own, used)) continue;
    visible.push(binding);
    if (isWithin(used, own)) break;
  }
  return visible;
}

/** The members, globals and template parameters of this name. */
export function sharedBindings(source: Source, name: string): Binding[] {
  const { tokens, outline } = source;
  const holdsDeclarations = (open: number): boolean =>
    open === NONE || (tokens.word(open) === "{" && !/^(?:function|block)$/.test(outline.scopeOpenedBy(open).kind));
  return shared.get(tokens, name, () =>
    picked(tokens.find(name), (token) =>
      !tokens.directiveOf(token) && holdsDeclarations(tokens.enclosing(token)) ? bindingAt(source, token) : undefined,
    ),
  );
}

function bindingAt(source: Source, token: number): Binding | undefined {
  const { tokens, outline, syntax } = source;
  const isTypeParameter =
    /^(?:typename|class)$/.test(tokens.wordBefore(token)) && /^[,>=]$/.test(tokens.wordAfter(token));
  const kind = isTypeParameter ? "type" : declaredKindAt(source, token);
  if (!kind || kind === "macro") return undefined;
  const open = tokens.enclosing(token);
  const isParameter =
    tokens.word(outline.statementStart(token)) === "template" &&
    kind !== "function" &&
    /^[,>=]$/.test(tokens.wordAfter(token));
  const scope = tokens.word(open) === "{" && !isParameter ? outline.scopeOpenedBy(open) : undefined;
  if (scope?.kind === "class") return { token, kind, classNames: classNamesOf(source, scope) };
  const visibility = visibilityAt(source, token);
  if (visibility.in !== "local")
    return { token, kind, namespace: visibility.in === "named" ? visibility.name : undefined };
  if (tokens.wordBefore(open) !== "for" || tokens.word(tokens.next(tokens.partner(open))) === "{")
    return { token, kind, last: visibility.last };
  // The body of a loop without braces may hold several semicolons.
  const loop = closest(syntax.nodeAt(token), "for_statement", "for_range_loop");
  return { token, kind, last: loop ? syntax.rangeOf(loop).last : visibility.last };
}

/** The members of an unnamed union belong to the class around it. */
export function classNamesOf(source: Source, scope: Scope): string[] {
  const { tokens, outline } = source;
  const after = tokens.next(scope.last);
  const alias = tokens.word(scope.first) === "typedef" && tokens.isName(after) ? tokens.word(after) : "";
  const outer = scope.name === "" && tokens.word(after) === ";" ? outline.scopesAround(scope.open)[0] : undefined;
  if (outer?.kind === "class") return classNamesOf(source, outer);
  return [scope.name, alias].filter(Boolean);
}
