import type { Span } from "../text/edits.js";
import { lastAtOrBefore } from "../text/lines.js";
import {
  type Branch,
  type Chain,
  CONTINUES_CHAIN,
  type Directive,
  OPENS_CHAIN,
  readDirectives,
  type TokenRange,
} from "./directives.js";
import { type Lexed, lex, TokenKind } from "./lexer.js";

/** Stands for "no such token". Every method takes it, so that steps can be chained without checks. */
export const NONE = -1;

const NOWHERE: readonly number[] = [];
/** By character code: 1 opens and -1 closes. */
const BRACKET_SIDE = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number("([{".includes(character)) - Number(")]}".includes(character));
});
const CLOSER_OF: Record<string, string | undefined> = { "(": ")", "[": "]", "{": "}" };

/** A file's tokens, addressed by index, with their brackets and directives. */
export class Tokens {
  readonly count: number;
  readonly directives: Directive[];
  readonly chains: Chain[];
  /** Each distinct name to the tokens that spell it. */
  readonly names = new Map<string, number[]>();
  private readonly lexed: Lexed;
  private readonly partners: Int32Array;
  private readonly parents: Int32Array;
  /** One more than the index in `directives`; 0 in code. */
  private readonly directiveNumbers: Int32Array;
  private directiveFirsts?: number[];

  constructor(readonly text: string) {
    this.lexed = lex(text);
    this.count = this.lexed.words.length;
    ({ directives: this.directives, chains: this.chains } = readDirectives(text, this.lexed));
    this.partners = new Int32Array(this.count).fill(NONE);
    this.parents = new Int32Array(this.count);
    this.directiveNumbers = new Int32Array(this.count);
    this.indexAll();
  }

  /** The token's text; empty for NONE. */
  word(token: number): string {
    return token < 0 ? "" : (this.lexed.words[token] ?? "");
  }

  kind(token: number): TokenKind | undefined {
    return this.lexed.kinds[token];
  }

  isName(token: number): boolean {
    return token >= 0 && this.lexed.kinds[token] === TokenKind.Name;
  }

  start(token: number): number {
    return this.lexed.starts[token] ?? 0;
  }

  end(token: number): number {
    return this.lexed.ends[token] ?? 0;
  }

  span(at: number | TokenRange): Span {
    const { first, last } = typeof at === "number" ? { first: at, last: at } : at;
    return { start: this.start(first), end: this.end(last) };
  }

  /** The original text of a range, with its comments and spacing. */
  source(range: TokenRange): string {
    return this.text.slice(this.start(range.first), this.end(range.last));
  }

  words({ first, last }: TokenRange): string[] {
    return first < 0 ? [] : this.lexed.words.slice(first, last + 1);
  }

  /** The tokens that spell any of these names, in order. */
  find(...names: string[]): readonly number[] {
    let found = NOWHERE;
    let isSorted = true;
    for (const name of names) {
      const more = this.names.get(name);
      if (!more) continue;
      isSorted = found === NOWHERE;
      found = isSorted ? more : found.concat(more);
    }
    return isSorted ? found : found.toSorted((a, b) => a - b);
  }

  /** The tokens in a range that spell a name, or the last `most` of them, at a cost that does not grow with the file. */
  findWithin(name: string, { first, last }: TokenRange, most = Infinity): number[] {
    const all = this.find(name);
    const end = lastAtOrBefore(all, last) + 1;
    return all.slice(Math.max(lastAtOrBefore(all, first - 1) + 1, end - most), end);
  }

  /** Every token of a kind, or with a given text. Slower than `find`, which knows only names. */
  all(wanted: TokenKind | string): number[] {
    const found: number[] = [];
    const list: { indexOf(value: never, from: number): number } =
      typeof wanted === "string" ? this.lexed.words : this.lexed.kinds;
    for (let at = list.indexOf(wanted as never, 0); at >= 0; at = list.indexOf(wanted as never, at + 1)) found.push(at);
    return found;
  }

  /** The token that holds an offset, or the last one before it. */
  at(offset: number): number {
    return lastAtOrBefore(this.lexed.starts, offset, this.count);
  }

  /** In code this steps over directives; in a directive it stops at the line's end. */
  next(token: number): number {
    return this.step(token, 1);
  }

  previous(token: number): number {
    return this.step(token, -1);
  }

  wordAfter(token: number): string {
    return this.word(this.next(token));
  }

  wordBefore(token: number): string {
    return this.word(this.previous(token));
  }

  /** The bracket that matches this one. */
  partner(token: number): number {
    return this.partners[token] ?? NONE;
  }

  /** The innermost open bracket around a token. A directive's brackets are apart from the code's. */
  enclosing(token: number): number {
    return this.parents[token] ?? NONE;
  }

  directiveOf(token: number): Directive | undefined {
    const number = this.directiveNumbers[token];
    return number ? this.directives[number - 1] : undefined;
  }

  /** The innermost `#if` branch around a token. */
  branchOf(token: number): Branch | undefined {
    this.directiveFirsts ??= this.directives.map((directive) => directive.first);
    const directive = this.directives[lastAtOrBefore(this.directiveFirsts, token)];
    if (!directive || token <= directive.last) return directive?.branch;
    return directive.opens ?? directive.branch;
  }

  /** The open bracket of the code around a directive. */
  bracketAround(directive: Directive): number {
    return this.enclosing(directive.first);
  }

  private step(token: number, by: 1 | -1): number {
    if (token < 0) return NONE;
    const own = this.directiveNumbers[token];
    let at = token + by;
    if (own) return this.directiveNumbers[at] === own ? at : NONE;
    while (this.directiveNumbers[at]) at += by;
    return at < this.count ? at : NONE;
  }

  /** Branches need not balance their brackets, so each starts from the brackets that were open at its `#if`. */
  private indexAll(): void {
    const chains: { atStart: number; afterFirst?: number; firstIsOff: boolean }[] = [];
    let open = NONE;
    let from = 0;
    for (const [index, { name, first, last }] of this.directives.entries()) {
      open = this.indexRange(from, first, open);
      this.directiveNumbers.fill(index + 1, first, last + 1);
      this.indexRange(first + 1, last + 1, NONE);
      this.parents[first] = open;
      from = last + 1;
      const chain = chains.at(-1);
      if (OPENS_CHAIN.test(name)) chains.push({ atStart: open, firstIsOff: this.word(first + 2) === "0" });
      else if (chain && CONTINUES_CHAIN.test(name)) {
        if (!chain.firstIsOff) chain.afterFirst ??= open;
        chain.firstIsOff = false;
        open = chain.atStart;
      } else if (chain && name === "endif") {
        chains.pop();
        open = chain.firstIsOff ? chain.atStart : (chain.afterFirst ?? open);
      }
    }
    this.indexRange(from, this.count, open);
  }

  private indexRange(from: number, to: number, outer: number): number {
    const { words, kinds, starts } = this.lexed;
    let open = outer;
    for (let token = from; token < to; token++) {
      this.parents[token] = open;
      if (kinds[token] === TokenKind.Name) {
        const word = words[token] as string;
        const tokens = this.names.get(word);
        if (tokens) tokens.push(token);
        else this.names.set(word, [token]);
        continue;
      }
      const side = BRACKET_SIDE[this.text.charCodeAt(starts[token] as number)];
      if (side === 1) open = token;
      else if (side === -1) open = this.close(token, open);
    }
    return open;
  }

  private close(closer: number, innermost: number): number {
    let open = innermost;
    // A brace also ends parentheses that a syntax error left open.
    if (this.word(closer) === "}") while (open !== NONE && this.word(open) !== "{") open = this.enclosing(open);
    if (CLOSER_OF[this.word(open)] !== this.word(closer)) return open;
    this.partners[closer] = open;
    if (this.partners[open] === NONE) this.partners[open] = closer;
    this.parents[closer] = this.enclosing(open);
    return this.enclosing(open);
  }
}
