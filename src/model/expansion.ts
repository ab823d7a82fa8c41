// One step of the preprocessor, for the few macros that cannot be translated as they stand.

import type { MacroDefinition } from "../facts/file-facts.js";
import type { TokenRange } from "../scan/directives.js";
import { callAt } from "../scan/lists.js";
import { TokenKind } from "../scan/tokens.js";
import type { Span } from "../text/edits.js";
import { indentAt, lineEndAt } from "../text/lines.js";
import type { Reading } from "./reading.js";

export interface Expansion {
  span: Span;
  text: string;
}

const DEEPEST_VALUE = 16;

/** Undefined where a build can choose another, by a branch or by `-D`. */
export function onlyDefinition(file: Reading, name: string): MacroDefinition | undefined {
  const [definition, other] = file.surroundings.macro(name);
  const tokens = definition && !other ? file.read(definition.path)?.tokens : undefined;
  if (!definition || !tokens) return undefined;
  const opener = tokens.branchOf(definition.range.first - 1)?.opener;
  return opener && tokens.words(opener).includes(name) ? undefined : definition;
}

/** What the use of a macro stands for, in the lines of its definition. Macros in the result stay. */
export function expansionAt(file: Reading, use: number): Expansion | undefined {
  const { tokens, text } = file;
  const definition = onlyDefinition(file, tokens.word(use));
  const call = definition?.parameters && callAt(tokens, use);
  if (!definition || (definition.parameters && call?.open !== use + 1)) return undefined;
  const range = { first: use, last: call?.close ?? use };
  const given = argumentsOf(definition, call?.args ?? []);
  const body = given && tokens.directivesWithin(range).length === 0 ? substituted(file, definition, given) : undefined;
  if (body === undefined) return undefined;
  const span = tokens.span(range);
  const lineBreak = lineEndAt(text, span.start) + indentAt(text, span.start);
  return { span, text: body.replace(/[ \t]*(?:\\\r?)?\n/g, lineBreak) };
}

function argumentsOf({ parameters = [] }: MacroDefinition, args: TokenRange[]): Map<string, TokenRange> | undefined {
  const named = parameters.filter((name) => name !== "...");
  const [rest, last] = [args[named.length], args.at(-1)];
  if (args.length < parameters.length || (rest && named.length === parameters.length)) return undefined;
  const given = new Map(named.map((name, index) => [name, args[index] as TokenRange]));
  return rest && last ? given.set("__VA_ARGS__", { first: rest.first, last: last.last }) : given;
}

function substituted(
  file: Reading,
  { path, range }: MacroDefinition,
  given: Map<string, TokenRange>,
): string | undefined {
  const { tokens, text } = file.read(path) as Reading;
  const margin = new RegExp(`\n[ \t]{0,${indentAt(text, tokens.start(range.first)).length}}`, "g");
  let result = "";
  for (let at = range.first; at <= range.last; at++) {
    const [before, word, after] = [tokens.word(at - 1), tokens.word(at), tokens.wordAfter(at)];
    if (at > range.first && word !== "##" && before !== "##" && before !== "#")
      result += text.slice(tokens.end(at - 1), tokens.start(at)).replace(margin, "\n");
    if (word === "#" || word === "##") continue;
    const argument = given.get(word);
    const isPassedOn = file.surroundings.macro(tokens.wordBefore(tokens.enclosing(at))).length > 0;
    let piece: string | undefined = argument ? spelling(file, argument) : word;
    if (argument && before === "#") piece = JSON.stringify(piece);
    // The preprocessor expands an argument before the next macro can make a string of it.
    else if (argument && isPassedOn && before !== "##" && after !== "##") piece = spelling(file, argument, true);
    if (piece === undefined) return undefined;
    result += piece;
  }
  return result;
}

function spelling(file: Reading, { first, last }: TokenRange, expands = false): string | undefined {
  const { tokens } = file;
  let text = "";
  for (let at = first; at <= last; at++) {
    const word = expands && tokens.kind(at) === TokenKind.Name ? valueOfName(file, tokens.word(at)) : tokens.word(at);
    if (word === undefined) return undefined;
    text += (at > first && tokens.end(at - 1) < tokens.start(at) ? " " : "") + word;
  }
  return text;
}

function valueOfName(file: Reading, name: string, depth = 0): string | undefined {
  const definitions = file.surroundings.macro(name);
  // A macro with parameters may be passed by its name.
  if (definitions.every(({ parameters }) => parameters)) return name;
  const definition = depth < DEEPEST_VALUE ? onlyDefinition(file, name) : undefined;
  const [only = "", more] = definition?.body ?? [];
  if (!definition || more === undefined) return definition && valueOfName(file, only, depth + 1);
  const holdsMacro = definition.body.some((word) => file.surroundings.macro(word).length > 0);
  return holdsMacro ? undefined : file.read(definition.path)?.tokens.source(definition.range);
}
