// Splits C++ into tokens. Comments and white space are the gaps between them, so no byte is lost.

export enum TokenKind {
  Name = 1,
  Number,
  String,
  Character,
  Punctuation,
  /** The `<…>` or `"…"` of an include. */
  Header,
}

export interface Lexed {
  /** Each token's text, without line splices. */
  words: string[];
  kinds: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  /** For each directive: its first and last token, and the offset after its line end. */
  directives: { first: number; last: number; end: number }[];
}

const [TAB, NEWLINE, RETURN, SPACE, QUOTE, HASH, APOSTROPHE, STAR, DOT, SLASH, LESS, BACKSLASH] = [
  ..."\t\n\r \"#'*./<\\",
].map((character) => character.charCodeAt(0));

const NAME = /(?:[\w$\u0080-\uffff]+|\\\r?\n(?=[\w$]))+/y;
const NUMBER = /\.?\d(?:[eEpP][+-]|'(?=\w)|[\w.])*/y;
const SPLICE = /\\[ \t]*\r?\n/y;
const OPERATOR = /<<<|>>>|<<=|>>=|->\*|\.\.\.|::|->|\+\+|--|<<|>>|&&|\|\||##|[-+*/%&|^<>=!]=/y;
const ANGLED_HEADER = /<[^>\n]*>/y;
const RAW_STRING_OPENING = /"([^\s()\\]{0,16})\(/y;
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;
const INCLUDE = /^(?:include|include_next|import)$/;

const IS_NAME_PART = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w$]/.test(String.fromCharCode(code))));
const STANDS_ALONE = Uint8Array.from({ length: 128 }, (_, code) =>
  Number("()[]{};,?~".includes(String.fromCharCode(code))),
);

/** The end of a match at `at`, or -1. */
function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Most numbers are digits alone, and tables hold very many of them. */
function numberEnd(text: string, start: number): number {
  let end = start + 1;
  while (isDigit(text.charCodeAt(end))) end++;
  const next = text.charCodeAt(end);
  return next === DOT || next === APOSTROPHE || IS_NAME_PART[next] ? matchEnd(NUMBER, text, start) : end;
}

function lineCommentEnd(text: string, from: number): number {
  for (let at = text.indexOf("\n", from); at >= 0; at = text.indexOf("\n", at + 1)) {
    const before = text.charCodeAt(at - 1) === RETURN ? at - 2 : at - 1;
    if (text.charCodeAt(before) !== BACKSLASH) return at;
  }
  return text.length;
}

/** -1 where the line ends first, as after an apostrophe in the prose of an `#error` or `#if 0`. */
function quotedEnd(text: string, open: number): number {
  const quote = text.charCodeAt(open);
  for (let at = open + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code === NEWLINE) break;
    if (code === BACKSLASH) at += text.charCodeAt(at + 1) === RETURN ? 2 : 1;
  }
  return -1;
}

function rawStringEnd(text: string, open: number): number {
  RAW_STRING_OPENING.lastIndex = open;
  const delimiter = RAW_STRING_OPENING.exec(text)?.[1];
  if (delimiter === undefined) return -1;
  const close = text.indexOf(`)${delimiter}"`, open);
  return close < 0 ? -1 : close + delimiter.length + 2;
}

class Lexer implements Lexed {
  readonly words: string[] = [];
  readonly directives: Lexed["directives"] = [];
  kinds: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  private directiveStart = -1;
  private lineIsEmpty = true;

  constructor(private readonly text: string) {
    const capacity = 16 + (text.length >> 2);
    this.kinds = new Uint8Array(capacity);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
  }

  run(): this {
    const { text } = this;
    let at = 0;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === TAB || code === RETURN) at++;
      else if (code === NEWLINE) this.endLine(++at);
      else if (isDigit(code)) at = this.add(TokenKind.Number, at, numberEnd(text, at));
      else if (code > 127 || IS_NAME_PART[code]) at = this.name(at);
      else if (STANDS_ALONE[code]) at = this.add(TokenKind.Punctuation, at, at + 1);
      else at = this.symbol(at, code);
    }
    this.endLine(at);
    return this;
  }

  private endLine(end: number): void {
    if (this.directiveStart >= 0)
      this.directives.push({ first: this.directiveStart, last: this.words.length - 1, end });
    this.directiveStart = -1;
    this.lineIsEmpty = true;
  }

  private name(start: number): number {
    const { text } = this;
    let end = start + 1;
    let code = text.charCodeAt(end);
    while (code > 127 || (code > 0 && IS_NAME_PART[code])) code = text.charCodeAt(++end);
    if (code === BACKSLASH) {
      end = matchEnd(NAME, text, start);
      return this.add(TokenKind.Name, start, end, text.slice(start, end).replace(/\\\r?\n/g, ""));
    }
    if ((code === QUOTE || code === APOSTROPHE) && STRING_PREFIX.test(text.slice(start, end))) {
      const close = code === QUOTE && text[end - 1] === "R" ? rawStringEnd(text, end) : quotedEnd(text, end);
      if (close >= 0) return this.add(code === QUOTE ? TokenKind.String : TokenKind.Character, start, close);
    }
    return this.add(TokenKind.Name, start, end);
  }

  private symbol(at: number, code: number): number {
    const { text, words } = this;
    const next = text.charCodeAt(at + 1);
    if (code === SLASH && next === SLASH) return lineCommentEnd(text, at);
    if (code === SLASH && next === STAR) {
      const close = text.indexOf("*/", at + 2);
      return close < 0 ? text.length : close + 2;
    }
    if (code === BACKSLASH && matchEnd(SPLICE, text, at) >= 0) return SPLICE.lastIndex;
    if (code < 32) return at + 1;
    if (code === DOT && isDigit(next)) return this.add(TokenKind.Number, at, matchEnd(NUMBER, text, at));
    if (code === HASH && this.lineIsEmpty) this.directiveStart = words.length;
    const isHeader =
      this.directiveStart >= 0 && words.length === this.directiveStart + 2 && INCLUDE.test(words.at(-1) ?? "");
    if (isHeader && code === LESS && matchEnd(ANGLED_HEADER, text, at) >= 0) {
      return this.add(TokenKind.Header, at, ANGLED_HEADER.lastIndex);
    }
    if (code === QUOTE || code === APOSTROPHE) {
      const end = quotedEnd(text, at);
      const kind = code === APOSTROPHE ? TokenKind.Character : isHeader ? TokenKind.Header : TokenKind.String;
      if (end >= 0) return this.add(kind, at, end);
    }
    if (next === SPACE || IS_NAME_PART[next]) return this.add(TokenKind.Punctuation, at, at + 1);
    return this.add(TokenKind.Punctuation, at, Math.max(matchEnd(OPERATOR, text, at), at + 1));
  }

  private add(kind: TokenKind, start: number, end: number, word = this.text.slice(start, end)): number {
    const index = this.words.length;
    if (index === this.kinds.length) this.grow();
    this.words.push(word);
    this.kinds[index] = kind;
    this.starts[index] = start;
    this.ends[index] = end;
    this.lineIsEmpty = false;
    return end;
  }

  private grow(): void {
    const { kinds, starts, ends } = this;
    this.kinds = new Uint8Array(kinds.length * 2);
    this.starts = new Int32Array(kinds.length * 2);
    this.ends = new Int32Array(kinds.length * 2);
    this.kinds.set(kinds);
    this.starts.set(starts);
    this.ends.set(ends);
  }
}

export function lex(text: string): Lexed {
  return new Lexer(text).run();
}
