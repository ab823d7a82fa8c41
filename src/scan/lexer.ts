// Splits C++ into tokens. Comments and white space are the gaps between them, so no byte is lost.
import {
  doubled,
  FIRST_NAME,
  FIRST_SYMBOL,
  hashStep,
  longerSymbol,
  symbolNumber,
  TokenKind,
  Vocabulary,
} from "./vocabulary.js";

export interface Lexed {
  /** Each token's number in the vocabulary. */
  numbers: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  /** The text that each number stands for, without line splices. */
  words: readonly string[];
  /** For each directive: its first and last token, and the offset after its line end. */
  directives: { first: number; last: number; end: number }[];
}

enum Code {
  Newline = 10,
  Return = 13,
  Quote = 34,
  Hash = 35,
  Apostrophe = 39,
  Star = 42,
  Plus = 43,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Less = 60,
  Backslash = 92,
}

/** What a character can start. The first two also continue a name. */
enum Start {
  Name,
  Number,
  Space,
  Symbol,
  /** Needs a look at its surroundings. */
  Other,
}

const NAME = /(?:[\w$\u0080-\uffff]+|\\\r?\n(?=[\w$]))+/y;
const NUMBER = /\.?\d(?:[eEpP][+-]|'(?=\w)|[\w.])*/y;
const SPLICE = /\\[ \t]*\r?\n/y;
const ANGLED_HEADER = /<[^>\n]*>/y;
const RAW_STRING_OPENING = /"([^\s()\\]{0,16})\(/y;
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;
const WELL_QUOTED =
  /(?:[^"'\\\n/]|"(?:[^"\\\n]|\\\r?[\s\S])*"|'(?:[^'\\\n]|\\.)*'|\/(?![/*])){0,2000}(?:\/[/*]|\\?\r?\n|$)/y;
const INCLUDE = /^(?:include|include_next|import)$/;

const MOST_CHARACTERS_KEPT = 4e6;
const MOST_NAMES_KEPT = 2e5;
const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;

const STARTS = new Uint8Array(0x10000).fill(Start.Symbol, 0, 128).fill(Start.Space, 0, 33).fill(Start.Number, 48, 58);
for (const character of "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$")
  STARTS[character.charCodeAt(0)] = Start.Name;
for (const character of "\0\"#'./\\") STARTS[character.charCodeAt(0)] = Start.Other;

/** The end of a match at `at`, or -1. */
function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** In Shift-JIS, GBK and Big5, a character's second byte may be that of a backslash. */
function mayEndCharacter(text: string, backslash: number): boolean {
  const before = text.charCodeAt(backslash - 1);
  return before > 0x80 && before < 0xff;
}

/** Whether the line from a literal on makes sense if each of its backslashes escapes. */
function isWellQuoted(text: string, open: number): boolean {
  return matchEnd(WELL_QUOTED, text, open) >= 0;
}

function lineCommentEnd(text: string, from: number): number {
  for (let at = text.indexOf("\n", from); at >= 0; at = text.indexOf("\n", at + 1)) {
    const before = text.charCodeAt(at - 1) === Code.Return ? at - 2 : at - 1;
    if (text.charCodeAt(before) !== Code.Backslash || mayEndCharacter(text, before)) return at;
  }
  return text.length;
}

/** -1 where the line ends first, as after an apostrophe in the prose of an `#error` or `#if 0`. */
function quotedEnd(text: string, open: number): number {
  const quote = text.charCodeAt(open);
  let allEscape: boolean | undefined;
  for (let at = open + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code === Code.Newline) break;
    if (code !== Code.Backslash) continue;
    if (mayEndCharacter(text, at)) {
      allEscape ??= isWellQuoted(text, open);
      if (!allEscape) continue;
    }
    at += text.charCodeAt(at + 1) === Code.Return ? 2 : 1;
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

/** Its buffers serve one file after another. */
class Lexer {
  private readonly vocabulary = new Vocabulary();
  private text = "";
  /** The text's characters, and zeros behind them. */
  private codes = new Uint16Array(0);
  private numbers: Int32Array = new Int32Array(64);
  private starts: Int32Array = new Int32Array(64);
  private ends: Int32Array = new Int32Array(64);
  private count = 0;
  /** The first token of the current line, and that of its directive or -1. */
  private lineStart = 0;
  private directiveStart = -1;
  private directives: Lexed["directives"] = [];

  get holdsTooMuch(): boolean {
    return this.codes.length > MOST_CHARACTERS_KEPT || this.vocabulary.words.length > MOST_NAMES_KEPT;
  }

  run(text: string): Lexed {
    if (this.codes.length < text.length + 2) this.codes = new Uint16Array(text.length + 2);
    if (this.numbers.length < text.length / 2) this.reserve(Math.ceil(text.length / 2));
    const bytes = Buffer.from(this.codes.buffer);
    bytes.write(text, "utf16le");
    if (IS_BIG_ENDIAN) bytes.subarray(0, text.length * 2).swap16();
    this.codes.fill(0, text.length, text.length + 2);
    this.text = text;
    this.count = this.lineStart = 0;
    this.directives = [];
    for (let at = this.plainTokens(0); at < text.length; at = this.plainTokens(at)) at = this.other(at);
    this.endLine(text.length);
    const { numbers, starts, ends, count, directives } = this;
    // A lexer that is not used again need not keep its buffers.
    const taken = (buffer: Int32Array): Int32Array =>
      this.holdsTooMuch ? buffer.subarray(0, count) : buffer.slice(0, count);
    return {
      numbers: taken(numbers),
      starts: taken(starts),
      ends: taken(ends),
      words: this.vocabulary.words,
      directives,
    };
  }

  /** Nearly all the time is spent here, so it stops at whatever is rare, and V8 can compile it once and for all. */
  private plainTokens(from: number): number {
    const { codes, numbers, starts, ends, vocabulary, text } = this;
    const isInDirective = this.directiveStart >= 0;
    let { count, lineStart } = this;
    let at = from;
    while (count < numbers.length) {
      let code = codes[at] as number;
      const start = STARTS[code] as Start;
      let number = code;
      let end = at + 1;
      if (start === Start.Space) {
        if (code === Code.Newline && isInDirective) break;
        if (code === Code.Newline) lineStart = count;
        at++;
        continue;
      }
      if (start === Start.Name) {
        let hash = hashStep(0, code);
        for (code = codes[end] as number; (STARTS[code] as Start) <= Start.Number; code = codes[++end] as number)
          hash = hashStep(hash, code);
        if (code === Code.Backslash || code === Code.Quote || code === Code.Apostrophe) break;
        number = vocabulary.numberOf(text, codes, at, end, hash);
      } else if (start === Start.Number) {
        do code = codes[end++] as number;
        while (code < 128 && (STARTS[code] as Start) <= Start.Number);
        end--;
        if (code === Code.Dot || code === Code.Apostrophe || code === Code.Plus || code === Code.Minus) break;
        number = TokenKind.Number;
      } else if (start === Start.Symbol && !(code === Code.Less && isInDirective)) {
        for (let longer = code; longer !== 0; longer = longerSymbol(number, codes[end++] as number)) number = longer;
        end--;
      } else if (code !== Code.Dot || STARTS[codes[end] as number] !== Start.Name) break;
      numbers[count] = number;
      starts[count] = at;
      ends[count] = end;
      count += 1;
      at = end;
    }
    this.count = count;
    this.lineStart = lineStart;
    return at;
  }

  /** Reads any one token or gap, and gives its end. */
  private other(at: number): number {
    const { text, codes } = this;
    const code = codes[at] as number;
    const next = codes[at + 1] as number;
    if (this.count === this.numbers.length) {
      [this.numbers, this.starts, this.ends] = [doubled(this.numbers), doubled(this.starts), doubled(this.ends)];
      return at;
    }
    if (code === Code.Slash && next === Code.Slash) return lineCommentEnd(text, at);
    if (code === Code.Slash && next === Code.Star) {
      const close = text.indexOf("*/", at + 2);
      return close < 0 ? text.length : close + 2;
    }
    if (code === Code.Newline) this.endLine(at + 1);
    if (code <= Code.Newline) return at + 1;
    if (STARTS[code] === Start.Name) return this.unusualName(at);
    if (STARTS[code === Code.Dot ? next : code] === Start.Number)
      return this.add(TokenKind.Number, at, matchEnd(NUMBER, text, at));
    if (code === Code.Backslash && matchEnd(SPLICE, text, at) >= 0) return SPLICE.lastIndex;
    if (code === Code.Hash && this.count === this.lineStart) this.directiveStart = this.count;
    if (code === Code.Less && this.expectsHeader() && matchEnd(ANGLED_HEADER, text, at) >= 0)
      return this.add(TokenKind.Header, at, ANGLED_HEADER.lastIndex);
    const close = code === Code.Quote || code === Code.Apostrophe ? quotedEnd(text, at) : -1;
    if (close < 0) return this.symbol(at);
    if (code === Code.Apostrophe) return this.add(TokenKind.Character, at, close);
    return this.add(this.expectsHeader() ? TokenKind.Header : TokenKind.String, at, close);
  }

  private expectsHeader(): boolean {
    if (this.directiveStart < 0 || this.count !== this.directiveStart + 2) return false;
    const number = this.numbers[this.count - 1] as number;
    return number >= FIRST_NAME && INCLUDE.test(this.vocabulary.words[number] as string);
  }

  private symbol(start: number): number {
    if (this.text.startsWith("...", start)) return this.add(symbolNumber("..."), start, start + 3);
    let number = this.codes[start] as number;
    let end = start + 1;
    for (let longer = longerSymbol(number, this.codes[end] as number); longer !== 0; ) {
      number = longer;
      longer = longerSymbol(number, this.codes[++end] as number);
    }
    return this.add(number, start, end);
  }

  /** One that has a splice in it, or is the prefix of a literal. */
  private unusualName(start: number): number {
    const { text } = this;
    const end = matchEnd(NAME, text, start);
    const name = text.slice(start, end);
    const isString = text[end] === '"';
    if ((isString || text[end] === "'") && STRING_PREFIX.test(name)) {
      const close = isString && name.endsWith("R") ? rawStringEnd(text, end) : quotedEnd(text, end);
      if (close >= 0) return this.add(isString ? TokenKind.String : TokenKind.Character, start, close);
    }
    return this.add(this.vocabulary.numberOfName(name.replace(/\\\r?\n/g, "")), start, end);
  }

  private endLine(end: number): void {
    if (this.directiveStart >= 0) this.directives.push({ first: this.directiveStart, last: this.count - 1, end });
    this.directiveStart = -1;
    this.lineStart = this.count;
  }

  private add(number: number, start: number, end: number): number {
    this.numbers[this.count] = number;
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
    return end;
  }

  private reserve(tokens: number): void {
    [this.numbers, this.starts, this.ends] = [new Int32Array(tokens), new Int32Array(tokens), new Int32Array(tokens)];
  }
}

let lexer = new Lexer();

export function lex(text: string): Lexed {
  const lexed = lexer.run(text);
  if (lexer.holdsTooMuch) lexer = new Lexer();
  return lexed;
}

export function wordIn(text: string, { numbers, words, starts, ends }: Lexed, token: number): string {
  const number = numbers[token] as number;
  return number < FIRST_SYMBOL ? text.slice(starts[token], ends[token]) : (words[number] as string);
}
