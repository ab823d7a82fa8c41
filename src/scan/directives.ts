import type { Span } from "../text/edits.js";
import { type Lexed, wordIn } from "./lexer.js";
import { FIRST_NAME } from "./vocabulary.js";

/** Token indices, both inclusive. */
export interface TokenRange {
  first: number;
  last: number;
}

/** One preprocessor line. The span covers its indentation and its line end. */
export interface Directive extends TokenRange, Span {
  /** `define`, `ifdef`, and so on. */
  name: string;
  /** The innermost branch that holds the line. */
  branch?: Branch;
  /** The branch that the line starts. */
  opens?: Branch;
  macro?: Macro;
}

export interface Macro {
  name: string;
  /** Absent for an object-like macro. */
  parameters?: string[];
  /** Empty where `first` is beyond `last`. */
  body: TokenRange;
}

/** The tokens between one `#if`, `#elif` or `#else` and the next line of its chain. */
export interface Branch extends TokenRange {
  opener: Directive;
  chain: Chain;
}

/** An `#if` with its `#elif` and `#else` branches. */
export interface Chain {
  branches: Branch[];
  parent?: Branch;
  /** The `#endif`, where there is one. */
  closer?: Directive;
}

export const OPENS_CHAIN = /^if(?:n?def)?$/;
export const CONTINUES_CHAIN = /^(?:elif(?:n?def)?|else)$/;

/** Chains come in the order of their first lines, so outer ones first. */
export function readDirectives(text: string, lexed: Lexed): { directives: Directive[]; chains: Chain[] } {
  const chains: Chain[] = [];
  let branch: Branch | undefined;
  const directives = lexed.directives.map(({ first, last, end }) => {
    const name = last > first ? wordIn(text, lexed, first + 1) : "";
    let start = lexed.starts[first] as number;
    while (start > 0 && (text[start - 1] === " " || text[start - 1] === "\t")) start--;
    const directive: Directive = { name, first, last, start, end, branch, opens: undefined, macro: undefined };
    let chain: Chain | undefined;
    if (name === "define") directive.macro = readMacro(text, lexed, directive);
    else if (OPENS_CHAIN.test(name)) {
      chain = { branches: [], parent: branch, closer: undefined };
      chains.push(chain);
    } else if (branch && (name === "endif" || CONTINUES_CHAIN.test(name))) {
      branch.last = first - 1;
      if (name === "endif") branch.chain.closer = directive;
      else chain = branch.chain;
      branch = directive.branch = branch.chain.parent;
    }
    if (chain) {
      branch = { opener: directive, chain, first: last + 1, last: lexed.numbers.length - 1 };
      chain.branches.push(branch);
      directive.opens = branch;
    }
    return directive;
  });
  return { directives, chains };
}

function readMacro(text: string, lexed: Lexed, { first, last }: TokenRange): Macro | undefined {
  const at = first + 2;
  if (at > last || (lexed.numbers[at] as number) < FIRST_NAME) return undefined;
  const name = wordIn(text, lexed, at);
  if (at === last || text[lexed.ends[at] as number] !== "(")
    return { name, parameters: undefined, body: { first: at + 1, last } };
  const parameters: string[] = [];
  let close = at + 2;
  for (; close <= last; close++) {
    const word = wordIn(text, lexed, close);
    if (word === ")") break;
    if (word !== ",") parameters.push(word);
  }
  return { name, parameters, body: { first: close + 1, last } };
}

/** Whether `inner` is `outer` or lies in it. Undefined stands for the whole file. */
export function isWithin(inner: Branch | undefined, outer: Branch | undefined): boolean {
  return !outer || (!!inner && inner.first >= outer.first && inner.last <= outer.last);
}

/** False where the two lie in different branches of one chain. */
export function areCompiledTogether(a: Branch | undefined, b: Branch | undefined): boolean {
  for (let one = a; one; one = one.chain.parent) {
    if (one.chain.branches.some((other) => other !== one && isWithin(b, other))) return false;
  }
  return true;
}
