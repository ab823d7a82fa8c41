// As much of Meson's syntax as a port needs: strings, calls, their arguments, and assignments.

import type { TokenRange } from "../../scan/directives.js";
import type { Span } from "../../text/edits.js";
import { picked } from "../../text/lists.js";
import type { Word } from "../script/words.js";

export interface MesonToken extends Word {
  /** For a string: what is between its quotes. */
  value?: string;
  /** For a bracket: the index of the other one. */
  partner?: number;
  /** The index of the bracket around it. */
  parent?: number;
}

export interface MesonArgument extends Span, TokenRange {
  keyword?: string;
  /** Without the keyword. */
  value: Span;
}

export interface MesonCall extends Span, TokenRange {
  name: string;
  /** The variable in front of a method. The call's span then starts there. */
  owner?: string;
  args: MesonArgument[];
}

const TOKEN = /#.*|f?'''[\s\S]*?'''|f?'(?:[^'\\\n]|\\.)*'|\w+|[+=!<>]=|\n|\S/g;

export class MesonFile {
  /** Line ends are among them only outside brackets. */
  readonly tokens: MesonToken[] = [];
  readonly calls: MesonCall[] = [];

  constructor(readonly text: string) {
    const { tokens } = this;
    const open: number[] = [];
    for (const { 0: word, index } of text.matchAll(TOKEN)) {
      if (word.startsWith("#") || (word === "\n" && open.length > 0)) continue;
      const partner = /^[)\]}]$/.test(word) ? open.pop() : undefined;
      const value = /^f?'+([\s\S]*?)'+$/.exec(word)?.[1];
      tokens.push({ text: word, start: index, end: index + word.length, value, partner, parent: open.at(-1) });
      if (partner !== undefined) this.close(partner, tokens.length - 1);
      if (/^[([{]$/.test(word)) open.push(tokens.length - 1);
    }
    this.calls.sort((a, b) => a.start - b.start);
  }

  word(index: number | undefined): string {
    return this.tokens[index ?? -1]?.text ?? "";
  }

  spanOf({ first, last }: TokenRange): Span {
    return { start: this.tokens[first]?.start ?? 0, end: this.tokens[last]?.end ?? 0 };
  }

  within({ first, last }: TokenRange): MesonToken[] {
    return this.tokens.slice(first, last + 1);
  }

  /** Each variable with the tokens that go into it, by `=`, `+=` or `foreach`. */
  assignments(): { name: string; range: TokenRange }[] {
    const ends = picked(this.tokens, ({ text }, index) => (text === "\n" ? index : undefined));
    return [...ends, this.tokens.length].flatMap((end, line) => {
      const first = (ends[line - 1] ?? -1) + 1;
      const range = { first: first + 2, last: end - 1 };
      if (/^\+?=$/.test(this.word(first + 1))) return [{ name: this.word(first), range }];
      if (this.word(first) !== "foreach") return [];
      const second = this.word(first + 2) === "," ? [first + 3] : [];
      return [first + 1, ...second].map((index) => ({ name: this.word(index), range }));
    });
  }

  /** The item of a list, a call or an assignment that holds a token. */
  itemAround(index: number): TokenRange {
    const { parent } = this.tokens[index] as MesonToken;
    const ends = (at: number): boolean =>
      !this.tokens[at] ||
      at === parent ||
      (this.tokens[at].partner === parent && parent !== undefined) ||
      (this.tokens[at].parent === parent && /^(?:[,:?\n]|\+?=)$/.test(this.word(at)));
    let [first, last] = [index, index];
    while (!ends(first - 1)) first--;
    while (!ends(last + 1)) last++;
    return { first, last };
  }

  private close(open: number, close: number): void {
    (this.tokens[open] as MesonToken).partner = close;
    if (this.word(open) !== "(" || !/^\w+$/.test(this.word(open - 1))) return;
    const commas = picked(this.within({ first: open, last: close }), ({ text, parent }, at) =>
      text === "," && parent === open ? open + at : undefined,
    );
    const args = picked([...commas, close], (end, at): MesonArgument | undefined => {
      const range = { first: (commas[at - 1] ?? open) + 1, last: end - 1 };
      const keyword = this.word(range.first + 1) === ":" ? this.word(range.first) : undefined;
      const value = this.spanOf({ first: range.first + (keyword ? 2 : 0), last: range.last });
      return range.first <= range.last ? { ...range, ...this.spanOf(range), keyword, value } : undefined;
    });
    const owner = this.word(open - 2) === "." ? this.word(open - 3) : undefined;
    const range = { first: open - (owner && /^\w+$/.test(owner) ? 3 : 1), last: close };
    this.calls.push({ ...range, ...this.spanOf(range), name: this.word(open - 1), owner, args });
  }
}
