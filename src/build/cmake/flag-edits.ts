// Rewrites the nvcc flags that are written out where CMake takes them. hip_flags.cmake does the rest when CMake runs.

import type { Span } from "../../text/edits.js";
import { buildUse } from "../context.js";
import { EXACT_MATHS, type FlagMatch, flagAt, translateFlag } from "../flags.js";
import { keepMeaning } from "../meanings.js";
import { buildFlag } from "../rules.js";
import type { CmakePort } from "./cmake-port.js";
import { type Argument, assignmentOf, type Command } from "./parse.js";

interface Word extends Span {
  text: string;
  argument: Argument;
  /** The generator expressions that it stands in. */
  condition: string;
  reachesNvcc: boolean;
}

interface FlagList {
  args: Argument[];
  /** A `string` is a command line. In `options`, CMake drops repeats and quotes each entry. */
  form: "string" | "list" | "options";
  /** Whether the command, or its OPTIONS, does nothing once the flags are gone. */
  onlyAdds: boolean;
}

interface Replacement {
  words: Word[];
  name: string;
  text: string;
}

const STRING_VARIABLE = /^CMAKE_CUDA_FLAGS(?:_|$)/;
const LIST_VARIABLE = /^CUDA_NVCC_FLAGS(?:_|$)/;
const SCOPE = /^(?:PRIVATE|PUBLIC|INTERFACE|BEFORE)$/;
const CONDITION = /\$<(?:\$<(?:[^<>]|\$<(?:[^<>]|\$<[^<>]*>)*>)*>|[01]):|SHELL:/y;
const WORD = /(?:\\?"[^"]*"|\$<[^<>]*>|\\\S|[^\s;>\\])+/y;
const LONGEST_GAP = 80;
const TAKES_NEXT = /^-(?:Xarch_host|include|isystem|x|o|M[FT])$/;

export function editFlags(port: CmakePort, needsCxx17: () => boolean): void {
  for (const command of port.commands) {
    const list = flagListOf(command);
    const definitions = /_definitions$/.test(command.name) ? command.args : [];
    for (const argument of list?.args ?? definitions) keepMeaning(port.draft, port.text, argument);
    if (!list) continue;
    const words = wordsOf(list);
    const replacements = translateWords(port, words, list, needsCxx17);
    const dropped = new Set(replacements.flatMap(({ words, text }) => (text === "" ? words : [])));
    const own = `\${${assignmentOf(command)?.variable}}`;
    const isEmptied =
      list.onlyAdds && dropped.size > 0 && words.every((word) => dropped.has(word) || word.text === own);
    const keyword = command.args.find(({ text }) => text === "OPTIONS");
    if (isEmptied && keyword) port.removeArguments(buildFlag, command, keyword, command.args.at(-1) as Argument);
    else if (isEmptied) port.removeCommands(buildFlag, command);
    else if (list.form !== "string") removeEmptied(port, command, words, dropped);
    for (const { words, name, text } of replacements) {
      const [flag, value] = words as [Word, Word?];
      port.draft.count(buildUse(name));
      if (text === "") port.draft.report(buildFlag, flag, `${name} is dropped: clang needs no such flag`);
      if (text !== "") port.replace(buildFlag, flag, text);
      else removeWord(port, command, flag);
      if (value) removeWord(port, command, value);
    }
    port.needsSupport ||= list.form === "options" && words.some((word) => word.reachesNvcc && word.text.includes("${"));
  }
}

function flagListOf(command: Command): FlagList | undefined {
  const { name, args } = command;
  const assignment = assignmentOf(command);
  if (assignment) {
    const { variable, values, adds } = assignment;
    const form = STRING_VARIABLE.test(variable) ? "string" : LIST_VARIABLE.test(variable) ? "list" : undefined;
    const keepsOld = values.length === args.length - 1 && values.some(({ text }) => text.includes(`\${${variable}}`));
    return form && { args: values, form, onlyAdds: adds || keepsOld };
  }
  if (name === "target_compile_options" || name === "add_compile_options") {
    const options = args.slice(name.startsWith("target") ? 1 : 0).filter(({ text }) => !SCOPE.test(text));
    return { args: options, form: "options", onlyAdds: true };
  }
  const options = name.startsWith("cuda_") ? args.findIndex(({ text }) => text === "OPTIONS") : -1;
  return options < 0 ? undefined : { args: args.slice(options + 1), form: "list", onlyAdds: true };
}

/** The words between the separators and the conditions of generator expressions, which may span arguments. */
function wordsOf({ args, form }: FlagList): Word[] {
  const words: Word[] = [];
  const conditions: string[] = [];
  for (const argument of args) {
    const { text, textStart } = argument;
    for (let at = 0; at < text.length; ) {
      CONDITION.lastIndex = WORD.lastIndex = at;
      const condition = CONDITION.exec(text)?.[0];
      const word = condition ? undefined : WORD.exec(text)?.[0];
      if (condition?.startsWith("$")) conditions.push(condition);
      if (text[at] === ">") conditions.pop();
      const reachesNvcc = form !== "options" || conditions.some((one) => /(?<!NOT:\$<\w+):CUDA\b/.test(one));
      if (word)
        words.push({
          text: word,
          start: textStart + at,
          end: textStart + at + word.length,
          argument,
          condition: conditions.join(""),
          reachesNvcc,
        });
      at += (condition ?? word)?.length ?? 1;
    }
  }
  return words;
}

function translateWords(port: CmakePort, words: Word[], list: FlagList, needsCxx17: () => boolean): Replacement[] {
  const replacements: Replacement[] = [];
  const texts = words.map(({ text }) => text);
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Word;
    const match = flagAt(texts, index, word.reachesNvcc);
    if (!match || word.condition.includes(":HIP,NVIDIA>")) continue;
    const taken = words.slice(index, index + match.length);
    index += match.length - 1;
    const flags = isPlain(match, taken) ? translateFlag(match, { architecture: [], needsCxx17 }) : undefined;
    if (flags === "same") continue;
    // CMake says itself when to compile and when to link.
    const kept = flags?.filter((flag) => flag !== "-c").map((flag) => flag.replace("--genco", "--cuda-device-only"));
    // The support module puts these last, where they win.
    const text = kept?.some((flag) => EXACT_MATHS.includes(flag))
      ? undefined
      : kept && joinFlags(kept, word, list.form);
    if (text === undefined) port.needsSupport = true;
    else replacements.push({ words: taken, name: match.name, text });
  }
  return replacements;
}

/** A variable may hold more than the one value, and quotes mean different things in each kind of list. */
function isPlain({ flag }: FlagMatch, words: Word[]): boolean {
  const computed = flag.action === "architecture" ? /^\$|\$<|\\/ : /[$@"'\\]/;
  if (words[0]?.condition !== words.at(-1)?.condition) return false;
  return !words.some(({ text, argument }) => computed.test(text) || argument.kind === "bracket");
}

/** Undefined where the flags cannot be written in this place. */
function joinFlags(flags: string[], { argument, text }: Word, form: FlagList["form"]): string | undefined {
  const isQuoted = argument.kind === "quoted";
  if (flags.length === 0) return "";
  if (form === "string") return isQuoted || flags.length === 1 ? flags.join(" ") : undefined;
  if (form === "list") return flags.join(isQuoted && !/\s/.test(argument.text) ? ";" : " ");
  if (/\s/.test(argument.text)) return /^[^;]*SHELL:[^;]*$/.test(argument.text) ? flags.join(" ") : undefined;
  if (argument.text.includes("SHELL:")) return flags.length === 1 ? flags[0] : undefined;
  const options = flags.flatMap((flag, index) => {
    if (TAKES_NEXT.test(flags[index - 1] ?? "")) return [];
    return TAKES_NEXT.test(flag) ? `SHELL:${flag} ${flags[index + 1]}` : flag;
  });
  if (isQuoted) return options.join(";");
  if (argument.text === text) return options.map((option) => (option.includes(" ") ? `"${option}"` : option)).join(" ");
  return flags.length === 1 ? flags[0] : undefined;
}

/** An argument that holds nothing but dropped flags goes whole, with its quotes and conditions. */
function removeEmptied(port: CmakePort, command: Command, words: Word[], dropped: Set<Word>): void {
  for (const argument of new Set([...dropped].map((word) => word.argument))) {
    const isWhole = argument.text.split("$<").length === argument.text.split(">").length;
    if (isWhole && words.every((word) => word.argument !== argument || dropped.has(word)))
      port.removeArguments(buildFlag, command, argument, argument);
  }
}

/** With the separator on one side of it. */
function removeWord(port: CmakePort, command: Command, word: Word): void {
  const { argument } = word;
  if (argument.text === word.text) {
    port.removeArguments(buildFlag, command, argument, argument);
    port.replace(buildFlag, argument, "");
    return;
  }
  const offset = word.start - argument.textStart;
  const before = /[ \t;]*$/.exec(argument.text.slice(0, offset))?.[0].length ?? 0;
  const after = /^[ \t;]*/.exec(port.text.slice(word.end, word.end + LONGEST_GAP))?.[0].length ?? 0;
  const withBefore = { start: word.start - before, end: word.end };
  const takesBefore = before > 0 && !port.isEdited(withBefore);
  port.replace(buildFlag, takesBefore ? withBefore : { start: word.start, end: word.end + after }, "");
}
