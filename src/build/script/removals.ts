// What a script deletes, moves or replaces. Such a path must never come to name ROCm, whose folder may be /usr.
import { groupedBy } from "../../text/lists.js";
import type { Script } from "./script.js";
import type { Word } from "./words.js";

const DESTROYS = /^[@+-]*(?:(?:.*\/)?(?:rm|rmdir|unlink|mv|chmod|chown|chgrp)|\$[({](?:RM|MV)[)}])$/;
const LINKS = /^[@+-]*(?:.*\/)?ln$/;
/** A variable alone, or with one of a toolkit's main folders. */
const WHOLE_FOLDER = /^\$+[({]?(\w+)(?::[?-][^}]*)?[)}]?(?:\/+(?:lib(?:64)?|include|bin))?\/*\*?$/;

export function unquoted({ text }: Word): string {
  return text.replace(/["']/g, "");
}

export function operandsAtRisk({ commands }: Script): Word[] {
  return commands.flatMap(({ words }) => {
    const program = words.findIndex(({ text }) => DESTROYS.test(text));
    if (program >= 0) return words.slice(program + 1);
    return LINKS.test(words[0]?.text ?? "") && words.length > 3 ? words.slice(-1) : [];
  });
}

export function variableOfFolder(word: Word): string | undefined {
  return WHOLE_FOLDER.exec(unquoted(word))?.[1];
}

/** Those that such an operand names, and those that they are set from. */
export function variablesAtRisk(scripts: readonly Script[]): Set<string> {
  const names = new Set(scripts.flatMap(operandsAtRisk).flatMap((word) => variableOfFolder(word) ?? []));
  const assignments = groupedBy(
    scripts.flatMap((script) => script.assignments),
    ({ name }) => name,
  );
  for (const name of names)
    for (const word of assignments.get(name)?.flatMap(({ words }) => words) ?? []) {
      const source = variableOfFolder(word);
      if (source) names.add(source);
    }
  return names;
}
