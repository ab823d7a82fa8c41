// What the preprocessor and the compiler's flags change in a source.

import { posix } from "node:path";
import { groupedBy } from "../../text/lists.js";
import type { Test } from "../syntax/conditions.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { FortranScope } from "./scope.js";
import { isResult } from "./scope.js";

/** The compiler wrapper defines it for `-gpu=managed`. */
export const ALL_MANAGED: Test = "defined(HIPIFY_MANAGED)";
const MANAGED_FLAG = /-(?:gpu|ta|Mcuda)=\S*(?:managed|unified)/;

export function macrosAmong(statements: FortranStatement[]): Map<string, FortranStatement[]> {
  const definitions = statements.filter(({ kind, text }) => kind === "preprocessor" && text.startsWith("define"));
  return groupedBy(definitions, ({ text }) => /\s(\w+)/.exec(text)?.[1]?.toLowerCase() ?? "");
}

/** A macro that only stands for another name is read as that name. */
export function applyAliases(statements: FortranStatement[]): void {
  const aliases = new Map<string, string>();
  for (const [only, other] of macrosAmong(statements).values()) {
    const [, name, meaning] = /^define\s+(\w+)\s+([a-z]\w*)\s*$/i.exec(only?.text ?? "") ?? [];
    if (name && meaning && !other) aliases.set(name, meaning.toLowerCase());
  }
  if (aliases.size > 0) for (const statement of statements) statement.aliases = aliases;
}

/** A flag in the recipe of a rule that names its sources holds for those alone. */
export function isBuiltManaged(path: string, buildText: string): boolean {
  if (!MANAGED_FLAG.test(buildText)) return false;
  const rules = buildText.split(/\n(?!\t)/).filter((rule) => MANAGED_FLAG.test(rule));
  return rules.some((rule) => !/\w\.(?:cuf|f\d*)\b/i.test(rule) || rule.split(/[\s/:]/).includes(posix.basename(path)));
}

export function manageAllocatables(file: FortranScope): void {
  for (const name of file.all().flatMap((scope) => (scope.runsOnDevice ? [] : scope.ownNames()))) {
    const isPlain =
      !/^(?:character|class)$/.test(name.type?.base ?? "") && name.memories.length === 0 && !isResult(name);
    if (isPlain && name.attributes.has("allocatable"))
      name.memories.push({ memory: "managed", guard: [...name.guard, ALL_MANAGED] });
  }
}
