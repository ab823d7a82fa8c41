// Reads the lines of a file, in free or fixed form, into statements. It follows a build for the GPU: `!@cuf` lines
// are code, and what only a build without `_CUDA` compiles is passed over.

import type { Span } from "../../text/edits.js";
import type { Guard, Test } from "./conditions.js";
import { FOR_GPU, negated, testOf } from "./conditions.js";
import type { StatementKind } from "./statement.js";
import { FortranStatement } from "./statement.js";

export interface SourceForm {
  isFixed: boolean;
  /** The last column of a line in fixed form. */
  width: number;
}

/** An `#if` whose `#endif` is still to come. */
interface OpenChain {
  outer: Guard;
  /** Of its branches so far. */
  tests: Test[];
  /** It opened in the middle of a statement, and one of its branches has been read. */
  isSpent?: boolean;
}

const SENTINEL = /^([ \t]*)[!c*]@cuf(?=[ \t&\d]|$)/i;
const DIRECTIVE = /^[ \t]*[!c*](\$cuf|\$acc|\$omp|dir\$|\$pgi|pgi\$)&?/i;
const FIXED_COMMENT = /^[cC*dD]|^[ \t]*(?:!|$)/;

export function readStatements(text: string, form: SourceForm): FortranStatement[] {
  const reader = new LineReader(form);
  let number = 1;
  for (let start = 0; start < text.length; number++) {
    let end = text.indexOf("\n", start) + 1 || text.length + 1;
    // A backslash continues a line of the preprocessor's.
    while (text[start] === "#" && /\\\r?\n$/.test(text.slice(start, end)) && end < text.length) {
      end = text.indexOf("\n", end) + 1 || text.length + 1;
      number++;
    }
    reader.read(text.slice(start, end - 1).replace(/\r$/, ""), start, number);
    start = end;
  }
  return reader.finish();
}

class LineReader {
  private readonly statements: FortranStatement[] = [];
  private readonly chains: OpenChain[] = [];
  private guard: Guard = [];
  private open?: FortranStatement;
  /** In free form: whether the last line ended in `&`. */
  private goesOn = false;
  private quote = "";
  /** The lines that follow a statement in fixed form, which a continuation line may still come behind. */
  private waiting: FortranStatement[] = [];

  constructor(private readonly form: SourceForm) {}

  read(written: string, offset: number, number: number): void {
    const { isFixed } = this.form;
    if (/^[ \t]*#/.test(written) && !(isFixed && written.indexOf("#") === 5)) {
      this.readPreprocessor(written, offset, number);
      return;
    }
    if (
      this.guard.includes(negated(FOR_GPU)) ||
      this.guard.includes("(0)") ||
      this.chains.some(({ isSpent }) => isSpent)
    )
      return;
    const isMarked = (match: RegExpExecArray | null): boolean =>
      !!match && (match[0].includes("!") || (isFixed && /^\S/.test(written)));
    const [sentinel, directive] = [SENTINEL.exec(written), DIRECTIVE.exec(written)];
    const isGpuLine = isMarked(sentinel);
    const line = isGpuLine ? written.replace(/\S{5}/, "     ") : written;
    if (directive && isMarked(directive)) this.readDirective(directive, written, offset, number);
    else if (isFixed ? FIXED_COMMENT.test(line) && line.indexOf("!") !== 5 : /^[ \t]*(?:!|$)/.test(line))
      this.readComment(line, offset, number);
    else if (isFixed) this.readFixed(line, offset, number, isGpuLine);
    else this.readFree(line, offset, number, isGpuLine);
  }

  finish(): FortranStatement[] {
    this.close();
    return this.statements;
  }

  private lineOf(kind: StatementKind, text: string, span: Span, number: number, guard = this.guard): FortranStatement {
    const statement = Object.assign(new FortranStatement(kind, number, guard), span, { text });
    statement.joints.push(0, span.end - text.length);
    (this.open ? this.waiting : this.statements).push(statement);
    return statement;
  }

  private readComment(line: string, offset: number, number: number): void {
    if (line.trim() !== "")
      this.lineOf("comment", line.trimStart().slice(1), { start: offset, end: offset + line.length }, number);
  }

  private readDirective(match: RegExpExecArray, line: string, offset: number, number: number): void {
    const isLoop = /cuf/i.test(match[1] ?? "");
    const earlier = (this.waiting.at(-1) ?? this.statements.at(-1)) as FortranStatement | undefined;
    const rest = line.slice(match[0].length).replace(/!.*/, "");
    const end = offset + line.length;
    if (
      isLoop &&
      earlier?.kind === "loop" &&
      (/&\s*$/.test(earlier.text) || /^\S/.test(rest) || match[0].endsWith("&"))
    )
      Object.assign(earlier, { text: earlier.text.replace(/&\s*$/, "") + rest.replace(/^\s*&/, ""), end });
    else if (isLoop)
      this.lineOf("loop", rest, { start: offset + line.search(/\S/), end }, number, [...this.guard, FOR_GPU]);
    else
      this.lineOf(
        "directive",
        line.trim().slice(1),
        { start: offset + line.search(/\S/), end: offset + line.trimEnd().length },
        number,
      );
  }

  private readPreprocessor(line: string, offset: number, number: number): void {
    const [, keyword = "", rest = ""] = /^\s*#\s*(\w*)(.*)/s.exec(line.replace(/\\\r?\n/g, " ")) ?? [];
    const chain = this.chains.at(-1);
    const wasRead = !this.guard.includes(negated(FOR_GPU));
    if (keyword.startsWith("if")) {
      const test = testOf(keyword, rest);
      this.chains.push({ outer: this.guard, tests: [test] });
      this.guard = [...this.guard, test];
    } else if (chain && keyword.startsWith("el")) {
      const own = keyword === "else" ? [] : [testOf(keyword, rest)];
      this.guard = [...chain.outer, ...chain.tests.map(negated), ...own];
      chain.tests.push(...own);
      chain.isSpent ||= this.goesOn && wasRead && !!this.open?.isInterrupted;
    } else if (chain && keyword === "endif") {
      this.guard = chain.outer;
      this.chains.pop();
    } else if (!wasRead) return;
    if (this.goesOn && this.open) this.open.isInterrupted = true;
    else this.lineOf("preprocessor", `${keyword}${rest}`, { start: offset, end: offset + line.length }, number);
  }

  private readFree(line: string, offset: number, number: number, isGpuLine: boolean): void {
    const from = this.goesOn ? (/^[ \t]*&/.exec(line)?.[0].length ?? 0) : 0;
    if (this.goesOn) this.resume(from === 0 && !this.quote);
    this.goesOn = false;
    this.readCode(line, from, line.length, offset, number, isGpuLine);
    if (!this.goesOn) this.close();
  }

  private readFixed(line: string, offset: number, number: number, isGpuLine: boolean): void {
    const tab = /^[ \d]{0,5}\t[1-9]?/.exec(line)?.[0];
    const from = tab?.length ?? 6;
    if (tab ? /\t\d/.test(tab) : /[^ 0]/.test(line.charAt(5))) this.resume(false);
    else this.close();
    this.readCode(line, from, Math.min(line.length, this.form.width - 6 + from), offset, number, isGpuLine);
    const label = /^ {0,4}(\d+)/.exec(line.slice(0, 5));
    if (label && this.open?.line === number) Object.assign(this.open, { label: label[1], start: offset });
  }

  /** What stood between two lines of a statement belongs to it. */
  private resume(needsSpace: boolean): void {
    const { open } = this;
    if (!open) return;
    for (const { kind, text } of this.waiting) {
      if (kind === "preprocessor") open.isInterrupted = true;
      else open.comments = [...(open.comments ?? []), text];
    }
    this.waiting = this.waiting.filter(({ kind }) => kind === "preprocessor");
    if (needsSpace) open.text += " ";
  }

  private readCode(line: string, from: number, to: number, offset: number, number: number, isGpuLine: boolean): void {
    let start = from;
    const take = (end: number): void => this.append(line.slice(start, end), offset + start, number, isGpuLine);
    for (let at = from; at < to; at++) {
      const character = line[at] as string;
      const isLast =
        character === "&" && !this.form.isFixed && (this.quote ? /^\s*$/ : /^\s*(?:!|$)/).test(line.slice(at + 1));
      if (isLast || (character === "!" && !this.quote)) {
        take(at);
        this.goesOn = isLast;
        const comment = /!(.*)/.exec(line.slice(at))?.[1];
        const owner = this.open ?? this.statements.at(-1);
        if (comment !== undefined && owner) owner.comments = [...(owner.comments ?? []), comment];
        return;
      }
      if (this.quote) this.quote = character === this.quote ? "" : this.quote;
      else if (character === "'" || character === '"') this.quote = character;
      else if (character === ";") {
        take(at);
        this.close();
        start = at + 1;
      }
    }
    take(to);
  }

  private append(part: string, offset: number, number: number, isGpuLine: boolean): void {
    let skipped = 0;
    if (!this.open) {
      if (part.trim() === "") return;
      const [lead = "", label = ""] = /^\s*(?:(\d+)\s+)?/.exec(part) ?? [];
      this.open = Object.assign(new FortranStatement("code", number, this.guard), {
        label,
        start: offset + part.search(/\S/),
      });
      this.open.isBehindSentinel = true;
      skipped = lead.length;
    }
    const { open } = this;
    const text = this.quote
      ? part.slice(skipped)
      : part.slice(skipped).replace(/^[ \t]+/, (space) => {
          skipped += space.length - 1;
          return " ";
        });
    if (isGpuLine)
      open.gpuParts = [...(open.gpuParts ?? []), { start: open.text.length, end: open.text.length + text.length }];
    else open.isBehindSentinel = false;
    open.joints.push(open.text.length, offset + skipped);
    open.text += text;
    open.end = offset + part.trimEnd().length;
  }

  private close(): void {
    const { open } = this;
    if (open) {
      open.text = open.text.trimEnd();
      if (open.isBehindSentinel) Object.assign(open, { guard: [...open.guard, FOR_GPU], gpuParts: undefined });
      this.statements.push(open, ...this.waiting);
    }
    [this.open, this.waiting, this.quote] = [undefined, [], ""];
  }
}
