// Variables, parameters and members that have one of CUDA's types.
import type { Names } from "../mappings/tables.js";
import { BETWEEN_TYPE_AND_NAME, type Visibility, visibilityAt } from "../parse/declarators.js";
import type { Source } from "../parse/source.js";
import { skip } from "../scan/lists.js";
import { NONE } from "../scan/tokens.js";
import { Locals } from "./locals.js";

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

const ENDS_DECLARATOR = new Set(",;)]}");

/** The variables that the declaration starting with the type at this token declares. */
function variablesDeclaredBy(source: Source, typeToken: number): Variable[] {
  const { tokens } = source;
  const found: Variable[] = [];
  const inParentheses = tokens.word(tokens.enclosing(typeToken)) === "(";
  for (let at = tokens.next(typeToken); at !== NONE; at = tokens.next(at)) {
    let pointers = 0;
    for (; BETWEEN_TYPE_AND_NAME.has(tokens.word(at)); at = tokens.next(at)) {
      if (tokens.word(at) === "*") pointers++;
    }
    const after = tokens.wordAfter(at);
    if (!tokens.isName(at) || !/^[=;,)[({:]$/.test(after) || (after === "(" && !source.outline.functionAt(at))) break;
    const [name, type] = [tokens.word(at), tokens.word(typeToken)];
    found.push({ name, token: at, type, pointers, isArray: after === "[", visibility: visibilityAt(source, at) });
    while (at !== NONE && !ENDS_DECLARATOR.has(tokens.word(at))) at = skip(tokens, at);
    if (inParentheses || tokens.word(at) !== ",") break;
  }
  return found;
}

/** Leaves out the types that HIP spells the same, such as float3: no rule needs them, and they are many. */
export function findVariables(source: Source, names: Names): Variable[] {
  const found: Variable[] = [];
  for (const { name, entry, occurrences } of names.among(source.tokens)) {
    if (entry.kind !== "type" || entry.hip === name) continue;
    for (const token of occurrences) for (const variable of variablesDeclaredBy(source, token)) found.push(variable);
  }
  return found.sort((a, b) => a.token - b.token);
}

/** Finds the variable that a name means at a place. */
export class VariableIndex {
  private readonly locals: Locals<Variable>;
  private readonly members = new Map<string, Variable>();
  private readonly others = new Map<string, Variable>();

  /** `all` also has the variables of the included files. */
  constructor(own: Variable[], all: readonly Variable[]) {
    this.locals = new Locals(own);
    for (const variable of all.toReversed()) {
      if (variable.visibility.in === "named") this.members.set(variable.name, variable);
      if (variable.visibility.in !== "local") this.others.set(variable.name, variable);
    }
  }

  find(name: string, token: number, isMember: boolean): Variable | undefined {
    if (isMember) return this.members.get(name);
    const isVisible = ({ visibility }: Variable): boolean => visibility.in === "local" && token <= visibility.last;
    return this.locals.before(name, token).findLast(isVisible) ?? this.others.get(name);
  }
}
