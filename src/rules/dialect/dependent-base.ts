import type { AnalysedFile } from "../../model/analysed-file.js";
import { declaredAs, membersOf } from "../../model/names.js";
import { localBindings } from "../../model/scopes.js";
import { runsOnlyOnDevice } from "../../model/sides.js";
import { declaredType } from "../../model/types.js";
import { hasSpecifier } from "../../model/variables.js";
import type { Scope } from "../../parse/outline.js";
import { itemsBetween } from "../../scan/lists.js";
import { insert } from "../../text/edits.js";
import { picked } from "../../text/lists.js";
import type { Rule } from "../rule.js";
import { templateParametersAround } from "../syntax/template-keyword.js";
import { CLASSIFYING, OVERLOADED } from "./math-functions.js";

/** The standard takes these from outside the class, and so does nvcc. */
const GLOBAL = new Set([
  ...CLASSIFYING,
  ...OVERLOADED,
  "min",
  "max",
  "abs",
  "norm",
  "printf",
  "index",
  "time",
  "clock",
  "free",
]);

export const dependentBase: Rule = {
  id: "dependent-base",
  severity: "note",
  summary: "Adds this-> to the members of a base class that depends on a template parameter",
  problem: "nvcc finds them in device code. clang does not look there, as the standard says.",
  advice: "Nothing to do.",
  example: { cuda: "return limit(v);", hip: "return this->limit(v);" },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens, outline } = file;
    for (const scope of file.facts.isDeviceSource && tokens.has("template") ? outline.definitions() : []) {
      const bases = scope.kind === "class" ? dependentBases(file, scope) : [];
      for (let token = scope.open; bases.length > 0 && token < scope.last; token++) {
        if (
          !tokens.isName(token) ||
          /^(?:\.|->|::|template)$/.test(tokens.wordBefore(token)) ||
          tokens.directiveOf(token)
        )
          continue;
        if (isInheritedOnly(file, token, scope, bases)) out.edit(insert(tokens.start(token), "this->"));
      }
    }
  },
};

function dependentBases(file: AnalysedFile, { first, open, name }: Scope): string[] {
  const { tokens } = file;
  const parameters = templateParametersAround(file, open + 1);
  const head = tokens.words({ first, last: open });
  const colon = parameters.length > 0 ? head.indexOf(":", head.indexOf(name)) : -1;
  return picked(colon < 0 ? [] : itemsBetween(tokens, first + colon, open), (base) => {
    const words = tokens.words(base);
    return words.some((word) => parameters.includes(word)) ? words[words.indexOf("<") - 1] : undefined;
  });
}

function isInheritedOnly(file: AnalysedFile, token: number, scope: Scope, bases: string[]): boolean {
  const { tokens, outline } = file;
  const name = tokens.word(token);
  const inherited = bases.flatMap((base) => membersOf(file, base, name));
  if (inherited.length === 0 || inherited.some(({ kind }) => kind === "type")) return false;
  const around = outline.functionAt(token);
  if (
    !around ||
    around.specifiers.some((word) => word === "static" || word === "friend") ||
    !runsOnlyOnDevice(file, token)
  )
    return false;
  if (GLOBAL.has(name) || file.names.get(name) || file.surroundings.macro(name).length > 0) return false;
  // A constant may size an array, where `this` cannot stand.
  if (inherited.some((one) => one.kind === "variable" && (hasSpecifier(one, "static") || !declaredType(one))))
    return false;
  const isOwn = tokens
    .findWithin(name, { first: scope.open, last: scope.last })
    .some((at) => tokens.enclosing(at) === scope.open);
  const isGlobal = declaredAs(file, name).some(({ classNames }) => !classNames);
  return (
    !isOwn &&
    !isGlobal &&
    localBindings(file, token).length === 0 &&
    outline.scopesAround(token).find(({ kind }) => kind === "class") === scope
  );
}
