import type { Declaration } from "./model.js";

export interface Token {
  text: string;
  file: string;
  line: number;
}

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|::|\.\.\.|->|\S/g;
const ANNOTATION = /^(__attribute__|__declspec|__asm__|alignas|_Pragma|noexcept|throw|__launch_bounds__)$/;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The index of the bracket that closes the one at `open`. Brackets of other kinds inside `<>` are skipped whole. */
export function closing(tokens: Token[], open: number): number {
  const opener = tokens[open]?.text ?? "";
  let depth = 0;
  for (let at = open; at < tokens.length; at++) {
    const text = tokens[at]?.text;
    if (text === opener) depth++;
    else if (text === CLOSERS[opener] && --depth === 0) return at;
    else if (opener === "<" && text === "(") at = closing(tokens, at);
    else if (opener === "<" && (text === ";" || text === "{")) return at - 1;
  }
  return tokens.length - 1;
}

/** Splits at each `separator` that stands outside all brackets. */
export function splitAt(tokens: Token[], separator: string, brackets = "([{<"): Token[][] {
  const parts: Token[][] = [];
  let start = 0;
  for (let at = 0; at < tokens.length; at++) {
    const text = tokens[at]?.text ?? "";
    if (brackets.includes(text)) at = closing(tokens, at);
    else if (text === separator) {
      parts.push(tokens.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, tokens.slice(start)].filter((part) => part.length > 0);
}

function withoutAnnotations(tokens: Token[]): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const next = tokens[at + 1]?.text;
    if (ANNOTATION.test(token.text)) at = next === "(" ? closing(tokens, at + 1) : at;
    else if (token.text === "[" && next === "[") at = closing(tokens, at);
    // The braces of `is_same<A, B>{}` would pass for a function's body.
    else if (token.text === "{" && next === "}" && kept.at(-1)?.text === ">") at++;
    else kept.push(token);
  }
  return kept;
}

/** Reads the output of `-E -dD`, keeping what comes from the files that `wanted` accepts. */
export function tokenize(text: string, wanted: (file: string) => boolean): { tokens: Token[]; macros: Declaration[] } {
  const tokens: Token[] = [];
  const macros = new Map<string, Declaration>();
  let [file, line, keep] = ["", 0, false];
  for (const content of text.split("\n")) {
    line++;
    const marker = content.match(/^# (\d+) "(.*)"/);
    if (marker) {
      [file, line] = [marker[2] as string, Number(marker[1]) - 1];
      keep = wanted(file);
    } else if (content.startsWith("#")) {
      const [, directive, name = "", parameters, body] = content.match(/^#(define|undef) (\w+)(\()?(.*)/) ?? [];
      if (directive === "undef") macros.delete(name);
      if (directive !== "define" || !keep) continue;
      macros.set(name, {
        name,
        kind: "macro",
        file,
        line,
        signatures: [],
        body: parameters ? undefined : body?.trim(),
      });
    } else if (keep) {
      for (const word of content.match(TOKEN) ?? []) tokens.push({ text: word, file, line });
    }
  }
  return { tokens: withoutAnnotations(tokens), macros: [...macros.values()] };
}
