// Reads GNU asm statements from tokens, so that those in macro bodies are found too.

import { ASM_KEYWORDS } from "../../facts/obstacles.js";
import { Answers, type Reading } from "../../model/reading.js";
import type { Macro, TokenRange } from "../../scan/directives.js";
import { skip } from "../../scan/lists.js";
import { stringValue } from "../../scan/strings.js";
import { NONE, TokenKind } from "../../scan/tokens.js";
import { picked } from "../../text/lists.js";

export interface AsmOperandSource {
  /** Undefined where a macro hides it. */
  constraint?: string;
  constraintTokens: TokenRange;
  expression: TokenRange;
}

/** A part of the template that only the preprocessor knows. */
export interface Hole {
  spelling: string;
  /** The parameter's token, for `#parameter`. */
  stringised?: number;
}

/** From the keyword to the closing parenthesis. */
export interface AsmSource extends TokenRange {
  isVolatile: boolean;
  template: (string | Hole)[];
  operands: AsmOperandSource[];
  /** The macro whose body holds it. */
  macro?: Macro;
}

const QUALIFIER = /^(?:__)?(?:volatile|inline|goto)(?:__)?$/;
const VOLATILE = ["volatile", "__volatile__"];
const MAY_BE_ALIAS = /asm|ptx/gim;
const ALIAS_BODY = /^(?:__)?asm(?:__)?(?: \w+)?(?: \( __VA_ARGS__ \))?$/;
const DEEPEST_MACRO = 8;

const found = new Answers<"all", AsmSource[]>([]);

export function findAsmStatements(file: Reading): AsmSource[] {
  return found.get(file, "all", () => readAll(file));
}

function readAll(file: Reading): AsmSource[] {
  const aliases = file.tokens.namesMatching(MAY_BE_ALIAS).filter((name) => isAlias(file, name));
  return picked(file.tokens.findAny(new Set([...ASM_KEYWORDS, ...aliases])), (keyword) => readAsm(file, keyword));
}

/** `#define ASM asm volatile`, or the same with `(__VA_ARGS__)`. */
function isAlias({ surroundings }: Reading, name: string): boolean {
  const definitions = surroundings.macro(name);
  return definitions.length > 0 && definitions.every(({ body }) => ALIAS_BODY.test(body.join(" ")));
}

function readAsm(file: Reading, first: number): AsmSource | undefined {
  const { tokens } = file;
  const directive = tokens.directiveOf(first);
  if (directive && first < (directive.macro?.body.first ?? directive.last + 1)) return undefined;
  const isQualifier = (word: string): boolean => QUALIFIER.test(word) || file.surroundings.expandsTo(word, VOLATILE);
  let open = tokens.next(first);
  while (isQualifier(tokens.word(open))) open = tokens.next(open);
  const last = tokens.partner(open);
  if (tokens.word(open) !== "(" || last === NONE || tokens.wordAfter(open) === "__VA_ARGS__") return undefined;

  const sections: number[][] = [[]];
  for (let at = tokens.next(open); at !== NONE && at < last; at = skip(tokens, at)) {
    if (tokens.word(at) === ":") sections.push([]);
    else if (tokens.word(at) === "::") sections.push([], []);
    else sections.at(-1)?.push(at);
  }
  const [template = [], outputs = [], inputs = []] = sections;
  const macro = directive?.macro;
  return {
    first,
    last,
    macro,
    isVolatile: open > first + 1 || file.surroundings.expandsTo(tokens.word(first), VOLATILE),
    template: readStrings(file, template, macro),
    operands: [...readOperands(file, outputs, macro), ...readOperands(file, inputs, macro)],
  };
}

/** nvcc also takes operands with no comma between them. */
function readOperands(file: Reading, items: number[], macro: Macro | undefined): AsmOperandSource[] {
  const { tokens } = file;
  const operands: AsmOperandSource[] = [];
  let pending: number[] = [];
  for (const at of items.filter((item) => tokens.word(item) !== ",")) {
    if (tokens.word(at) !== "(") {
      pending.push(at);
      continue;
    }
    const parts = readStrings(file, pending, macro);
    operands.push({
      constraint: parts.every((part) => typeof part === "string") ? parts.join("") : undefined,
      constraintTokens: { first: pending[0] ?? at, last: pending.at(-1) ?? at },
      expression: { first: at + 1, last: tokens.partner(at) - 1 },
    });
    pending = [];
  }
  const rest = { first: pending[0] ?? NONE, last: pending.at(-1) ?? NONE };
  return pending.length > 0 ? [...operands, { constraintTokens: rest, expression: rest }] : operands;
}

function readStrings(file: Reading, items: number[], macro: Macro | undefined): (string | Hole)[] {
  const { tokens } = file;
  return items.flatMap((at): (string | Hole)[] => {
    const word = tokens.word(at);
    if (tokens.kind(at) === TokenKind.String) return [stringValue(word)];
    if (word === "#" || word === "(") return [];
    if (tokens.wordBefore(at) === "#") return [{ spelling: `#${word}`, stringised: at }];
    return [(macro?.parameters?.includes(word) ? undefined : stringOfMacro(file, word)) ?? { spelling: word }];
  });
}

/** The string that an object-like macro stands for, where all its definitions agree. */
function stringOfMacro(file: Reading, name: string, depth = 0): string | undefined {
  if (depth > DEEPEST_MACRO) return undefined;
  const values = new Set(
    file.surroundings.macro(name).map(({ parameters, body }) => {
      const parts = body.map((word) => (word.endsWith('"') ? stringValue(word) : stringOfMacro(file, word, depth + 1)));
      return parameters || parts.includes(undefined) ? undefined : parts.join("");
    }),
  );
  // A pointer's constraint is often chosen by the size of addresses, which HIP fixes at 64 bits.
  if (values.has("l")) values.delete("r");
  return values.size === 1 ? [...values][0] : undefined;
}

/** The template with `filler` in place of what is not known. */
export function templateText({ template }: AsmSource, filler: string): string {
  return template.map((part) => (typeof part === "string" ? part : filler)).join("");
}
