// The repairs that only a compiler can find. Each is valid CUDA too, so it is made in the input.

import type { Source } from "../parse/source.js";
import { scanSource } from "../parse/source.js";
import { addSpecifiers } from "../rules/dialect/execution-space.js";
import type { Tokens } from "../scan/tokens.js";
import type { Diagnostic } from "./diagnostics.js";
import type { Located } from "./places.js";
import { offsetOf, type Places } from "./places.js";

export interface Repair {
  located: Located;
  /** The text that the compiler read, and a place in it. */
  compiled: string;
  offset: number;
  text: string;
}

/** A message, and what to write in front of the place that it names. */
const INSERTIONS: [RegExp, string][] = [
  [/^explicit qualification required to use member/, "this->"],
  [/^missing 'template' keyword prior to|^use 'template' keyword to treat/, "template "],
  [/^missing 'typename' prior to dependent type/, "typename "],
];
const OVERLOAD = /^(.*) function '.*' cannot overload (.*) function/;

export function repairsFor({ message, places: [own, note] }: Diagnostic, places: Places): Repair[] {
  const located = own && places.locate(own);
  if (!located) return [];
  const text = INSERTIONS.find(([pattern]) => pattern.test(message))?.[1];
  if (text) return insertion(located, text, places);
  const [, ours, theirs] = OVERLOAD.exec(message) ?? [];
  if (!ours || !theirs || message.includes("__global__")) return [];
  const [lacking, has] = ours.includes(" ") ? [note && places.locate(note), theirs] : [located, ours];
  return lacking ? bothSides(lacking, has, places) : [];
}

function scanned(located: Located, places: Places): { source: Source; token: number } {
  const text = places.textOf(located);
  const source = scanSource(located.path, text, "cuda");
  return { source, token: source.tokens.at(offsetOf(text, located.mention)) };
}

/** An error inside a macro is reported at the macro's use, where nothing may be written. */
function insertion(located: Located, text: string, places: Places): Repair[] {
  const { source, token } = scanned(located, places);
  const { tokens, outline } = source;
  const quoted = /'([^']+)'[^']*$/.exec(located.mention.message)?.[1] ?? "";
  let name = token;
  // Some messages point at the start of a qualified name, and mean its last part.
  if (text === "template ")
    while (name < token + 64 && !(isAfterJoint(tokens, name) && tokens.wordAfter(name) === "<")) name++;
  const isStatic = text === "this->" && outline.functionAt(name)?.specifiers.includes("static");
  return quoted.split(/\W+/).includes(tokens.word(name)) && !isStatic
    ? [{ located, compiled: source.text, offset: tokens.start(name), text }]
    : [];
}

function isAfterJoint(tokens: Tokens, token: number): boolean {
  return tokens.isMember(token) || tokens.wordBefore(token) === "::";
}

function bothSides(located: Located, has: string, places: Places): Repair[] {
  const { source, token } = scanned(located, places);
  const first = source.outline.statementStart(token);
  const isWritten = source.tokens.words({ first, last: token }).includes(has);
  const missing = has === "__device__" ? "__host__" : isWritten ? "__device__" : "__host__ __device__";
  const { start } = addSpecifiers(source, first, missing);
  return source.tokens.directiveOf(token)
    ? []
    : [{ located, compiled: source.text, offset: start, text: `${missing} ` }];
}
