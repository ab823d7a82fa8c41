import type { TokenRange } from "../../scan/directives.js";
import { itemsIn, skip } from "../../scan/lists.js";
import type { Tokens } from "../../scan/tokens.js";
import { insert } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const fieldOrder: Rule = {
  id: "field-order",
  severity: "note",
  summary: "Names the fields of a struct that is filled by position, where HIP orders them differently",
  problem: "The values would land in other fields, and the compiler would often not notice.",
  advice: "g++ takes named fields only in HIP's order; in a file for g++, assign them one by one.",
  example: {
    cuda: "cudaMemsetParams p = {dst, 0, 7};",
    hip: "hipMemsetParams p = {.dst = dst, .pitch = 0, .value = 7};",
  },
  apply(file, out) {
    const { tokens } = file;
    for (const { name, entry, last } of file.references) {
      const { fieldOrder: order, fields } = entry;
      if (!order) continue;
      for (const open of initialisersAfter(tokens, last)) {
        const items = itemsIn(tokens, open);
        if (items.every((item) => isZero(tokens, item)) || items.some(({ first }) => tokens.word(first) === "."))
          continue;
        const targets = items.map((_, index) => order[index]).map((f) => (f && fields && f in fields ? fields[f] : f));
        if (targets.every(Boolean)) {
          out.edit(...items.map(({ first }, index) => insert(tokens.start(first), `.${targets[index]} = `)));
          out.report(open, `named the fields, because ${entry.hip} orders them differently from ${name}`);
        } else {
          const advice = "Set the fields by name.";
          out.report(open, `${entry.hip} has other fields than ${name}`, { severity: "error", advice });
        }
      }
    }
  },
};

function isZero(tokens: Tokens, item: TokenRange): boolean {
  return /^(?:0|NULL|nullptr|\{0?\})$/.test(tokens.words(item).join(""));
}

/** The braces in `T{…}`, `(T){…}`, `T a = {…}, b{…}` and `T list[] = {{…}, {…}}`. */
function initialisersAfter(tokens: Tokens, type: number): number[] {
  const after = tokens.next(type);
  if (tokens.word(after) === "{") return /^(?:struct|->)$/.test(tokens.wordBefore(type)) ? [] : [after];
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
