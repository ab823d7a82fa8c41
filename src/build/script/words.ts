// Splits Make and shell text into words, without losing their places.
import type { Span } from "../../text/edits.js";

export type Dialect = "make" | "shell";

export interface Word extends Span {
  /** As it is written. */
  text: string;
}

const CLOSER: Record<string, string> = { "(": ")", "{": "}" };
const PLAIN_RUN = /[\w./,:+-]+/y;
const OPERATOR = /^(?:[;&|()\n]|&&|\|\||;;)$/;

export function isOperator({ text }: Word): boolean {
  return OPERATOR.test(text);
}

/** The offset after the bracket that closes the one at `open`, or `end`. */
export function afterBracket(text: string, open: number, end: number): number {
  const opener = text[open] as string;
  const closer = CLOSER[opener];
  for (let at = open, depth = 0; at < end; at++) {
    if (text[at] === opener) depth++;
    else if (text[at] === closer && --depth === 0) return at + 1;
  }
  return end;
}

/** The offset after the variable, quotation, escape or single character at `at`. */
function afterPiece(text: string, at: number, end: number): number {
  const character = text[at];
  if (character === "\\") return Math.min(end, at + 2);
  if (character === "$") {
    const open = text[at + 1] === "$" ? at + 2 : at + 1;
    return CLOSER[text[open] ?? ""] ? afterBracket(text, open, end) : open;
  }
  if (character !== '"' && character !== "'" && character !== "`") return at + 1;
  for (let inner = at + 1; inner < end; ) {
    if (text[inner] === character) return inner + 1;
    inner = character !== "'" && /[\\$]/.test(text[inner] as string) ? afterPiece(text, inner, end) : inner + 1;
  }
  return at + 1;
}

/** Whether an offset lies in single quotes, in a command that starts at `from`. */
export function isSingleQuoted(text: string, from: number, offset: number): boolean {
  for (let at = from; at < offset; ) {
    const next = afterPiece(text, at, text.length);
    if (next > offset) return text[at] === "'";
    at = next;
  }
  return false;
}

function continuationAt(text: string, at: number): number {
  return text[at] !== "\\" ? 0 : text[at + 1] === "\n" ? 2 : text[at + 1] === "\r" && text[at + 2] === "\n" ? 3 : 0;
}

/** With `asCommands`, the shell's operators and line ends are words of their own, and its comments are passed over. */
export function splitWords(text: string, { start, end }: Span, asCommands = false): Word[] {
  const words: Word[] = [];
  const endsWord = asCommands ? /[\s;&|()]/ : /\s/;
  for (let at = start; at < end; ) {
    const from = at;
    const character = text[at] as string;
    if (continuationAt(text, at)) at += continuationAt(text, at);
    else if (asCommands && character === "#") while (at < end && text[at] !== "\n") at++;
    else if (asCommands && OPERATOR.test(character)) {
      at += OPERATOR.test(text.slice(at, at + 2)) && at + 1 < end ? 2 : 1;
      words.push({ start: from, end: at, text: text.slice(from, at) });
    } else if (/\s/.test(character)) at++;
    else {
      const isRedirection = (): boolean => text[at] === "&" && /[<>]/.test(text[at - 1] ?? "");
      while (at < end && !continuationAt(text, at) && (!endsWord.test(text[at] as string) || isRedirection())) {
        const opensArray = asCommands && text[at] === "=" && text[at + 1] === "(";
        PLAIN_RUN.lastIndex = at;
        if (PLAIN_RUN.test(text)) at = Math.min(end, PLAIN_RUN.lastIndex);
        else at = opensArray ? afterBracket(text, at + 1, end) : afterPiece(text, at, end);
      }
      words.push({ start: from, end: at, text: text.slice(from, at) });
    }
  }
  return words;
}

export interface FunctionCall extends Span {
  name: string;
  args: Span[];
}

/** How many arguments each function of Make's has. Its last one keeps its commas. */
const ARITY: Record<string, number> = {
  subst: 3,
  patsubst: 3,
  foreach: 3,
  if: 3,
  filter: 2,
  "filter-out": 2,
  findstring: 2,
  addprefix: 2,
  addsuffix: 2,
  word: 2,
  call: Infinity,
  or: Infinity,
  and: Infinity,
};

/** The outermost calls of Make's functions in a span. */
export function functionCalls(text: string, { start, end }: Span): FunctionCall[] {
  const calls: FunctionCall[] = [];
  const opening = /\$[({]([a-z-]+)[ \t]+/y;
  for (let at = start; at < end; at++) {
    if (text[at] !== "$") continue;
    opening.lastIndex = at;
    const name = opening.exec(text)?.[1];
    if (!name) continue;
    const close = afterBracket(text, at + 1, end);
    calls.push({
      name,
      start: at,
      end: close,
      args: splitArguments(text, opening.lastIndex, close - 1, ARITY[name] ?? 1),
    });
    at = close - 1;
  }
  return calls;
}

function splitArguments(text: string, start: number, end: number, arity: number): Span[] {
  const args: Span[] = [];
  let from = start;
  for (let at = start; at < end && args.length < arity - 1; at++) {
    if (CLOSER[text[at] as string]) at = afterBracket(text, at, end) - 1;
    else if (text[at] === ",") {
      args.push({ start: from, end: at });
      from = at + 1;
    }
  }
  return [...args, { start: from, end: Math.max(from, end) }];
}
