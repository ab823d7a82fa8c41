import { itemsIn, skip } from "./lists.js";
import type { Tokens } from "./tokens.js";

/** The braces in `T{…}`, `(T){…}`, `T a = {…}, b{…}` and `T list[] = {{…}, {…}}`. */
export function initialisersAfter(tokens: Tokens, type: number): number[] {
  const after = tokens.next(type);
  if (tokens.word(after) === "{") return /^(?:struct|class|public|->|:)$/.test(tokens.wordBefore(type)) ? [] : [after];
  const isLiteral = tokens.word(after) === ")" && tokens.wordBefore(type) === "(" && tokens.wordAfter(after) === "{";
  if (isLiteral && !tokens.isName(tokens.previous(tokens.previous(type)))) return [tokens.next(after)];
  const found: number[] = [];
  for (let at = tokens.word(after) === "const" ? tokens.next(after) : after; tokens.isName(at); at = tokens.next(at)) {
    at = tokens.next(at);
    const isArray = tokens.word(at) === "[";
    if (isArray) at = skip(tokens, at);
    if (tokens.word(at) === "=") at = tokens.next(at);
    if (tokens.word(at) === "{") {
      const opens = isArray ? itemsIn(tokens, at).map(({ first }) => first) : [at];
      found.push(...opens.filter((open) => tokens.word(open) === "{"));
      at = skip(tokens, at);
    }
    if (tokens.word(at) !== ",") break;
  }
  return found;
}
