// What a name refers to: in its function, its class, its file, or a file that is included.
import { Reach } from "../facts/branches.js";
import { skip } from "../scan/lists.js";
import { NONE } from "../scan/tokens.js";
import { Answers, type Reading, readingsWith } from "./reading.js";
import { type Binding, classNamesOf, localBindings, sharedBindings } from "./scopes.js";

export interface Declared extends Binding {
  home: Reading;
}

const everywhere = new Answers<string, Declared[]>([]);
const bases = new Answers<string, string[]>([]);

/**
 * Everything that the name at a token may mean. There are several for overloads and for variants under `#if`,
 * and none for a name from outside the project. For `a.b`, see `memberAt`.
 */
export function declarationsOf(file: Reading, token: number): Declared[] {
  const { tokens, outline } = file;
  const name = tokens.word(token);
  if (!tokens.isName(token) || tokens.isMember(token)) return [];
  if (tokens.wordBefore(token) === "::") {
    const owner = tokens.isName(token - 2) && tokens.word(token - 2) !== "return" ? tokens.word(token - 2) : undefined;
    if (tokens.word(token - 2) === ">") return [];
    return declaredAs(file, name).filter(({ classNames, namespace }) =>
      classNames ? classNames.includes(owner ?? "") : namespace === owner,
    );
  }
  const local = localBindings(file, token);
  if (local.length > 0) return local.map((binding) => ({ ...binding, home: file }));
  const all = declaredAs(file, name);
  if (all.length === 0) return all;
  const parameters = all.filter(
    ({ home, token: first, last = NONE }) => home === file && first <= token && token <= last,
  );
  if (parameters.length > 0) return parameters.slice(-1);
  for (const owner of classesAround(file, token)) {
    const members = membersOf(file, owner, name);
    if (members.length > 0) return members;
  }
  const globals = all.filter(({ classNames, last }) => !classNames && last === undefined);
  const around = outline.scopesAround(token).map((scope) => scope.name);
  const nearest = globals.filter(({ namespace }) => namespace !== undefined && around.includes(namespace));
  return nearest.length > 0 ? nearest : globals;
}

/** The variable that the name at a token means. Undefined where there is none, or it is not known which. */
export function variableAt(file: Reading, token: number): Declared | undefined {
  const variables = declarationsOf(file, token).filter(({ kind }) => kind === "variable");
  return variables.length === 1 || variables[0]?.last !== undefined ? variables[0] : undefined;
}

/** The declarations of a name outside functions that an AMD build compiles, in every file of the surroundings. */
export function declaredAs(file: Reading, name: string): Declared[] {
  return everywhere.get(file.surroundings, name, () =>
    readingsWith(file, name).flatMap((home) =>
      sharedBindings(home, name)
        .filter(({ token }) => home.branches.isLive(token) || home.branches.reachOf(token) === Reach.ForHip)
        .map((binding) => ({ ...binding, home })),
    ),
  );
}

/** With those that the class inherits. */
export function membersOf(file: Reading, className: string, name: string): Declared[] {
  const members = declaredAs(file, name).filter(({ classNames }) => classNames);
  const classes = new Set(members.length > 0 ? [className] : []);
  for (const owner of classes) {
    const own = members.filter(({ classNames }) => classNames?.includes(owner));
    if (own.length > 0) return own;
    for (const base of basesOf(file, owner)) classes.add(base);
  }
  return [];
}

/** The classes whose members a name at this token may mean, innermost first. */
export function classesAround(file: Reading, token: number): string[] {
  const { outline } = file;
  const owner = (outline.functionAt(token) ?? outline.functionDefinedAt(token))?.owner;
  const classes = outline.scopesAround(token).filter(({ kind }) => kind === "class");
  return [...(owner ? [owner] : []), ...classes.flatMap((scope) => classNamesOf(file, scope))];
}

function basesOf(file: Reading, className: string): string[] {
  return bases.get(file.surroundings, className, () =>
    declaredAs(file, className).flatMap(({ home: { tokens }, token }) => {
      const names: string[] = [];
      for (let at = tokens.next(token); at !== NONE && !/^[{;]$/.test(tokens.word(at)); at = skip(tokens, at))
        if (/^(?:[:,]|::|public|protected|private|virtual)$/.test(tokens.wordBefore(at))) names.push(tokens.word(at));
      return names;
    }),
  );
}
