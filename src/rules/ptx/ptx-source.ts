// Finds the asm statements that hold PTX, and hands them to the translator in src/ptx.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { typeOf } from "../../model/expression-types.js";
import type { Reading } from "../../model/reading.js";
import { isMarked, runsOnlyOnDevice } from "../../model/sides.js";
import { ARITHMETIC_TYPE } from "../../model/types.js";
import { adviceFor } from "../../ptx/advice.js";
import { withoutComments } from "../../ptx/parse.js";
import { instructionNames, isPtx } from "../../ptx/recognize.js";
import type { AsmOperand, AsmStatement, Refused, Translation } from "../../ptx/statement.js";
import { translatePtx } from "../../ptx/translate.js";
import type { TokenRange } from "../../scan/directives.js";
import { callAt } from "../../scan/lists.js";
import { joinedStrings } from "../../scan/strings.js";
import { TokenKind } from "../../scan/tokens.js";
import { type AsmSource, type Hole, templateText } from "./asm-statement.js";

export interface PtxSource {
  asm: AsmSource;
  translation: Translation;
  /** The expressions that the translation's operand positions stand for. */
  expressions: TokenRange[];
}

const SPELL_OUT = "Give each macro that it is built from one definition and run again, or write it in C++.";
const HOPELESS = /^(?:wgmma|wmma|tcgen05|cp\.async\.bulk|mbarrier)\./;
const AMD_INSTRUCTION = /^\s*(?:[vs]|ds|global|flat|buffer|scratch)_|^\s*;/m;
const INTEGER_EXPRESSION = /^(?:0x[\da-f]+\b|\d+\b|[-+*&|^~()]|<<|>>)+$/i;

function holdsPtx(file: Reading, asm: AsmSource): boolean {
  if (isPtx(templateText(asm, ""))) return true;
  const text = withoutComments(templateText(asm, "?"));
  if (text.trim() === "" || AMD_INSTRUCTION.test(text)) return false;
  if (runsOnlyOnDevice(file, asm.first)) return true;
  if (!asm.macro || asm.template.every((part) => typeof part === "string")) return false;
  // With its names hidden, PTX still shows by its shape: the destination first, a semicolon, and its own constraints.
  const fitsPtx = asm.operands.every(({ constraint }) => /^[=+]?[hrlfdn]$/.test(constraint ?? "r"));
  const hasShape = /^[\s{]*[?\w.:]*\?[?\w.:]*\s+[[{]?%\d[^;]*;/.test(text) || /\.[busf]\d\d\b/.test(text);
  return fitsPtx && (hasShape || isGivenPtx(file, asm.macro.name));
}

/** Whether a use of a macro passes it a string of PTX. */
function isGivenPtx({ tokens }: Reading, macro: string): boolean {
  const passed = tokens.find(macro).flatMap((use) => callAt(tokens, use)?.args ?? []);
  return passed.some(
    ({ first }) => tokens.kind(first) === TokenKind.String && isPtx(joinedStrings(tokens, first).value),
  );
}

/** The statements that an AMD build compiles. */
export function findPtx(file: AnalysedFile, all: AsmSource[]): AsmSource[] {
  return all.filter((asm) => file.branches.isLive(asm.first) && holdsPtx(file, asm));
}

/** Whether it holds PTX that has a C++ form only after the preprocessor has put it together. */
export function isAssembled(file: Reading, asm: AsmSource): boolean {
  const isOpen = (part: string | Hole, index: number): boolean =>
    typeof part !== "string" && (part.stringised === undefined || !isIntegerOperand(file, asm, part, index));
  const hasGaps = asm.template.some(isOpen) || asm.operands.some(({ constraint }) => constraint === undefined);
  return hasGaps && holdsPtx(file, asm) && !HOPELESS.test(instructionNames(templateText(asm, " "))[0] ?? "");
}

export function translateAsm(
  file: AnalysedFile,
  asm: AsmSource,
  context: Pick<AsmStatement, "nativeWarp" | "carry">,
): PtxSource {
  const { tokens } = file;
  const expressions = asm.operands.map(({ expression }) => expression);
  const refuse = (reason: string, advice: string): PtxSource => ({
    asm,
    expressions,
    translation: refusal(asm, reason, advice),
  });
  if (tokens.directivesWithin(asm).length > 0) {
    return refuse(
      "a preprocessor line stands inside the statement",
      "Give each branch a whole asm statement, and run again.",
    );
  }

  const operands: AsmOperand[] = [];
  for (const { constraint, constraintTokens, expression } of asm.operands) {
    if (constraint === undefined) return refuse(`an operand depends on ${tokens.source(constraintTokens)}`, SPELL_OUT);
    const declared = asm.macro || !/^[=+]/.test(constraint) ? undefined : kindOfOperand(file, expression);
    operands.push({ constraint, expression: tokens.source(expression), declared });
  }

  let template = "";
  for (const [index, part] of asm.template.entries()) {
    if (typeof part === "string") template += part;
    else if (part.stringised !== undefined && isIntegerOperand(file, asm, part, index)) {
      template += `%${operands.length}`;
      operands.push({ constraint: "n", expression: tokens.word(part.stringised) });
      expressions.push({ first: part.stringised, last: part.stringised });
    } else return refuse(`its text depends on ${part.spelling}`, SPELL_OUT);
  }

  const { isVolatile, macro } = asm;
  const translation = translatePtx({
    nativeWarp: context.nativeWarp,
    carry: context.carry,
    template,
    operands,
    isVolatile,
    inMacro: !!macro,
    inKernel: template.includes("exit") && isInKernel(file, asm),
  });
  const written =
    translation.ok && macro ? translation.statements.flat().filter((piece) => typeof piece === "string") : [];
  const captured = written
    .join(" ")
    .match(/\w+/g)
    ?.find((word) => macro?.parameters?.includes(word));
  if (captured)
    return refuse(`its C++ form uses the name ${captured}`, `Rename the macro's parameter ${captured}, and run again.`);
  return { asm, expressions, translation };
}

/** An instruction that would not be translated in any spelling keeps its own advice. */
function refusal(asm: AsmSource, reason: string, advice: string): Refused {
  const [instruction] = instructionNames(templateText(asm, " "));
  return {
    ok: false,
    instruction: instruction?.replace(/\.$/, ""),
    reason,
    advice: HOPELESS.test(instruction ?? "") ? adviceFor(instruction) : advice,
  };
}

/** Whether `#parameter` is a whole operand of integer code, and every use of the macro in this file passes a number. */
function isIntegerOperand({ tokens }: Reading, asm: AsmSource, hole: Hole, index: number): boolean {
  const [before, after] = [asm.template[index - 1], asm.template[index + 1]];
  if (typeof before !== "string" || typeof after !== "string" || !asm.macro) return false;
  if (!/[,+]\s*$/.test(before) || !/^\s*[,;\]]/.test(after)) return false;
  if (/\.b?f\d\d/.test(templateText(asm, "")) && !/^\s*\]/.test(after)) return false;
  const position = asm.macro.parameters?.indexOf(hole.spelling.slice(1)) ?? -1;
  const uses = tokens.find(asm.macro.name).filter((token) => tokens.wordBefore(token) !== "define");
  return uses.every((use) => {
    const argument = callAt(tokens, use)?.args[position];
    return !argument || INTEGER_EXPRESSION.test(tokens.words(argument).join(""));
  });
}

/** In a lambda, `return` would not leave the kernel. */
function isInKernel(file: AnalysedFile, { first }: AsmSource): boolean {
  const { tokens, outline } = file;
  const around = outline.functionAt(first);
  if (!around || !isMarked(file, around, "__global__")) return false;
  return outline.scopesAround(first).every(({ open }) => {
    const before = tokens.previous(open);
    if (open <= around.open || /^(?:[;{}:]|else|do)$/.test(tokens.word(before))) return true;
    return /^(?:if|for|while|switch|constexpr)$/.test(tokens.wordBefore(tokens.partner(before)));
  });
}

/** An asm statement writes a number to a pointer or an enum without a cast, and C++ does not. */
function kindOfOperand(file: AnalysedFile, expression: TokenRange): AsmOperand["declared"] {
  const type = expression.first === expression.last ? typeOf(file, expression) : undefined;
  if (type?.indirection !== 0) return undefined;
  const isNumber =
    type.meanings.length > 0 && type.meanings.every((name) => ARITHMETIC_TYPE.test(name) || name === "clock_t");
  return isNumber ? "arithmetic" : "other";
}
