// What a Makefile and a shell script have in common: variables that hold flags, and commands that use them.
import type { Span } from "../../text/edits.js";
import { type Dialect, isOperator, splitWords, type Word } from "./words.js";

export interface Assignment {
  name: string;
  operator: Word;
  value: Span;
  words: Word[];
  /** Whether it holds on every run. */
  isCertain: boolean;
}

export interface MakeRule {
  targets: Word[];
  prerequisites: Word[];
}

export interface Command {
  /** From the program's name on. */
  words: Word[];
  rule?: MakeRule;
}

export interface Script {
  path: string;
  text: string;
  dialect: Dialect;
  assignments: Assignment[];
  commands: Command[];
  /** The files that it includes or sources. */
  includes: Word[];
  /** Everything but comments. */
  code: Span[];
}

const BEFORE_PROGRAM =
  /^[@+-]*(?:|if|then|else|elif|do|while|until|!|\{|time|exec|env|sudo|nice|ccache|sccache|\w+=.*)$/s;

/** The simple commands among shell words, each with the assignments and keywords in front of it. */
export function simpleCommands(words: Word[]): Word[][] {
  const commands: Word[][] = [[]];
  for (const word of words) {
    if (isOperator(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.filter((command) => command.length > 0);
}

/** From the program's name on, which loses Make's `@`, `-` and `+`. Empty where no program is run. */
export function fromProgram(words: Word[]): Word[] {
  const index = words.findIndex(({ text }) => !BEFORE_PROGRAM.test(text));
  const program = words[index];
  if (!program) return [];
  const text = program.text.replace(/^[@+-]+/, "");
  return [{ text, start: program.end - text.length, end: program.end }, ...words.slice(index + 1)];
}

export function commandsIn(text: string, span: Span, rule?: MakeRule): Command[] {
  const commands = simpleCommands(splitWords(text, span, true)).map(fromProgram);
  return commands.filter((words) => words.length > 0).map((words) => ({ words, rule }));
}
