// What one file tells the files that include it.
import { isRocmHeader } from "../mappings/headers.js";
import type { Names } from "../mappings/tables.js";
import type { Source } from "../parse/source.js";
import type { TokenRange } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import { addTo, picked } from "../text/lists.js";
import { type Branches, Reach } from "./branches.js";
import { type Declaration, findDeclarations } from "./declarations.js";
import type { IncludeResolver } from "./include-resolver.js";
import { findIncludes, type Include } from "./includes.js";
import { ASM_KEYWORDS } from "./obstacles.js";
import { CUDA_KEYWORDS, findRuntimeUse, type RuntimeUse, threadIndices } from "./runtime-use.js";

export interface MacroDefinition {
  path: string;
  parameters?: string[];
  body: string[];
  /** The body's tokens, in the file at `path`. */
  range: TokenRange;
}

export interface FileFacts {
  path: string;
  includes: Include[];
  declarations: Declaration[];
  /** Every name that the file spells. */
  names: readonly string[];
  /** Each macro's definitions that hipcc may see. */
  macros: Map<string, MacroDefinition[]>;
  /** Those among them that use `##`. */
  pastingMacros: string[];
  /** Whether one of them holds an asm statement. */
  hasAsmMacro: boolean;
  /** The namespaces that the file opens. */
  namespaces: string[];
  /** `namespace cg = cooperative_groups;` */
  aliases: Map<string, string>;
  usedNamespaces: string[];
  /** By name: the typedefs and object-like macros that are defined with it. */
  aliasesOf: Map<string, string[]>;
  /** Whether nvcc compiles it by its name, or it has kernels, launches or thread indices. */
  isDeviceSource: boolean;
  /** Whether it includes one of ROCm's headers or uses HIP's API itself, outside a branch for HIP. */
  namesHip: boolean;
  /** The project's macros that choose its own HIP code here. */
  hipSwitches: string[];
  runtimeUse: RuntimeUse;
  /** Calls `min` or `max` with no namespace, which in a `.cu` file are CUDA's. */
  callsMinMax: boolean;
}

const HIP_NAME = /^(?:hip(?:blas|fft|rand|sparse|solver|rtc)?[A-Z]\w+|__builtin_amdgcn)/gm;
/** Generated code may redefine one macro thousands of times. */
const MOST_DEFINITIONS = 32;
/** In tokens. What is longer defines a struct or a function type. */
const LONGEST_ALIAS = 4;

export function gatherFacts(source: Source, branches: Branches, names: Names, resolver: IncludeResolver): FileFacts {
  const { tokens, path, language, launches } = source;
  const declarations = findDeclarations(source, branches, names);
  const includes = findIncludes(source, branches, names, resolver);
  const { namespaces, aliases, usedNamespaces } = findNamespaces(tokens);
  return {
    path,
    includes,
    namesHip:
      includes.some(({ name, reach }) => reach === Reach.Live && isRocmHeader(name)) ||
      tokens
        .findAny(tokens.namesMatching(HIP_NAME))
        .some((token) => branches.reachOf(token) === Reach.Live && !tokens.directiveOf(token)?.opens),
    declarations,
    hipSwitches: [...branches.layers.values()].map(({ name }) => name),
    callsMinMax: tokens
      .findAny(["min", "max"])
      .some((at) => tokens.wordAfter(at) === "(" && !/^(?:\.|->|::|define)$/.test(tokens.wordBefore(at))),
    runtimeUse: findRuntimeUse(source, branches, names, declarations),
    names: tokens.names,
    macros: findMacros(source, branches),
    pastingMacros: [...new Set(picked(tokens.all("##"), (token) => tokens.directiveOf(token)?.macro?.name))],
    hasAsmMacro: tokens.findAny(ASM_KEYWORDS).some((token) => tokens.directiveOf(token)?.macro),
    namespaces,
    aliases,
    usedNamespaces,
    aliasesOf: findAliases(source),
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
    const definition = { path, parameters: macro.parameters, body: tokens.words(macro.body), range: macro.body };
    const earlier = macros.get(macro.name) ?? [];
    const isSame = (one: MacroDefinition): boolean =>
      `${one.parameters} ${one.body}` === `${definition.parameters} ${definition.body}`;
    if (earlier.length < MOST_DEFINITIONS && !earlier.some(isSame)) macros.set(macro.name, [...earlier, definition]);
  }
  return macros;
}

function findAliases({ tokens, outline }: Source): Map<string, string[]> {
  const aliases = new Map<string, string[]>();
  const add = (alias: number, first: number, last: number): void => {
    if (last - first > LONGEST_ALIAS || !tokens.isName(alias)) return;
    for (let at = first; at <= last; at++) if (tokens.isName(at)) addTo(aliases, tokens.word(at), tokens.word(alias));
  };
  for (const keyword of tokens.findAny(["typedef", "using"])) {
    const end = outline.statementEnd(keyword);
    if (tokens.word(keyword) === "typedef") add(end - 1, keyword + 1, end - 2);
    else if (tokens.word(keyword + 2) === "=") add(keyword + 1, keyword + 3, end - 1);
  }
  for (const { macro, first } of tokens.directives)
    if (macro && !macro.parameters) add(first + 2, macro.body.first, macro.body.last);
  return aliases;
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
