// Where the text at each place of a script goes next: to a compiler, into a variable, to an unknown program…
import type { Span } from "../../text/edits.js";
import { Use } from "../reach.js";
import type { Invocation } from "./invocations.js";
import { spanOf } from "./parse-commands.js";
import type { Assignment, Command, Script } from "./script.js";
import { functionCalls, type Word } from "./words.js";

export interface Destination {
  /** What is done with the text there, as bits of `Use`. */
  uses: number;
  /** The variable that takes it. */
  variable?: string;
  /** All parts of the condition that it stands in. */
  condition?: Span[];
}

type Region = [Span, Destination];

const UNKNOWN: Destination = { uses: Use.unknown };
/** Programs that change nothing, and print something made of their operands. */
const ONLY_PRINTS =
  /^(?:echo|printf|which|type|hash|whereis|dirname|basename|readlink|realpath|ls|find|sed|awk|e?grep|cut|tr|head|tail|sort|wc|cat|expr|stat|test|\[\[?)$/;
/** What makes such a program write or run something after all. */
const SIDE_EFFECTS: Record<string, RegExp> = {
  find: /\s-(?:delete|exec|ok|fprint|fls)/,
  sed: /\s-\w*i|--in-place|[/\s'"][we](?:\s|['"])/,
  awk: /system|getline|[>|]|inplace/,
  sort: /\s-\w*o|--output/,
  printf: /\s-v/,
};
const NAMES_OUTPUT = /^(?:-o|-M[FT]|-odir|--output-(?:file|directory)|--?keep-dir|[\d&]?>+)$/;
const HOLDS_OUTPUT = /^(?:-o[=/$"']|--output|--?keep-dir|[\d&]?>)|-Map/;
const WRITES_FILE = /^[\d&]?>(?!&|\s*\/dev\/(?:null|std))/;
/** Signs that what a command prints may be read by the script, though it is not piped itself. */
const READS_OWN_OUTPUT = /(?:\bdone|\bfi|\besac|[\s;][})])\s*(?:\|(?!\|)|>(?!&|\s*\/dev\/))|<\(|\bexec +>/;

export class Destinations {
  private readonly regions: Region[];
  /** By offset: the innermost region, counted from 1. */
  private readonly innermost: Int32Array;
  private readonly message: Destination;

  constructor(
    private readonly script: Script,
    invocations: Invocation[],
  ) {
    const { text, dialect, assignments, handedOn, commands, conditions, code } = script;
    const byCommand = new Map(invocations.map((one) => [one.command, one]));
    this.message = { uses: readsOwnOutput(script) ? Use.otherProgram : Use.message };
    this.regions = [
      ...assignments.flatMap((one) => this.ofAssignment(one, 0)),
      ...commands.flatMap((one) => this.ofCommand(one, byCommand.get(one))),
      ...handedOn.flatMap((one) => this.ofAssignment(one, Use.otherProgram)),
      ...conditions.flatMap((parts) => parts.map((part): Region => [part, { uses: Use.test, condition: parts }])),
      ...(dialect === "make" ? code.flatMap((span) => this.ofFunctions(span)) : []),
    ].sort(([a], [b]) => b.end - b.start - (a.end - a.start));
    this.innermost = new Int32Array(text.length);
    for (const [index, [{ start, end }]] of this.regions.entries()) this.innermost.fill(index + 1, start, end);
  }

  at(offset: number): Destination {
    return this.regions[(this.innermost[offset] ?? 0) - 1]?.[1] ?? UNKNOWN;
  }

  private ofAssignment({ name, value, words, operator }: Assignment, uses: number): Region[] {
    const regions: Region[] = [[value, { uses, variable: name }]];
    if (operator.text === "!=") return regions;
    // A value may hold several commands, and only the first is known by the place where it is used.
    const second = words.find(({ text }) => /^(?:&&|\|\|?|;)|;$/.test(text));
    if (second) regions.push([{ start: second.end, end: value.end }, UNKNOWN]);
    return [...regions, ...outputsAmong(words)];
  }

  private ofCommand(command: Command, invocation: Invocation | undefined): Region[] {
    const { words } = command;
    const whole = spanOf(words);
    const [program, second, third] = words;
    if (invocation) {
      const uses = Use.compiler | (invocation.mayBeOther ? Use.otherProgram : 0);
      return [
        [whole, UNKNOWN],
        [{ start: invocation.program.start, end: whole.end }, { uses }],
        ...outputsAmong(invocation.args),
      ];
    }
    if (program?.text === "for" && second && third?.text === "in")
      return [[spanOf(words.slice(3)), { uses: 0, variable: second.text }]];
    if (mayLink(words))
      return [
        [whole, UNKNOWN],
        [spanOf(words.slice(1)), { uses: Use.compiler | Use.otherProgram }],
        ...outputsAmong(words),
      ];
    let last = command;
    let isTested = command.isTested;
    while (onlyPrints(last) && last.pipesTo) {
      last = last.pipesTo;
      isTested ||= last.isTested;
    }
    if (!onlyPrints(last)) return [[whole, UNKNOWN]];
    const name = program?.text ?? "";
    const isTest = /^(?:test|\[\[?)$/.test(name);
    if (command.isCaptured && !isTest) return [];
    const decides = isTest || (isTested && (last !== command || !/^(?:echo|printf)$/.test(name)));
    const uses = Use.test | (isTest ? 0 : this.message.uses & Use.otherProgram);
    return [[whole, decides ? { uses, condition: [whole] } : this.message]];
  }

  /** Most of Make's functions give back something made of their arguments, which goes where the call goes. */
  private ofFunctions(span: Span): Region[] {
    const { text } = this.script;
    return functionCalls(text, span).flatMap(({ name, args }) => {
      const [first = span, second = span] = args;
      const inner = args.flatMap((argument) => this.ofFunctions(argument));
      if (/^(?:info|warning|error)$/.test(name)) inner.push([first, { uses: Use.message }]);
      else if (name === "if") inner.push([first, { uses: Use.test, condition: [first] }]);
      else if (name === "foreach" && args.length === 3)
        inner.push([second, { uses: 0, variable: text.slice(first.start, first.end).trim() }]);
      else if (name === "call")
        for (const [index, argument] of args.slice(1).entries())
          inner.push([argument, { uses: Use.otherProgram, variable: String(index + 1) }]);
      else if (/^(?:eval|file|guile|let)$/.test(name)) inner.push([first, UNKNOWN]);
      return inner;
    });
  }
}

/** What a compiler writes, and the definitions that end up in the program. */
function outputsAmong(words: Word[]): Region[] {
  return words.flatMap((word, index): Region[] => {
    const previous = words[index - 1]?.text ?? "";
    if (NAMES_OUTPUT.test(previous) || HOLDS_OUTPUT.test(word.text)) return [[word, UNKNOWN]];
    return previous === "-D" || /^["']?-D/.test(word.text) ? [[word, { uses: Use.otherProgram }]] : [];
  });
}

/** A compiler or linker that is not known by name: `$(LINKER) -o app …`. */
export function mayLink(words: Word[]): boolean {
  const isCandidate = /^"?\$[({]?\w+[)}]?"?$|(?:^|\/)(?:ld(?:\.\w+)?|nvc\+\+|nvc|nvfortran|pg\w+|xl\w+)$/;
  return isCandidate.test(words[0]?.text ?? "") && words.some(({ text }) => text === "-o" || text === "-c");
}

function onlyPrints({ words }: Command): boolean {
  const texts = words.map(({ text }) => text);
  const name = texts[0]?.replace(/^\/(?:usr\/)?bin\//, "") ?? "";
  if (!ONLY_PRINTS.test(name) && !(name === "command" && /^-[vV]$/.test(texts[1] ?? ""))) return false;
  const writes = texts.some(
    (text, index) => WRITES_FILE.test(`${text} ${texts[index + 1] ?? ""}`) || /^[^"'$]+[^\d&]>[^&]/.test(text),
  );
  return !writes && !SIDE_EFFECTS[name]?.test(texts.join(" "));
}

function readsOwnOutput({ text, commands }: Script): boolean {
  const functions = new Set(text.match(/[\w-]+(?= ?\(\))|(?<=\bfunction )[\w-]+/g));
  const isRead = ({ words, isCaptured, pipesTo }: Command): boolean =>
    (isCaptured || pipesTo !== undefined) && functions.has(words[0]?.text ?? "");
  return READS_OWN_OUTPUT.test(text) || commands.some(isRead);
}
