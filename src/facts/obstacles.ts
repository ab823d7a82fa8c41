import { headerMapping } from "../mappings/headers.js";
import type { Names } from "../mappings/tables.js";
import type { Branch } from "../scan/directives.js";
import { callAt } from "../scan/lists.js";
import { joinedStrings } from "../scan/strings.js";
import type { Tokens } from "../scan/tokens.js";
import { TokenKind } from "../scan/tokens.js";

export const ASM_KEYWORDS = ["asm", "__asm", "__asm__"];

const PTX = /\.(?:[busf](?:8|16|32|64)|sync|async|aligned|global|shared|gl|cta|sys)\b|\b(?:trap|exit|brkpt);/;
const GIVES_UP = /^(?:error|static_assert|assert|__trap|abort|printf|__builtin_trap|__builtin_unreachable)$/;
const DOES_NOTHING = /^(?:\( void \) \w+ ;|return (?:[\d.]+\w* |false |\{ \} )?;| )*$/;

function isPtx(tokens: Tokens, keyword: number): boolean {
  const qualified = /^(?:__)?volatile(?:__)?$/.test(tokens.wordAfter(keyword));
  const template = callAt(tokens, qualified ? tokens.next(keyword) : keyword)?.args[0]?.first ?? keyword;
  return tokens.kind(template) === TokenKind.String && PTX.test(joinedStrings(tokens, template).value);
}

/** The tokens in a branch that HIP cannot take as they are: PTX, and names and headers with no counterpart. */
export function obstaclesIn(tokens: Tokens, branch: Branch, names: Names): { token: number; isPtx: boolean }[] {
  const found: { token: number; isPtx: boolean }[] = [];
  for (let token = branch.first; token <= branch.last; token++) {
    const word = tokens.word(token);
    if (ASM_KEYWORDS.includes(word)) {
      if (isPtx(tokens, token)) found.push({ token, isPtx: true });
    } else if (lacksCounterpart(tokens, token, names)) found.push({ token, isPtx: false });
  }
  return found;
}

function lacksCounterpart(tokens: Tokens, token: number, names: Names): boolean {
  const word = tokens.word(token);
  if (tokens.kind(token) === TokenKind.Header) {
    const header = word.startsWith("<") ? headerMapping(word.slice(1, -1)) : undefined;
    return !!header && header.hip === undefined && !header.support;
  }
  if (!tokens.isName(token)) return false;
  const namespace = word === "cg" ? "cooperative_groups" : word === "wmma" ? "nvcuda" : word;
  const isQualified = tokens.wordAfter(token) === "::";
  const entry = isQualified
    ? (names.get(`${namespace}::${tokens.word(token + 2)}`) ?? names.get(namespace))
    : names.get(word);
  return !!entry && entry.hip === undefined && !/^(?:\.|->|::|define)$/.test(tokens.wordBefore(token));
}

/** Whether a branch only refuses, or does nothing, in place of the work that its sibling does. */
export function isStub(tokens: Tokens, branch: Branch): boolean {
  const words = tokens.words(branch);
  const isShort = words.filter((word) => word === ";").length <= 3;
  return DOES_NOTHING.test(words.join(" ")) || (isShort && words.some((word) => GIVES_UP.test(word)));
}

export function stopsTheBuild(tokens: Tokens, branch: Branch): boolean {
  return tokens.directivesWithin(branch).some((directive) => directive.name === "error" && directive.branch === branch);
}
