// One statement, joined from its lines, or one line that is no statement.
import type { TokenRange } from "../../scan/directives.js";
import type { Span } from "../../text/edits.js";
import type { Guard } from "./conditions.js";
import { FOR_GPU } from "./conditions.js";

export interface FortranToken extends Span {
  text: string;
  /** In lower case, with `.eq.` and its kin as symbols. Empty for a string. */
  word: string;
  kind: "name" | "number" | "string" | "symbol";
}

/** `loop` is a `!$cuf` line, and `directive` any other line for a compiler, such as `!$acc`. */
export type StatementKind = "code" | "comment" | "preprocessor" | "loop" | "directive";

const TOKEN =
  /[A-Za-z_][\w$]*|\d+(?:\.(?![A-Za-z]+\.)\d*)?(?:[edq][-+]?\d+)?(?:_\w+)?|\.\d+(?:[edq][-+]?\d+)?(?:_\w+)?|'(?:[^']|'')*'|"(?:[^"]|"")*"|\.[a-z]+\.(?:_\w+)?|<<<|>>>|\*\*|\/\/|[=/<>]=|=>|::|\S/gi;
const RELATIONS = new Map(
  Object.entries({ ".eq.": "==", ".ne.": "/=", ".lt.": "<", ".le.": "<=", ".gt.": ">", ".ge.": ">=" }),
);

function kindOf(text: string): FortranToken["kind"] {
  const first = text[0] as string;
  if ((first >= "a" && first <= "z") || (first >= "A" && first <= "Z") || first === "_") return "name";
  const digit = first === "." ? (text[1] ?? "") : first;
  if (digit >= "0" && digit <= "9") return "number";
  return text.length > 1 && (first === '"' || first === "'") ? "string" : "symbol";
}

function opens(word: string): boolean {
  return word === "(" || word === "[" || word === "<<<";
}

export class FortranStatement {
  /** Without its label, comments and continuation marks. Tokens count their offsets in it. */
  text = "";
  label = "";
  /** In the file. */
  start = 0;
  end = 0;
  /** Pairs of offsets, in `text` and in the file, at which each of its lines starts. */
  readonly joints: number[] = [];
  /** Those on its lines and between them, without their `!`. */
  comments?: string[];
  /** The parts of `text` that stand on `!@cuf` lines, where others do not. */
  gpuParts?: Span[];
  /** Whether all of it stands on such lines. */
  isBehindSentinel = false;
  /** Whether `#if` lines stand between its own. Only one branch of them was read. */
  isInterrupted = false;
  /** The line that includes it, where it comes from another file. */
  includedAt?: FortranStatement;
  /** The text of that file, in which its offsets count. */
  includedText?: string;
  /** The macros that stand for a name, to that name. */
  aliases?: Map<string, string>;
  private scanned?: FortranToken[];
  private partners?: number[];

  constructor(
    readonly kind: StatementKind,
    readonly line: number,
    readonly guard: Guard,
  ) {}

  get tokens(): FortranToken[] {
    if (!this.scanned) {
      this.scanned = [];
      let end = 0;
      // Only white space lies between tokens, so each is where it first occurs.
      for (const text of this.text.match(TOKEN) ?? []) {
        const [start, kind] = [this.text.indexOf(text, end), kindOf(text)];
        const lower = kind === "string" ? "" : (this.aliases?.get(text) ?? text.toLowerCase());
        end = start + text.length;
        this.scanned.push({ text, word: (text[0] === "." && RELATIONS.get(lower)) || lower, kind, start, end });
      }
    }
    return this.scanned;
  }

  word(index: number): string {
    return this.tokens[index]?.word ?? "";
  }

  isName(index: number): boolean {
    return this.tokens[index]?.kind === "name";
  }

  get last(): number {
    return this.tokens.length - 1;
  }

  source(first: number, last = this.last): string {
    return first > last ? "" : this.text.slice(this.tokens[first]?.start, this.tokens[last]?.end);
  }

  /** The bracket that matches the one at `index`. One that is never closed reaches to the end. */
  partner(index: number): number {
    if (!this.partners) {
      const [partners, open]: [number[], number[]] = [[], []];
      for (const [at, { word }] of this.tokens.entries()) {
        partners[at] = this.last;
        if (opens(word)) open.push(at);
        const opener = word === ")" || word === "]" || word === ">>>" ? open.pop() : undefined;
        if (opener !== undefined) [partners[opener], partners[at]] = [at, opener];
      }
      this.partners = partners;
    }
    return this.partners[index] ?? this.last;
  }

  /** The token after this one, or after the bracket that it opens. */
  after(index: number): number {
    return (opens(this.word(index)) ? Math.max(index, this.partner(index)) : index) + 1;
  }

  /** The first token outside brackets that is this word, or -1. */
  find(word: string, first = 0, last = this.last): number {
    for (let at = first; at <= last; at = this.after(at)) if (this.word(at) === word) return at;
    return -1;
  }

  /** The items between the commas outside brackets. */
  items(first: number, last = this.last, separator = ","): TokenRange[] {
    const items: TokenRange[] = [];
    for (let start = first; start <= last + Number(items.length > 0); ) {
      const comma = this.find(separator, start, last);
      items.push({ first: start, last: comma < 0 ? last : comma - 1 });
      if (comma < 0) break;
      start = comma + 1;
    }
    return items;
  }

  itemsIn(open: number): TokenRange[] {
    return this.items(open + 1, this.partner(open) - 1);
  }

  offsetInFile(offset: number): number {
    let joint = this.joints.length - 2;
    while (joint > 0 && (this.joints[joint] as number) > offset) joint -= 2;
    return (this.joints[joint + 1] ?? this.start) + offset - (this.joints[joint] ?? 0);
  }

  /** Where a finding about these tokens points. */
  spanOf(first = 0, last = first): Span {
    if (this.includedAt) return this.includedAt.spanOf();
    const [from, to] = [this.tokens[first], this.tokens[last]];
    return from && to ? { start: this.offsetInFile(from.start), end: this.offsetInFile(to.end - 1) + 1 } : this;
  }

  /** The tests that hold for one token. */
  guardAt(index: number): Guard {
    const offset = this.tokens[index]?.start ?? 0;
    return this.gpuParts?.some(({ start, end }) => start <= offset && offset < end)
      ? [...this.guard, FOR_GPU]
      : this.guard;
  }
}

/** What the port cannot do with a statement. It becomes an error finding. */
export class Untranslatable extends Error {
  constructor(
    message: string,
    readonly advice?: string,
  ) {
    super(message);
  }
}

/** A statement for text that stands in no file. */
export function statementOf(text: string): FortranStatement {
  return Object.assign(new FortranStatement("code", 0, []), { text });
}
