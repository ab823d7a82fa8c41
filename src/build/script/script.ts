// What a Makefile and a shell script have in common: variables that hold flags, and commands that use them.
import type { Span } from "../../text/edits.js";
import type { Dialect, Word } from "./words.js";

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
  /** Whether what it prints becomes a part of another word, as in `$(…)`. */
  isCaptured: boolean;
  /** Whether its exit status decides what runs next. */
  isTested: boolean;
  pipesTo?: Command;
}

export interface Script {
  path: string;
  text: string;
  dialect: Dialect;
  assignments: Assignment[];
  /** Settings for one other program, as in `CC=gcc ./configure` and `make CC=gcc`. */
  handedOn: Assignment[];
  /** The variables that other programs get. `*` stands for all. */
  exported: Set<string>;
  commands: Command[];
  /** The parts of each condition that is no command: Make's `ifeq`, and the subject and patterns of a `case`. */
  conditions: Span[][];
  /** The files that it includes or sources. */
  includes: Word[];
  /** Everything but comments. */
  code: Span[];
}

export function emptyScript(path: string, text: string, dialect: Dialect): Script {
  const lists = { assignments: [], handedOn: [], commands: [], conditions: [], includes: [], code: [] };
  return { path, text, dialect, exported: new Set(), ...lists };
}

/** Whether a value is one unquoted word of the shell's, as in `FLAGS=-G`, so that more than one needs quotes. */
export function isShellWord({ dialect, text, handedOn }: Script, value: Span): boolean {
  return text[value.start - 1] === "=" && (dialect === "shell" || handedOn.some((one) => one.value === value));
}
