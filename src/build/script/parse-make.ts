// Reads a Makefile line by line, as Make does, but takes every branch and runs nothing.
import type { Span } from "../../text/edits.js";
import { readCommands, readSubstitutions } from "./parse-commands.js";
import { emptyScript, type MakeRule, type Script } from "./script.js";
import { afterBracket, functionCalls, splitWords } from "./words.js";

/** A comment's last character may end in the byte of a backslash, in Shift-JIS, GBK and Big5. */
const LOGICAL_LINE = /[ ]*#.*[\x81-\xfe]\\\r?(?=\n)|(?:[^\\\n]+|\\\r?\n|\\.?)*/y;
const CONDITIONAL = /^\s*(ifn?eq|ifn?def|else|endif)(?![\w-])/;
/** What the operators of assignments and rules start with. */
const SIGNS = new Set(":=+?!;");
const ASSIGNED_NAME = /^\s*(?:(?:export|override|private)\s+)*(\S+?)\s*$/;

export function parseMake(path: string, text: string): Script {
  return new MakeParser(emptyScript(path, text, "make")).parse();
}

class MakeParser {
  private depth = 0;
  private rule?: MakeRule;
  /** The last recipe that stood on its rule's line. */
  private inlineRecipe?: Span;
  private definition?: { name: string; operator: Span; start: number; depth: number };

  constructor(private readonly script: Script) {}

  parse(): Script {
    const { text } = this.script;
    for (let start = 0; start < text.length; ) {
      LOGICAL_LINE.lastIndex = start;
      const end = start + (LOGICAL_LINE.exec(text)?.[0].length ?? 0);
      this.readLine({ start, end: text[end - 1] === "\r" && end > start ? end - 1 : end });
      start = end + 1;
    }
    return this.script;
  }

  private readLine(line: Span): void {
    const { text } = this.script;
    const written = text.slice(line.start, line.end);
    if (this.definition) this.readDefinitionLine(line, written);
    else if (written.startsWith("\t") && this.rule) this.readRecipe(line);
    else {
      const comment = /(?<!\\)#/.exec(written.replace(/\$\(shell [^\n]*\)/, (call) => " ".repeat(call.length)));
      const code = { start: line.start, end: comment ? line.start + comment.index : line.end };
      if (text.slice(code.start, code.end).trim() === "") return;
      this.script.code.push(code);
      this.readStatement(code, this.depth === 0);
      this.readEvaluated(code);
    }
  }

  private readRecipe(line: Span): void {
    const words = splitWords(this.script.text, line, true);
    const end = words.at(-1)?.end;
    if (end === undefined) return;
    this.script.code.push({ start: line.start, end });
    readCommands(this.script, words, { rule: this.rule });
  }

  /** The body of a `define` may be a value, a recipe or a piece of Makefile. It is read as whichever it looks like. */
  private readDefinitionLine(line: Span, written: string): void {
    const definition = this.definition as NonNullable<MakeParser["definition"]>;
    if (/^\s*define\s/.test(written)) definition.depth++;
    if (/^\s*endef\b/.test(written) && --definition.depth === 0) {
      const value = { start: definition.start, end: line.start };
      if (/^\s*-/.test(this.script.text.slice(value.start, value.end)))
        this.assign(definition.name, definition.operator, value, false);
      this.definition = this.rule = undefined;
    } else if (/^\s*[\w$().-]+\s*[:+?]?=|^[^\t#][^;"']*:(?:\s|$)/.test(written)) {
      this.script.code.push(line);
      this.readStatement(line, false);
    } else this.readRecipe(line);
  }

  private readStatement(span: Span, isCertain: boolean): void {
    const { text, includes } = this.script;
    const written = text.slice(span.start, span.end);
    const conditional = CONDITIONAL.exec(written)?.[1];
    const defined = /^\s*(?:(?:export|override)\s+)*define\s+([^\s=:+?]+)/.exec(written)?.[1];
    if (conditional) {
      this.depth += conditional === "endif" ? -1 : conditional === "else" ? 0 : 1;
      this.script.conditions.push([span]);
    } else if (defined)
      this.definition = { name: defined, operator: { ...span, start: span.end }, start: span.end, depth: 1 };
    else if (/^\s*[-s]?include\s+[^=:+?\s]/.test(written)) includes.push(...splitWords(text, span).slice(1));
    else this.readAssignmentOrRule(span, isCertain);
    this.readExports(written);
    readSubstitutions(this.script, {
      start: span.start,
      end: this.inlineRecipe?.end === span.end ? this.inlineRecipe.start : span.end,
    });
  }

  private readExports(written: string): void {
    const names = /^\s*export(?![\w-])([^:=?+!]*)|^\.EXPORT_ALL_VARIABLES/.exec(written);
    for (const name of names ? (names[1]?.trim() || "*").split(/\s+/) : []) this.script.exported.add(name);
  }

  private readAssignmentOrRule(span: Span, isCertain: boolean): void {
    const { text } = this.script;
    const operator = this.find(span, /:{0,3}=|[+?!]=|:+/y);
    if (!operator) return;
    const left = { start: span.start, end: operator.start };
    const right = { start: operator.end, end: span.end };
    if (text[operator.end - 1] === "=") {
      const name = ASSIGNED_NAME.exec(text.slice(left.start, left.end))?.[1];
      if (name) this.assign(name, operator, right, isCertain);
      if (isCertain) this.rule = undefined;
      return;
    }
    const stop = this.find(right, /[;=]/y);
    if (stop && text[stop.start] === "=") {
      this.readAssignmentOrRule(right, false);
      return;
    }
    // In `objects: %.o: %.cu`, the patterns tell more than the names.
    const pattern = this.find({ ...right, end: stop?.start ?? span.end }, /:/y);
    const prerequisites = splitWords(text, { start: pattern?.end ?? right.start, end: stop?.start ?? span.end });
    const targets = splitWords(text, left);
    const suffix = /^(\.\w+)\.\w+$/.exec(targets[0]?.text ?? "")?.[1];
    this.rule = { targets, prerequisites: suffix ? [{ ...left, text: `%${suffix}` }] : prerequisites };
    if (!stop) return;
    this.inlineRecipe = { start: stop.end, end: span.end };
    readCommands(this.script, splitWords(text, this.inlineRecipe, true), { rule: this.rule });
  }

  private assign(name: string, operator: Span, value: Span, isCertain: boolean): void {
    const { text, assignments } = this.script;
    const word = { start: operator.start, end: operator.end, text: text.slice(operator.start, operator.end) };
    assignments.push({ name, operator: word, value, words: splitWords(text, value), isCertain });
    if (word.text === "!=") readCommands(this.script, splitWords(text, value, true), { isCaptured: true });
  }

  private readEvaluated(span: Span): void {
    for (const { name, args } of functionCalls(this.script.text, span)) {
      if (name === "eval" && args[0]) this.readAssignmentOrRule(args[0], false);
      for (const argument of args) this.readEvaluated(argument);
    }
  }

  /** The first match outside variables and calls. */
  private find({ start, end }: Span, pattern: RegExp): Span | undefined {
    const { text } = this.script;
    for (let at = start; at < end; at++) {
      const character = text[at] as string;
      if (character === "$" && (text[at + 1] === "(" || text[at + 1] === "{")) at = afterBracket(text, at + 1, end) - 1;
      else if (SIGNS.has(character)) {
        pattern.lastIndex = at;
        if (pattern.test(text)) return { start: at, end: pattern.lastIndex };
      }
    }
    return undefined;
  }
}
