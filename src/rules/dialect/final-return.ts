import type { AnalysedFile } from "../../model/analysed-file.js";
import { classOf, hasConstructor } from "../../model/classes.js";
import { ARITHMETIC_TYPE, declaredType, VECTOR_TYPE } from "../../model/types.js";
import type { Forks } from "../../parse/forks.js";
import { findForks, statementAt } from "../../parse/forks.js";
import { NONE } from "../../scan/brackets.js";
import type { TokenRange } from "../../scan/directives.js";
import { skip } from "../../scan/lists.js";
import { insert } from "../../text/edits.js";
import { indentAt, lineEndAt, lineStartAt } from "../../text/lines.js";
import type { Rule } from "../rule.js";
import { templateParametersAround } from "../syntax/template-keyword.js";

/** A macro in capitals may hold a return. */
const DOES_NOT_GO_ON =
  /^(?:return|co_return|throw|goto|do|try|_*exit|abort|__trap|__builtin_(?:trap|unreachable)|[A-Z][A-Z_\d]+)$/;
const DEEPEST_STATEMENT = 200;

export const finalReturn: Rule = {
  id: "final-return",
  severity: "note",
  summary: "Adds a return to a function with a result that can run off its end",
  problem: "nvcc lets such a function do its work. clang takes that path for impossible, and removes the code on it.",
  advice: "Nothing to do, unless a caller uses the result: it was undefined, and is now zero.",
  example: {
    cuda: "__device__ int store(int *p) { *p = 1; }",
    hip: "__device__ int store(int *p) { *p = 1; return 0; }",
  },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens, text } = file;
    for (const definition of file.isSeenByNvcc() && !file.dialect.isHip ? file.outline.functions() : []) {
      const { name, nameToken, specifiers, open, last } = definition;
      if (name === "main" || specifiers.at(-1) === "void" || tokens.word(last) !== "}" || tokens.partner(open) !== last)
        continue;
      if (endsInReturn(file, last) || specifiers.some((word) => /^&|noreturn/.test(word))) continue;
      const value = zeroOf(file, nameToken);
      if (!value || !canRunOff(file, findForks(file, { first: open, last }), { first: open, last }, 0)) continue;
      const brace = tokens.start(last);
      const lineStart = lineStartAt(text, brace);
      const indent = tokens.next(open) < last ? indentAt(text, tokens.start(tokens.next(open))) : "";
      const isAlone = text.slice(lineStart, brace).trim() === "";
      out.edit(
        isAlone
          ? insert(lineStart, `${indent}return ${value};${lineEndAt(text, lineStart - 1)}`)
          : insert(brace, `return ${value}; `),
      );
      out.report(last, `${name} can reach its end without a return; it now returns ${value} there`);
    }
  },
};

function endsInReturn({ tokens, outline }: AnalysedFile, close: number): boolean {
  const last = tokens.previous(close);
  return tokens.word(last) === ";" && tokens.word(outline.statementStart(last)) === "return";
}

/** Undefined where the result's type is void, or not known well enough. */
function zeroOf(file: AnalysedFile, name: number): string | undefined {
  const { tokens, outline } = file;
  const owner = tokens.word(name - 1) === "::" && tokens.isName(name - 2) ? name - 2 : name;
  const type =
    owner > outline.statementStart(name) ? declaredType({ home: file, token: name, kind: "function" }) : undefined;
  if (!type || type.name === tokens.word(name) || (tokens.word(name) === "operator" && type.isOwn)) return undefined;
  if (ARITHMETIC_TYPE.test(type.name) || tokens.wordBefore(owner) === "*") return "0";
  const body = classOf(file, type);
  const isPlain = body
    ? !hasConstructor(body)
    : file.names.get(type.name)?.kind === "type" || VECTOR_TYPE.test(type.name);
  const isParameter = templateParametersAround(
    file,
    tokens.next(outline.functionDefinedAt(name)?.open ?? NONE),
  ).includes(type.name);
  return isPlain || (isParameter && tokens.findWithin("return", outline.declarationAround(name), 1).length === 0)
    ? "{}"
    : undefined;
}

function canRunOff(file: AnalysedFile, forks: Forks, { first, last }: TokenRange, depth: number): boolean {
  const { tokens } = file;
  const word = tokens.word(first);
  const has = (keyword: string): boolean => tokens.findWithin(keyword, { first, last }, 1).length > 0;
  const inner = (statement: TokenRange): boolean => canRunOff(file, forks, statement, depth + 1);
  if (depth > DEEPEST_STATEMENT) return false;
  if (word === "{") {
    let final: TokenRange | undefined;
    for (let at = tokens.next(first); at !== NONE && at < last; at = tokens.next(Math.max(at, final.last))) {
      while (/^(?:case|default)$/.test(tokens.word(at)) || tokens.wordAfter(at) === ":") {
        while (at !== NONE && at < last && tokens.word(at) !== ":") at = skip(tokens, at);
        at = tokens.next(at);
      }
      const statement = statementAt(file, forks, at);
      final = tokens.word(at) === ";" && final ? { ...final, last: at } : statement;
    }
    return !final || inner(tokens.word(final.first) === "{" ? { ...final, last: tokens.partner(final.first) } : final);
  }
  const fork = forks.get(first);
  if (fork)
    return (
      tokens.wordAfter(first) !== "constexpr" &&
      (!fork.alternative || inner(fork.consequence) || inner(fork.alternative))
    );
  if (word === "switch")
    return !has("default") || has("break") || inner({ first: tokens.partner(first + 1) + 1, last });
  if (word === "while" || word === "for") {
    const header = tokens.words({ first: first + 1, last: tokens.partner(first + 1) }).join("");
    return !/^\((?:true|1)\)$|;;/.test(header) || has("break");
  }
  return !DOES_NOT_GO_ON.test(word === "std" ? tokens.word(first + 2) : word);
}
