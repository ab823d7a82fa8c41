// What a script deletes, moves or replaces. Such a path must never come to name ROCm, whose folder may be /usr.
import { picked } from "../../text/lists.js";
import type { Command, Script } from "./script.js";
import type { ScriptPort } from "./script-port.js";
import type { Word } from "./words.js";

const DESTROYS = /^[@+-]*(?:(?:.*\/)?(?:rm|rmdir|unlink|mv|chmod|chown|chgrp)|\$[({](?:RM|MV)[)}])$/;
/** A variable alone, or with one of a toolkit's main folders. */
const WHOLE_FOLDER = /^\$+[({]?(\w+)(?::[?-][^}]*)?[)}]?(?:\/+(?:lib(?:64)?|include|bin))?\/*\*?$/;

export function unquoted({ text }: Word): string {
  return text.replace(/["']/g, "");
}

/** With the folder that a `cd` entered, where such an operand is relative. */
export function operandsAtRisk({ commands }: Script): Word[] {
  const atRisk = new Set<Word>();
  let entered: Command | undefined;
  for (const command of commands) {
    if (/^(?:cd|pushd|popd)$/.test(command.words[0]?.text ?? "")) entered = command;
    const folder = entered && entered.rule === command.rule ? entered.words[1] : undefined;
    for (const operand of destroyedBy(command)) {
      atRisk.add(operand);
      if (folder && !/^[-/~$]/.test(unquoted(operand))) atRisk.add(folder);
    }
  }
  return [...atRisk];
}

function destroyedBy({ words }: Command): Word[] {
  const program = words[0]?.text.replace(/^.*\//, "");
  const at = words.findIndex(({ text }) => DESTROYS.test(text));
  if (at >= 0) return words.slice(program === "find" ? 1 : at + 1);
  if (words.some(({ text }) => /^--?delete$/.test(text))) return words.slice(program === "find" ? 1 : -1);
  return program === "ln" && words.length > 3 ? words.slice(-1) : [];
}

export function variableOfFolder(word: Word): string | undefined {
  return WHOLE_FOLDER.exec(unquoted(word))?.[1];
}

/** Those that such an operand names, and those that they are set from. */
export function variablesAtRisk({ family, variables }: ScriptPort): Set<string> {
  const names = new Set(picked(family.scripts.flatMap(operandsAtRisk), variableOfFolder));
  for (const name of names)
    for (const [{ words }] of variables.of(name))
      for (const source of picked(words, variableOfFolder)) names.add(source);
  return names;
}
