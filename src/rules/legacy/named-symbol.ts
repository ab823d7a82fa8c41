import type { AnalysedFile } from "../../model/analysed-file.js";
import { typeOfVariable } from "../../model/expression-types.js";
import { variableAt } from "../../model/names.js";
import type { TokenRange } from "../../scan/directives.js";
import { callAt } from "../../scan/lists.js";
import { joinedStrings } from "../../scan/strings.js";
import { TokenKind } from "../../scan/tokens.js";
import { replace } from "../../text/edits.js";
import { lastAtOrBefore } from "../../text/lines.js";
import { SYMBOL_POSITIONS } from "../calls/symbol-calls.js";
import type { Rule, RuleOutput } from "../rule.js";

interface Parameter {
  position: number;
  /** The words that mark the declaration of what it names. */
  marks: string[];
  /** What goes in front of the name, and behind it. */
  around?: string[];
}

const VARIABLE = ["__constant__", "__device__", "__managed__"];
const KERNEL = ["__global__"];

/** Until CUDA 5.0, these calls also took the symbol's name as a string. */
const PARAMETERS: Record<string, Parameter> = {
  ...Object.fromEntries(
    Object.entries(SYMBOL_POSITIONS).map(([call, position]) => [
      call,
      { position, marks: VARIABLE, around: ["HIP_SYMBOL(", ")"] },
    ]),
  ),
  cudaGetTextureReference: { position: 1, marks: ["texture"], around: ["&"] },
  cudaGetSurfaceReference: { position: 1, marks: ["surface"], around: ["&"] },
  cudaFuncGetAttributes: { position: 1, marks: KERNEL },
  cudaFuncSetCacheConfig: { position: 0, marks: KERNEL },
  cudaFuncSetSharedMemConfig: { position: 0, marks: KERNEL },
  cudaLaunch: { position: 0, marks: KERNEL },
};

const CALLS = Object.keys(PARAMETERS);

export const namedSymbol: Rule = {
  id: "named-symbol",
  severity: "error",
  summary: "Replaces a string that names a device variable, texture or kernel by the symbol itself",
  problem: "HIP takes the string's address for the symbol's. The call compiles, and fails when it runs.",
  advice: "Pass the variable or kernel itself, from a place where its declaration is visible.",
  example: { cuda: 'cudaMemcpyToSymbol("gain", &g, 4);', hip: "hipMemcpyToSymbol(HIP_SYMBOL(gain), &g, 4);" },
  apply(file, out) {
    const { tokens } = file;
    for (const { name, last } of file.referencesTo(CALLS)) {
      const parameter = PARAMETERS[name];
      const argument = parameter && callAt(tokens, last)?.args[parameter.position];
      if (!argument || file.ownership.declarationAt(last)) continue;
      const isStringified = tokens.word(argument.first) === "#" && argument.last === argument.first + 1;
      const isLiteral =
        tokens.kind(argument.first) === TokenKind.String &&
        joinedStrings(tokens, argument.first).last === argument.last;
      if (isLiteral) unquote(file, out, argument, parameter);
      else if (isStringified)
        out.edit(replace(tokens.span(argument), symbolFor(parameter, tokens.word(argument.last))));
      else if (isText(file, argument))
        out.report(argument, `${name} is given a name as text, which HIP cannot look up`);
    }
  },
};

function symbolFor({ around: [before = "", after = ""] = [] }: Parameter, name: string): string {
  return before + name + after;
}

function unquote(file: AnalysedFile, out: RuleOutput, literal: TokenRange, parameter: Parameter): void {
  const { marks } = parameter;
  const { tokens, facts, surroundings } = file;
  const name = joinedStrings(tokens, literal.first).value;
  const isSpelledAsInCode = /^[A-Za-z_]\w*(?:::\w+)*$/.test(name) && !name.startsWith("_Z");
  const uses = tokens.find(name.slice(name.lastIndexOf(":") + 1));
  // A macro's body may be expanded anywhere below it.
  const isEarlier = (token: number): boolean => token < literal.first || !!tokens.directiveOf(literal.first);
  const isDeclared = uses.some((token) => isEarlier(token) && isMarkedDeclaration(file, token, marks));
  const mayBeIncluded =
    facts.isDeviceSource &&
    (surroundings.files.slice(1).some((other) => other.isDeviceSource) || file.language !== "cuda") &&
    !uses.some((token) => isMarkedDeclaration(file, token, marks));
  if (!isSpelledAsInCode || !(isDeclared || mayBeIncluded)) {
    out.report(literal, `HIP cannot look up "${name}", and no symbol of that name is declared above`);
    return;
  }
  const scope = !name.includes("::") && isHidden(file, uses, literal.first) ? "::" : "";
  out.edit(replace(tokens.span(literal), symbolFor(parameter, scope + name)));
  if (isDeclared) out.report(literal, `${name} is now passed itself, not by name`, { severity: "note" });
  else out.report(literal, `${name} is now passed itself: check that an include declares it`, { severity: "warning" });
}

function isMarkedDeclaration({ tokens, outline, surroundings }: AnalysedFile, token: number, marks: string[]): boolean {
  if (outline.functionAt(token) || tokens.word(tokens.enclosing(token)) === "(") return false;
  const words = tokens.words({ first: outline.statementStart(token), last: token - 1 });
  return words.some((word) => surroundings.expandsTo(word, marks));
}

/** Whether a parameter, local variable or member may take the name here. A string never meant those. */
function isHidden(file: AnalysedFile, uses: readonly number[], at: number): boolean {
  const around = file.outline.functionAt(at);
  if (!around) return false;
  const isMethod = !!around.owner || file.outline.scopesAround(at).some(({ kind }) => kind === "class");
  return isMethod || lastAtOrBefore(uses, at - 1) > lastAtOrBefore(uses, around.first - 1);
}

/** A `char` pointer or array of the function's own, a `c_str()`, or a macro for a string. */
function isText(file: AnalysedFile, { first, last }: TokenRange): boolean {
  const { tokens, surroundings } = file;
  if (tokens.word(last - 2) === "c_str" && last - 2 > first) return true;
  if (first !== last || !tokens.isName(first)) return false;
  if (surroundings.macro(tokens.word(first)).some(({ body }) => body[0]?.startsWith('"'))) return true;
  const variable = variableAt(file, first);
  const type = variable?.last === undefined ? undefined : typeOfVariable(variable);
  return type?.name === "char" && type.indirection === 1;
}
