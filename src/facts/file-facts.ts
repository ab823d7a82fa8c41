// What one file tells the files that include it.
import type { Names } from "../mappings/tables.js";
import type { Source } from "../parse/source.js";
import type { Tokens } from "../scan/tokens.js";
import { picked } from "../text/lists.js";
import { type Branches, Reach } from "./branches.js";
import { type Declaration, findDeclarations } from "./declarations.js";
import type { IncludeResolver } from "./include-resolver.js";
import { findIncludes, type Include } from "./includes.js";
import { CUDA_KEYWORDS, findRuntimeUse, type RuntimeUse, threadIndices } from "./runtime-use.js";
import { findOwnVectorTypes, findTypeAliases } from "./type-aliases.js";
import { findVariables, type Variable } from "./variables.js";

export interface MacroDefinition {
  path: string;
  parameters?: string[];
  body: string[];
}

export interface FileFacts {
  path: string;
  includes: Include[];
  declarations: Declaration[];
  variables: Variable[];
  /** Each macro's definitions that hipcc may see. */
  macros: Map<string, MacroDefinition[]>;
  /** Those among them that use `##`. */
  pastingMacros: string[];
  /** The namespaces that the file opens. */
  namespaces: string[];
  /** `namespace cg = cooperative_groups;` */
  aliases: Map<string, string>;
  usedNamespaces: string[];
  typeAliases: Map<string, string[]>;
  /** Names such as float3 that the file defines as types of its own, whatever the compiler. */
  ownTypes: Set<string>;
  /** Whether nvcc compiles it by its name, or it has kernels, launches or thread indices. */
  isDeviceSource: boolean;
  runtimeUse: RuntimeUse;
  /** Calls `min` or `max` with no namespace, which in a `.cu` file are CUDA's. */
  callsMinMax: boolean;
}

/** Generated code may redefine one macro thousands of times. */
const MOST_DEFINITIONS = 32;

export function gatherFacts(source: Source, branches: Branches, names: Names, resolver: IncludeResolver): FileFacts {
  const { tokens, path, language, launches } = source;
  const declarations = findDeclarations(source, branches, names);
  const { namespaces, aliases, usedNamespaces } = findNamespaces(tokens);
  return {
    path,
    includes: findIncludes(source, branches, names, resolver),
    declarations,
    callsMinMax: tokens
      .findAny(["min", "max"])
      .some((at) => tokens.wordAfter(at) === "(" && !/^(?:\.|->|::|define)$/.test(tokens.wordBefore(at))),
    runtimeUse: findRuntimeUse(source, branches, names, declarations),
    variables: findVariables(source, names),
    macros: findMacros(source, branches),
    pastingMacros: [...new Set(picked(tokens.all("##"), (token) => tokens.directiveOf(token)?.macro?.name))],
    namespaces,
    aliases,
    usedNamespaces,
    typeAliases: findTypeAliases(tokens),
    ownTypes: findOwnVectorTypes(source),
    isDeviceSource:
      language.startsWith("cuda") ||
      launches.length > 0 ||
      threadIndices(tokens).length > 0 ||
      tokens.hasAny(CUDA_KEYWORDS),
  };
}

function findMacros({ tokens, path }: Source, branches: Branches): Map<string, MacroDefinition[]> {
  const macros = new Map<string, MacroDefinition[]>();
  for (const { macro, first } of tokens.directives) {
    if (!macro) continue;
    const reach = branches.reachOf(first);
    if (reach !== Reach.Live && reach !== Reach.ForHip) continue;
    const definition = { path, parameters: macro.parameters, body: tokens.words(macro.body) };
    const earlier = macros.get(macro.name) ?? [];
    const isSame = (one: MacroDefinition): boolean =>
      `${one.parameters} ${one.body}` === `${definition.parameters} ${definition.body}`;
    if (earlier.length < MOST_DEFINITIONS && !earlier.some(isSame)) macros.set(macro.name, [...earlier, definition]);
  }
  return macros;
}

function findNamespaces(tokens: Tokens): Pick<FileFacts, "namespaces" | "aliases" | "usedNamespaces"> {
  const found = { namespaces: [] as string[], aliases: new Map<string, string>(), usedNamespaces: [] as string[] };
  for (const keyword of tokens.find("namespace")) {
    let last = keyword;
    while (tokens.isName(last + 1) || /^(?:::|=)$/.test(tokens.word(last + 1))) last++;
    const [name = "", target] = tokens
      .words({ first: keyword + 1, last })
      .join("")
      .split(/=(?:::)?/);
    if (tokens.wordBefore(keyword) === "using") found.usedNamespaces.push(name.replace(/^::/, ""));
    else if (target) found.aliases.set(name, target);
    else found.namespaces.push(...name.split("::"));
  }
  return found;
}
