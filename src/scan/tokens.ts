import type { Span } from "../text/edits.js";
import { lastAtOrBefore } from "../text/lines.js";
import { joined } from "../text/lists.js";
import { NONE, pairBrackets } from "./brackets.js";
import { type Branch, type Chain, type Directive, readDirectives, type TokenRange } from "./directives.js";
import { lex } from "./lexer.js";
import { Occurrences } from "./occurrences.js";
import { FIRST_NAME, FIRST_SYMBOL, symbolNumber, TokenKind } from "./vocabulary.js";

export { NONE, TokenKind };

/** A file's tokens, addressed by index, with their brackets and directives. */
export class Tokens {
  readonly count: number;
  readonly directives: Directive[];
  readonly chains: Chain[];
  /** Each distinct name, in the order of first use. */
  readonly names: readonly string[];
  private readonly numbers: Int32Array;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly spellings: readonly string[];
  private readonly occurrences: Occurrences;
  private readonly partners: Int32Array;
  private readonly parents: Int32Array;
  /** One more than the index in `directives`; 0 in code. */
  private readonly directiveNumbers: Int32Array;
  private readonly directiveFirsts: Int32Array;
  private nameLines?: string;

  constructor(readonly text: string) {
    const lexed = lex(text);
    ({ numbers: this.numbers, starts: this.starts, ends: this.ends, words: this.spellings } = lexed);
    this.count = this.numbers.length;
    ({ directives: this.directives, chains: this.chains } = readDirectives(text, lexed));
    ({ partners: this.partners, parents: this.parents } = pairBrackets(text, lexed, this.directives));
    this.occurrences = new Occurrences(lexed);
    this.names = this.occurrences.names;
    this.directiveNumbers = new Int32Array(this.count);
    this.directiveFirsts = new Int32Array(this.directives.length);
    this.directives.forEach(({ first, last }, index) => {
      this.directiveFirsts[index] = first;
      for (let token = first; token <= last; token++) this.directiveNumbers[token] = index + 1;
    });
  }

  /** The token's text; empty for NONE. */
  word(token: number): string {
    if (token < 0 || token >= this.count) return "";
    const number = this.numbers[token] as number;
    if (number >= FIRST_SYMBOL) return this.spellings[number] as string;
    return this.text.slice(this.starts[token], this.ends[token]);
  }

  kind(token: number): TokenKind | undefined {
    if (token < 0 || token >= this.count) return undefined;
    const number = this.numbers[token] as number;
    return number < FIRST_SYMBOL ? number : number < FIRST_NAME ? TokenKind.Punctuation : TokenKind.Name;
  }

  isName(token: number): boolean {
    return token >= 0 && token < this.count && (this.numbers[token] as number) >= FIRST_NAME;
  }

  start(token: number): number {
    return token >= 0 && token < this.count ? (this.starts[token] as number) : 0;
  }

  end(token: number): number {
    return token >= 0 && token < this.count ? (this.ends[token] as number) : 0;
  }

  span(at: number | TokenRange): Span {
    if (typeof at === "number") return { start: this.start(at), end: this.end(at) };
    return { start: this.start(at.first), end: this.end(at.last) };
  }

  /** The original text of a range, with its comments and spacing. */
  source(range: TokenRange): string {
    return this.text.slice(this.start(range.first), this.end(range.last));
  }

  words({ first, last }: TokenRange): string[] {
    const words: string[] = [];
    if (first >= 0) for (let token = first; token <= last && token < this.count; token++) words.push(this.word(token));
    return words;
  }

  has(name: string): boolean {
    return this.occurrences.has(name);
  }

  hasAny(names: readonly string[]): boolean {
    return names.some((name) => this.has(name));
  }

  /** The tokens that spell this name, in order. */
  find(name: string): readonly number[] {
    return this.occurrences.ofName(name);
  }

  /** The same for any of several names. */
  findAny(names: Iterable<string>): readonly number[] {
    const lists: (readonly number[])[] = [];
    for (const name of names) if (this.has(name)) lists.push(this.find(name));
    return lists.length > 1 ? joined(lists).sort((a, b) => a - b) : (lists[0] ?? []);
  }

  /** The tokens in a range that spell a name, or the last `most` of them, at a cost that does not grow with the file. */
  findWithin(name: string, { first, last }: TokenRange, most = Infinity): number[] {
    const all = this.find(name);
    const end = lastAtOrBefore(all, last) + 1;
    return all.slice(Math.max(lastAtOrBefore(all, first - 1) + 1, end - most), end);
  }

  /** The names that hold a match. One search serves them all, so the pattern needs the flags `g` and `m`. */
  namesMatching(pattern: RegExp): string[] {
    this.nameLines ??= `\n${this.names.join("\n")}\n`;
    const lines = this.nameLines;
    const found: string[] = [];
    for (pattern.lastIndex = 0; pattern.test(lines); ) {
      const end = lines.indexOf("\n", pattern.lastIndex);
      found.push(lines.slice(lines.lastIndexOf("\n", end - 1) + 1, end));
      pattern.lastIndex = end;
    }
    return found;
  }

  /** Every literal of a kind, or every token that is this symbol. */
  all(wanted: TokenKind | string): readonly number[] {
    return this.occurrences.ofSymbol(typeof wanted === "string" ? symbolNumber(wanted) : wanted);
  }

  /** The token that holds an offset, or the last one before it. */
  at(offset: number): number {
    return lastAtOrBefore(this.starts, offset);
  }

  /** In code this steps over directives; in a directive it stops at the line's end. */
  next(token: number): number {
    return this.step(token, 1);
  }

  previous(token: number): number {
    return this.step(token, -1);
  }

  wordAfter(token: number): string {
    return this.word(this.step(token, 1));
  }

  wordBefore(token: number): string {
    return this.word(this.step(token, -1));
  }

  /** Whether a `.` or `->` is in front of it. */
  isMember(token: number): boolean {
    const before = this.wordBefore(token);
    return before === "." || before === "->";
  }

  /** How far back the code around a token can reach: in a macro, to the start of its body. */
  codeStart(token: number): number {
    return this.directiveOf(token)?.macro?.body.first ?? 0;
  }

  /** The bracket that matches this one. */
  partner(token: number): number {
    return token >= 0 && token < this.count ? (this.partners[token] as number) : NONE;
  }

  /** The innermost open bracket around a token. A directive's brackets are apart from the code's. */
  enclosing(token: number): number {
    return token >= 0 && token < this.count ? (this.parents[token] as number) : NONE;
  }

  directiveOf(token: number): Directive | undefined {
    const number = token >= 0 && token < this.count ? (this.directiveNumbers[token] as number) : 0;
    return number > 0 ? this.directives[number - 1] : undefined;
  }

  /** The innermost `#if` branch around a token. */
  branchOf(token: number): Branch | undefined {
    const index = lastAtOrBefore(this.directiveFirsts, token);
    const directive = index >= 0 ? this.directives[index] : undefined;
    if (!directive || token <= directive.last) return directive?.branch;
    return directive.opens ?? directive.branch;
  }

  /** Those that start in a range. */
  directivesWithin({ first, last }: TokenRange): Directive[] {
    const end = lastAtOrBefore(this.directiveFirsts, last) + 1;
    return this.directives.slice(lastAtOrBefore(this.directiveFirsts, first - 1) + 1, end);
  }

  /** The open bracket of the code around a directive. */
  bracketAround(directive: Directive): number {
    return this.enclosing(directive.first);
  }

  private step(token: number, by: 1 | -1): number {
    const { count, directiveNumbers } = this;
    if (token < 0) return NONE;
    const own = token < count ? directiveNumbers[token] : 0;
    for (let at = token + by; at >= 0 && at < count; at += by) {
      if (directiveNumbers[at] === own) return at;
      if (own !== 0) break;
    }
    return NONE;
  }
}
