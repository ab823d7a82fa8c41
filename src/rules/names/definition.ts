// Which uses of CUDA's names a definition in a header can serve, where a project keeps those names.

import { DEVICE_TABLE } from "../../mappings/tables.js";
import type { CallChange, NameKind } from "../../mappings/types.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { isAlsoHips } from "../../model/dialect.js";
import type { Reference } from "../../model/references.js";
import { NONE } from "../../scan/brackets.js";
import type { TokenRange } from "../../scan/directives.js";
import { callAt, isPrimary, skip } from "../../scan/lists.js";
import type { Tokens } from "../../scan/tokens.js";

/** One of CUDA's names as the generated header has to define it. */
export interface Definition {
  name: string;
  target: string;
  kind: NameKind;
  table: string;
  support?: string;
  /** Whether every supported ROCm is known to have the target. */
  isCertain?: boolean;
  /** HIP has the name too, with another meaning that ROCm's own headers rely on. */
  hidesHips?: boolean;
  /** It follows `struct` or `enum`, or the project declares it, so an alias would not do. */
  needsMacro?: boolean;
  /** Code tests it to learn whether a header has been included. */
  isIncludeGuard?: boolean;
  /** The target serves every use, and so wins over the table's. */
  overrides?: boolean;
  /** How a call with this many arguments changes. */
  call?: { arity: number; change: CallChange };
}

/** Undefined where the use itself has to change. */
export function definitionOf(file: AnalysedFile, reference: Reference, target: string): Definition | undefined {
  const { tokens, ownership } = file;
  const { name, entry, first, last } = reference;
  const { kind, table, support } = entry;
  const directive = tokens.directiveOf(first);
  if (directive?.opens && /_H_*$/.test(target)) return { name, target, kind, table, isIncludeGuard: true };
  if (directive && first < (directive.macro?.body.first ?? Infinity)) return undefined;
  if (name.includes("::") || kind === "namespace") return inNamespace(file, reference, target);
  // CUDA has given these words up, and projects use them for other things.
  if (table === DEVICE_TABLE && (entry.removed || target === `__${name}`) && !name.startsWith("__")) return undefined;
  const isDeclared = !!ownership.declarationAt(last);
  if (isDeclared && (target.includes("::") || entry.calls)) return undefined;
  const needsMacro = isDeclared || /^(?:struct|enum|union)$/.test(tokens.wordBefore(first));
  const isCertain = !entry.since && !entry.unchecked;
  const definition = { name, target, kind, table, support, isCertain, hidesHips: isAlsoHips(name, entry), needsMacro };
  return entry.calls ? withCall(tokens, reference, definition) : definition;
}

function inNamespace({ tokens, names }: AnalysedFile, reference: Reference, target: string): Definition | undefined {
  const { name, entry, first, last } = reference;
  const { kind, table, support } = entry;
  // What is added to a namespace, or found through `using namespace`, has to name ROCm's.
  if (tokens.wordAfter(last) === "{" && tokens.wordBefore(first) === "namespace") return undefined;
  if (first === last && name.includes("::")) return undefined;
  const [head = "", ...rest] = name.split("::");
  const outer = names.get(head);
  if (outer?.hip && target === [outer.hip, ...rest].join("::"))
    return { name: head, target: outer.hip, kind: "namespace", table, support, hidesHips: outer.native === head };
  return kind === "namespace" || target.endsWith(`::${rest.at(-1)}`)
    ? { name, target, kind, table, support }
    : undefined;
}

/** The position of the one argument that is cast, where nothing else ever changes. */
export function soleCastOf({ casts = {}, ...others }: CallChange): number | undefined {
  const positions = Object.keys(casts);
  return positions.length === 1 && Object.keys(others).length === 0 ? Number(positions[0]) : undefined;
}

/** A macro takes the arguments apart at every comma, also at those of `kernel<1, 2>`. */
function withCall(tokens: Tokens, { entry, last }: Reference, definition: Definition): Definition | undefined {
  const call = tokens.wordAfter(last) === "(" ? callAt(tokens, last) : undefined;
  if (!call || tokens.words({ first: call.open, last: call.close }).includes("__VA_ARGS__")) return undefined;
  const arity = call.args.length;
  const change = entry.calls?.find((one) => (one.arity ?? arity) === arity) ?? {};
  const cast = entry.calls?.length === 1 ? soleCastOf(change) : undefined;
  const castArgument = call.args[cast ?? -1];
  if (castArgument && !isCastWhole(tokens, castArgument)) return undefined;
  const splits = call.args.slice(0, cast).some((argument) => hasLooseComma(tokens, argument));
  return splits ? undefined : { ...definition, call: { arity, change: change.manual ? {} : change } };
}

function hasLooseComma(tokens: Tokens, { first, last }: TokenRange): boolean {
  for (let at = first; at !== NONE && at <= last; at = tokens.next(tokens.word(at) === "(" ? tokens.partner(at) : at))
    if (tokens.word(at) === ",") return true;
  return false;
}

/** Whether a cast in front of the argument takes in all of it. */
function isCastWhole(tokens: Tokens, { first, last }: TokenRange): boolean {
  let start = first;
  while (start < last && (tokens.word(start) === "&" || (tokens.word(start) === "(" && tokens.partner(start) < last)))
    start = skip(tokens, start);
  return isPrimary(tokens, { first: start, last });
}
