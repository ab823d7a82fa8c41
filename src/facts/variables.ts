// Variables, parameters and members that have one of CUDA's types.
import type { Names } from "../mappings/tables.js";
import { type Visibility, visibilityAt } from "../parse/declarators.js";
import type { Source } from "../parse/source.js";
import { isCloser, skip } from "../scan/lists.js";
import { NONE } from "../scan/tokens.js";

export interface Variable {
  name: string;
  token: number;
  /** The CUDA name of its type. */
  type: string;
  /** How many `*` it has. */
  pointers: number;
  isArray: boolean;
  visibility: Visibility;
}

/** The variables that the declaration starting with the type at this token declares. */
export function variablesDeclaredBy(source: Source, typeToken: number): Variable[] {
  const { tokens } = source;
  const found: Variable[] = [];
  const inParentheses = tokens.word(tokens.enclosing(typeToken)) === "(";
  for (let at = tokens.next(typeToken); at !== NONE; at = tokens.next(at)) {
    let pointers = 0;
    for (; /^(?:\*|&&?|const|volatile|__restrict(?:__)?)$/.test(tokens.word(at)); at = tokens.next(at)) {
      if (tokens.word(at) === "*") pointers++;
    }
    const after = tokens.wordAfter(at);
    if (!tokens.isName(at) || !/^[=;,)[({:]$/.test(after) || (after === "(" && !source.outline.functionAt(at))) break;
    const [name, type] = [tokens.word(at), tokens.word(typeToken)];
    found.push({ name, token: at, type, pointers, isArray: after === "[", visibility: visibilityAt(source, at) });
    while (at !== NONE && !/^[,;]$/.test(tokens.word(at)) && !isCloser(tokens.word(at))) at = skip(tokens, at);
    if (inParentheses || tokens.word(at) !== ",") break;
  }
  return found;
}

/** Leaves out the types that HIP spells the same, such as float3: no rule needs them, and they are many. */
export function findVariables(source: Source, names: Names): Variable[] {
  const found: Variable[] = [];
  for (const [name, occurrences] of source.tokens.names) {
    const entry = names.get(name);
    if (entry?.kind !== "type" || entry.hip === name) continue;
    for (const token of occurrences) found.push(...variablesDeclaredBy(source, token));
  }
  return found.sort((a, b) => a.token - b.token);
}
