// Reads the shell's commands, in a script or in a Makefile's recipe.
import type { Span } from "../../text/edits.js";
import type { Assignment, Command, MakeRule, Script } from "./script.js";
import { afterBracket, functionCalls, isOperator, splitWords, type Word } from "./words.js";

const BEFORE_PROGRAM = /^[@+-]*(?:|if|then|else|elif|do|while|until|!|\{|\w+\+?=.*)$/s;
const DECLARES = /^(?:export|local|readonly|declare|typeset)$/;
const TAKES_SETTINGS = /^(?:g?make|\$[({]MAKE[)}]|env|.*\/configure)$/;
const SUBSTITUTION = { shell: /\$\((?!\()|`/g, make: /\$\$\((?!\()|\$[({]shell\s|`/g };

export interface Surroundings {
  rule?: MakeRule;
  isCaptured?: boolean;
}

interface SimpleCommand {
  /** With the keywords and assignments in front of the program. */
  words: Word[];
  /** The operator after it. */
  closer: string;
}

/** Returns the span of each simple command. */
export function readCommands(script: Script, words: Word[], { rule, isCaptured = false }: Surroundings = {}): Span[] {
  const commands = simpleCommands(words);
  const partsOfCases = readCases(script, commands);
  let depth = 0;
  let piping: Command | undefined;
  for (const simple of commands) {
    const { words: all, closer } = simple;
    const command = fromProgram(all);
    const before = all.slice(0, all.length - command.length);
    for (const { text } of [...before, ...command.slice(0, 1)]) {
      if (/^(?:if|case|for|while|until)$/.test(text)) depth++;
      if (/^(?:fi|esac|done)$/.test(text)) depth--;
    }
    const isTested = /^(?:&&|\|\|)$/.test(closer) || before.some(({ text }) => /(?:if|while|until)$/.test(text));
    const runs = !partsOfCases.has(simple) && readCommand(script, before, command, depth === 0 && !isCaptured);
    const holdsCommands = runs && readLoop(script, command, rule);
    const read: Command = { words: runs && !holdsCommands ? command : [], rule, isCaptured, isTested };
    if (read.words.length > 0) script.commands.push(read);
    if (piping) piping.pipesTo = read;
    piping = closer === "|" ? read : undefined;
    if (!holdsCommands) readSubstitutions(script, spanOf(all));
  }
  return commands.filter(({ words }) => words.length > 0).map(({ words }) => spanOf(words));
}

/** The commands in `$(…)`, in backquotes and in Make's `$(shell …)`. */
export function readSubstitutions(script: Script, { start, end }: Span): void {
  const { text, dialect } = script;
  const written = text.slice(start, end);
  let readUpTo = start;
  for (const { 0: opener, index } of written.matchAll(SUBSTITUTION[dialect])) {
    const at = start + index;
    if (at < readUpTo) continue;
    const close =
      opener === "`"
        ? start + (written.indexOf("`", index + 1) + 1 || written.length)
        : afterBracket(text, at + opener.search(/[({]/), end);
    readCommands(script, splitWords(text, { start: at + opener.length, end: close - 1 }, true), { isCaptured: true });
    readUpTo = close;
  }
}

/** Notes what the command sets or includes. False where it runs no program. */
function readCommand(script: Script, before: Word[], words: Word[], isCertain: boolean): boolean {
  const { text, dialect } = script;
  const [program, ...args] = words;
  const name = program?.text ?? "";
  const isDeclaration = DECLARES.test(name);
  const settings = [...before, ...(isDeclaration || TAKES_SETTINGS.test(name) ? args : [])];
  const isOwn = dialect === "shell" && (!program || isDeclaration);
  for (const word of settings) {
    const assignment = assignmentIn(text, word, isCertain && isOwn);
    if (assignment) (isOwn ? script.assignments : script.handedOn).push(assignment);
  }
  if (name === "export" || (isDeclaration && args[0]?.text === "-x"))
    for (const arg of args) script.exported.add(arg.text.replace(/\+?=.*/s, ""));
  if (name === "set" && args[0]?.text === "-a") script.exported.add("*");
  if (dialect === "shell" && /^(?:\.|source)$/.test(name)) {
    script.includes.push(...args.slice(0, 1));
    return false;
  }
  return program !== undefined && !isDeclaration;
}

/** In a recipe, `$(foreach …)` and `$(if …)` hold whole commands. False for anything else. */
function readLoop(script: Script, words: Word[], rule?: MakeRule): boolean {
  const { start, end } = spanOf(words);
  const [call] = script.dialect === "make" && words.length === 1 ? functionCalls(script.text, { start, end }) : [];
  if (call?.start !== start || call.end !== end || !/^(?:foreach|if)$/.test(call.name)) return false;
  const heads = call.name === "if" ? 1 : 2;
  for (const head of call.args.slice(0, heads)) readSubstitutions(script, head);
  for (const body of call.args.slice(heads)) readCommands(script, splitWords(script.text, body, true), { rule });
  return true;
}

function assignmentIn(text: string, word: Word, isCertain: boolean): Assignment | undefined {
  const [, name, sign, rest = ""] = /^[@+-]*(\w+)(\+?=)(.*)$/s.exec(word.text) ?? [];
  if (!name || !sign) return undefined;
  const start = word.end - rest.length;
  const margin = /^(?:"[^"]*"|'[^']*'|\(.*\))$/s.test(rest) ? 1 : 0;
  const value = { start: start + margin, end: word.end - margin };
  const operator = { start: start - sign.length, end: start, text: sign };
  return { name, operator, value, words: splitWords(text, value), isCertain };
}

function simpleCommands(words: Word[]): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let open: Word[] = [];
  for (const word of words) {
    if (!isOperator(word)) open.push(word);
    else if (open.length > 0 || word.text === ";;") {
      commands.push({ words: open, closer: word.text });
      open = [];
    }
  }
  return open.length > 0 ? [...commands, { words: open, closer: "" }] : commands;
}

/** The heads and patterns of a `case` look like commands. They go to the script's conditions. */
function readCases(script: Script, commands: SimpleCommand[]): Set<SimpleCommand> {
  const parts = new Set<SimpleCommand>();
  const open: Span[][] = [];
  let expectsPattern = false;
  for (const command of commands) {
    const program = fromProgram(command.words)[0]?.text;
    if (program === "esac") open.pop();
    if (program === "case") {
      open.push([]);
      script.conditions.push(open.at(-1) as Span[]);
    }
    const isPart: boolean = program === "case" || (expectsPattern && program !== "esac");
    expectsPattern = open.length > 0 && (isPart ? command.closer !== ")" : command.closer === ";;");
    if (!isPart) continue;
    parts.add(command);
    open.at(-1)?.push(spanOf(command.words));
  }
  return parts;
}

/** From the program's name on, which loses Make's `@`, `-` and `+`. Empty where no program is run. */
function fromProgram(words: Word[]): Word[] {
  const index = words.findIndex(({ text }) => !BEFORE_PROGRAM.test(text));
  const program = words[index];
  if (!program) return [];
  const text = program.text.replace(/^[@+-]+/, "");
  return [{ text, start: program.end - text.length, end: program.end }, ...words.slice(index + 1)];
}

export function spanOf(words: readonly Span[]): Span {
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}
