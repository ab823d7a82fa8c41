// Gives each distinct word a number, so that a token is three integers and the lexer makes no strings.

export enum TokenKind {
  Name = 1,
  Number,
  String,
  Character,
  Punctuation,
  /** The `<…>` or `"…"` of an include. */
  Header,
}

const ASCII = 128;
const OPERATORS = "<< >> -> :: ++ -- && || ## += -= *= /= %= &= |= ^= <= >= == != <<< >>> <<= >>= ->* ...".split(" ");

/** Numbers below this are those of `TokenKind`, and stand for any literal of that kind. No token is such a character. */
export const FIRST_SYMBOL = 32;
/** A single character's number is its code. The operators follow, and then the names. */
export const FIRST_NAME = ASCII + OPERATORS.length;

const SYMBOLS = [...Array.from({ length: ASCII }, (_, code) => String.fromCharCode(code)), ...OPERATORS];

export function symbolNumber(symbol: string): number {
  return symbol.length === 1 ? symbol.charCodeAt(0) : SYMBOLS.indexOf(symbol, ASCII);
}

const LONGER = new Uint8Array(FIRST_NAME * ASCII);
for (const operator of OPERATORS) {
  const start = symbolNumber(operator.slice(0, -1));
  if (start >= 0) LONGER[start * ASCII + operator.charCodeAt(operator.length - 1)] = symbolNumber(operator);
}

/** The operator that a symbol and the next character make together, or 0. */
export function longerSymbol(symbol: number, code: number): number {
  return code < ASCII ? (LONGER[symbol * ASCII + code] as number) : 0;
}

export function hashStep(hash: number, code: number): number {
  return (Math.imul(hash, 0x01000193) ^ code ^ (hash >>> 15)) & 0x3fffffff;
}

/** Keeps names that differ in their last letter, as generated ones do, out of neighbouring slots. */
function firstSlot(hash: number): number {
  return Math.imul(hash, 0x2545f491) >>> 7;
}

export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}

/** A property's name is a copy, which keeps no file in memory, and V8 compares two such by their addresses. */
function interned(name: string): string {
  const holder = Object.create(null);
  holder[name] = true;
  return Object.keys(holder)[0] as string;
}

/** A hash table that is searched with characters where they lie, which a Map cannot be. */
export class Vocabulary {
  /** By number. */
  readonly words = [...SYMBOLS];
  private slots: Int32Array = new Int32Array(64);
  private hashes: Int32Array = new Int32Array(256);
  /** Where each name starts in `characters`. */
  private offsets: Int32Array = new Int32Array(256);
  private characters: Int32Array = new Int32Array(256);

  /** `codes` are the characters of `text`. */
  numberOf(text: string, codes: Uint16Array, start: number, end: number, hash: number): number {
    const { slots, offsets, characters } = this;
    const mask = slots.length - 1;
    for (let slot = firstSlot(hash) & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const number = slots[slot] as number;
      let other = offsets[number] as number;
      if ((offsets[number + 1] as number) - other !== end - start) continue;
      let at = start;
      while (at < end && characters[other++] === codes[at]) at++;
      if (at === end) return number;
    }
    return this.add(text.slice(start, end), codes, start, hash);
  }

  numberOfName(name: string): number {
    const codes = Uint16Array.from(name.split(""), (character) => character.charCodeAt(0));
    return this.numberOf(name, codes, 0, codes.length, codes.reduce(hashStep, 0));
  }

  private add(name: string, codes: Uint16Array, start: number, hash: number): number {
    const end = start + name.length;
    const number = this.words.length;
    if (number + 1 === this.offsets.length) [this.offsets, this.hashes] = [doubled(this.offsets), doubled(this.hashes)];
    let offset = this.offsets[number] as number;
    while (offset + end - start > this.characters.length) this.characters = doubled(this.characters);
    for (let at = start; at < end; at++) this.characters[offset++] = codes[at] as number;
    this.offsets[number + 1] = offset;
    this.words.push(interned(name));
    this.hashes[number] = hash;
    if ((number - FIRST_NAME) * 3 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (let earlier = FIRST_NAME; earlier < number; earlier++) this.place(earlier);
    }
    this.place(number);
    return number;
  }

  private place(number: number): void {
    const mask = this.slots.length - 1;
    let slot = firstSlot(this.hashes[number] as number) & mask;
    while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
    this.slots[slot] = number;
  }
}
