// Where each word of a file occurs.
import type { Lexed } from "./lexer.js";
import { FIRST_NAME } from "./vocabulary.js";

const NOWHERE: readonly number[] = [];

/** By a word's number, one more than its latest token. All zeros between files. */
let latest = new Int32Array(0);

/** Each token leads to the next of its word, so that a list is made only for a word that is asked for. */
export class Occurrences {
  /** In the order of their first uses. */
  readonly names: string[] = [];
  private readonly byName = new Map<string, number | readonly number[]>();
  /** One more than the first token of each symbol and kind of literal. */
  private readonly firstOfSymbol: number[] = new Array(FIRST_NAME).fill(0);
  private readonly nextSame: Int32Array;

  constructor({ numbers, words }: Lexed) {
    if (latest.length < words.length) latest = new Int32Array(words.length * 2);
    this.nextSame = new Int32Array(numbers.length);
    for (const token of link(numbers, this.nextSame, latest)) {
      const number = numbers[token] as number;
      latest[number] = 0;
      if (number < FIRST_NAME) this.firstOfSymbol[number] = token + 1;
      else {
        this.names.push(words[number] as string);
        this.byName.set(words[number] as string, token);
      }
    }
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  ofName(name: string): readonly number[] {
    const known = this.byName.get(name);
    if (typeof known !== "number") return known ?? NOWHERE;
    const tokens = this.from(known);
    this.byName.set(name, tokens);
    return tokens;
  }

  ofSymbol(number: number): readonly number[] {
    const first = this.firstOfSymbol[number];
    return first ? this.from(first - 1) : NOWHERE;
  }

  private from(first: number): number[] {
    const tokens = [first];
    for (let at = this.nextSame[first] as number; at !== 0; at = this.nextSame[at] as number) tokens.push(at);
    return tokens;
  }
}

/** Fills `nextSame`, and gives the first token of each word. */
function link(numbers: Int32Array, nextSame: Int32Array, latest: Int32Array): number[] {
  const firsts: number[] = [];
  for (let token = 0; token < numbers.length; token++) {
    const number = numbers[token] as number;
    const before = latest[number] as number;
    if (before === 0) firsts.push(token);
    else nextSame[before - 1] = token;
    latest[number] = token + 1;
  }
  return firsts;
}
