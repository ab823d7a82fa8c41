// CMake's language as spans into the text, so that whatever is not edited stays as it is.
import type { Span } from "../../text/edits.js";

export interface Argument extends Span {
  /** What is between its quotes or brackets, with escapes and variables as written. */
  text: string;
  textStart: number;
  kind: "plain" | "quoted" | "bracket" | "parenthesis";
}

export interface Command extends Span {
  /** In lower case. */
  name: string;
  nameSpan: Span;
  args: Argument[];
  /** The `if`, `else`, `foreach`, `function` or the like that it stands under. */
  parent?: Command;
  /** For `elseif` and `else`: their `if`. */
  opener?: Command;
}

const SPACE_OR_COMMENT = /\s+|#\[(=*)\[[\s\S]*?(?:\]\1\]|$)|#.*/y;
const COMMAND_START = /([A-Za-z_]\w*)[ \t]*\(/y;
const BRACKET = /\[(=*)\[([\s\S]*?)(?:\]\1\]|$)/y;
const QUOTED = /"([^"\\]*(?:\\[\s\S][^"\\]*)*)"?/y;
/** Old CMake lets quotes and `$(NAME)` stand inside a plain argument. */
const PLAIN = /(?:\$\(\w+\)|[^\s()#"\\]|\\[\s\S]?|"(?:[^"\\\n()#]|\\.)*")+/y;
const OTHER = /\w+|[\s\S]/y;
const OPENS = /^(?:if|foreach|while|function|macro|block)$/;
const CLOSES = /^end(?:if|foreach|while|function|macro|block)$/;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** What is no command, such as a template's `@PACKAGE_INIT@`, is passed over, and so is one that never closes. */
export function parseCmake(text: string): Command[] {
  const commands: Command[] = [];
  let parent: Command | undefined;
  for (let at = 0; at < text.length; ) {
    const opening = matchAt(COMMAND_START, text, at);
    if (!opening) {
      at += (matchAt(SPACE_OR_COMMENT, text, at) ?? matchAt(OTHER, text, at))?.[0].length ?? 1;
      continue;
    }
    const written = opening[1] ?? "";
    const { args, end } = parseArguments(text, at + opening[0].length);
    if (end === undefined) break;
    const name = written.toLowerCase();
    const command: Command = { name, nameSpan: { start: at, end: at + written.length }, args, start: at, end, parent };
    const isBranch = name === "else" || name === "elseif";
    if (isBranch) command.opener = parent?.opener ?? parent;
    if (isBranch || CLOSES.test(name)) parent = command.parent = parent?.parent;
    if (isBranch || OPENS.test(name)) parent = command;
    commands.push(command);
    at = end;
  }
  return commands;
}

function parseArguments(text: string, from: number): { args: Argument[]; end?: number } {
  const args: Argument[] = [];
  let depth = 0;
  for (let start = from; start < text.length; ) {
    const skipped = matchAt(SPACE_OR_COMMENT, text, start);
    if (skipped) {
      start += skipped[0].length;
      continue;
    }
    if (text[start] === ")" && depth-- === 0) return { args, end: start + 1 };
    if (text[start] === "(") depth++;
    const argument = argumentAt(text, start);
    args.push(argument);
    start = argument.end;
  }
  return { args };
}

function argumentAt(text: string, start: number): Argument {
  const make = (kind: Argument["kind"], whole: string, inner = whole, opening = 0): Argument => ({
    kind,
    text: inner,
    textStart: start + opening,
    start,
    end: start + whole.length,
  });
  const bracket = matchAt(BRACKET, text, start);
  if (bracket) return make("bracket", bracket[0], bracket[2], (bracket[1]?.length ?? 0) + 2);
  const quoted = matchAt(QUOTED, text, start);
  if (quoted) return make("quoted", quoted[0], quoted[1], 1);
  const plain = matchAt(PLAIN, text, start);
  return plain ? make("plain", plain[0]) : make("parenthesis", text.charAt(start));
}

export function textSpan({ textStart, text }: Argument): Span {
  return { start: textStart, end: textStart + text.length };
}

/** The variable that a command sets or adds to, and the values. */
export function assignmentOf({
  name,
  args,
}: Command): { variable: string; values: Argument[]; adds: boolean } | undefined {
  const adds = (name === "list" || name === "string") && /^(?:APPEND|PREPEND)$/.test(args[0]?.text ?? "");
  if (!adds && name !== "set") return undefined;
  const [variable, ...rest] = args.slice(adds ? 1 : 0);
  const end = rest.findIndex(({ text }) => text === "CACHE" || text === "PARENT_SCOPE");
  return variable && { variable: variable.text, values: end < 0 ? rest : rest.slice(0, end), adds };
}
