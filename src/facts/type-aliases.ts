import { declaredKindAt } from "../parse/declarators.js";
import type { Source } from "../parse/source.js";
import type { Tokens } from "../scan/tokens.js";
import { isConditional } from "./declarations.js";

export const VECTOR_TYPE = /^(?:u?(?:char|short|int|long|longlong)|float|double)[1-4]$/;

export function findOwnVectorTypes(source: Source): Set<string> {
  const { tokens } = source;
  const defines = (token: number): boolean => {
    if (!/^(?:struct|class|\})$/.test(tokens.word(token - 1)) || declaredKindAt(source, token) !== "type") return false;
    return !isConditional(tokens, tokens.branchOf(token));
  };
  const tagged = tokens.findAny(["struct", "class"]).map((keyword) => keyword + 1);
  const aliased = tokens.find("typedef").map((keyword) => source.outline.statementEnd(keyword) - 1);
  const found = [...tagged, ...aliased].filter((token) => VECTOR_TYPE.test(tokens.word(token)) && defines(token));
  return new Set(found.map((token) => tokens.word(token)));
}

/** Each name that `typedef A B;` or `using B = A;` declares, to every `A` that it may stand for. */
export function findTypeAliases(tokens: Tokens): Map<string, string[]> {
  const aliases = new Map<string, string[]>();
  const add = (alias: number, type: number, end: number): void => {
    if (tokens.word(end) !== ";" || !tokens.isName(alias) || !tokens.isName(type)) return;
    aliases.set(tokens.word(alias), [...(aliases.get(tokens.word(alias)) ?? []), tokens.word(type)]);
  };
  for (const keyword of tokens.find("typedef")) {
    const type = tokens.word(keyword + 1) === "struct" ? keyword + 2 : keyword + 1;
    add(type + 1, type, type + 2);
  }
  for (const keyword of tokens.find("using"))
    if (tokens.word(keyword + 2) === "=") add(keyword + 1, keyword + 3, keyword + 4);
  return aliases;
}
