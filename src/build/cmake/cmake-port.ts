import { SUPPORT_FOLDER } from "../../mappings/support-folder.js";
import { Draft } from "../../text/draft.js";
import { insert, replace, type Span } from "../../text/edits.js";
import type { RuleInfo } from "../../text/findings.js";
import { lineEndAt, lineStartAt } from "../../text/lines.js";
import { type BuildContext, buildUse } from "../context.js";
import { CmakeFlow } from "./flow.js";
import { type Argument, type Command, parseCmake } from "./parse.js";

export const MAIN_MODULE = "hip.cmake";

/** One CMake file while it is ported. */
export class CmakePort {
  readonly draft = new Draft();
  readonly commands: Command[];
  /** An earlier run has been here. */
  readonly isPorted: boolean;
  /** It is installed or copied elsewhere, from where hipify_support/ cannot be reached. */
  readonly travels: boolean;
  /** The ends of the names that already have a finding. */
  readonly reported = new Set<number>();
  needsSupport = false;
  private knownFlow?: CmakeFlow;
  private readonly edited: Uint8Array;

  constructor(
    readonly text: string,
    readonly context: BuildContext,
    /** Whether the port is tried without the support modules. */
    readonly isPlain: boolean,
  ) {
    this.commands = parseCmake(text);
    this.edited = new Uint8Array(text.length);
    this.travels =
      /\.in$|(?:Config|-config)\.cmake$/.test(context.path) &&
      !/\b(?:project|enable_language|cuda_add_\w+)\s*\(|find_package\s*\(\s*CUDA\b/i.test(text);
    this.isPorted = this.named("include").some(({ args }) =>
      args[0]?.text.endsWith(`${SUPPORT_FOLDER}/${MAIN_MODULE}`),
    );
  }

  get flow(): CmakeFlow {
    this.knownFlow ??= CmakeFlow.of(this.context.files, this.context.path, this.text);
    return this.knownFlow;
  }

  named(...names: string[]): Command[] {
    return this.commands.filter(({ name }) => names.includes(name));
  }

  /** `name` is what the statistics count. Text that an earlier edit has replaced or removed needs no other. */
  replace(rule: RuleInfo, span: Span, text: string, name?: string): void {
    const marks = this.edited.subarray(span.start, span.end);
    if (!marks.includes(0) || this.text.slice(span.start, span.end) === text) return;
    // Two removals may share the space between them.
    const start = span.start + (text === "" ? marks.indexOf(0) : 0);
    const end = text === "" ? span.start + marks.lastIndexOf(0) + 1 : span.end;
    marks.fill(1);
    this.draft.edit(rule, replace({ start, end }, text));
    if (name) this.draft.count(buildUse(name));
  }

  /** A line end, and the indentation of a command. */
  lineBreakAt({ start }: Span): string {
    return lineEndAt(this.text, start) + (this.indentOf(start) ?? "");
  }

  isEdited({ start, end }: Span): boolean {
    return this.edited.subarray(start, end).includes(1);
  }

  /** Takes the lines too, where nothing but a comment shares them. */
  removeCommands(rule: RuleInfo, { start, end }: Span, name?: string): void {
    const indent = this.indentOf(start);
    const rest = /[ \t]*(?:#(?!\[=*\[).*)?(?:\r?\n|$)/y;
    rest.lastIndex = end;
    const after = rest.exec(this.text)?.[0];
    const isAlone = indent !== undefined && after !== undefined;
    this.replace(rule, isAlone ? { start: start - indent.length, end: end + after.length } : { start, end }, "", name);
  }

  /** Takes the space before them too, unless that ends a comment. */
  removeArguments(rule: RuleInfo, command: Command, first: Argument, last: Argument, name?: string): void {
    const from = command.args[command.args.indexOf(first) - 1]?.end ?? first.start;
    const start = this.text.slice(from, first.start).includes("#") ? first.start : from;
    this.replace(rule, { start, end: last.end }, "", name);
  }

  insertBefore(rule: RuleInfo, { start }: Command, lines: string[], order = 0): void {
    const indent = this.indentOf(start);
    const lineEnd = lineEndAt(this.text, start);
    const text = lines.map((line) => `${indent ?? ""}${line}${lineEnd}`).join("");
    this.draft.edit(rule, insert(start - (indent?.length ?? 0), text, order));
  }

  /** Calls `action` for each match in an argument. */
  each(argument: Argument, pattern: RegExp, action: (match: RegExpMatchArray, at: Span) => void): void {
    for (const match of argument.text.matchAll(pattern)) {
      const start = argument.textStart + match.index;
      action(match, { start, end: start + match[0].length });
    }
  }

  /** Undefined where something else comes first on the line. */
  private indentOf(offset: number): string | undefined {
    const before = this.text.slice(lineStartAt(this.text, offset), offset);
    return /^[ \t]*$/.test(before) ? before : undefined;
  }
}

/** A comment stays with the command below it, unless it opens the file. */
export function aboveComments(text: string, offset: number): number {
  const comments = /(?<=\n)(?:#(?!\[)[^\n\]]*\n)+$/.exec(text.slice(0, offset));
  return comments && /(?:^|\n)[^#\n]*\n$/.test(text.slice(0, comments.index)) ? comments.index : offset;
}
