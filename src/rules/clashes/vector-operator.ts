import type { AnalysedFile } from "../../model/analysed-file.js";
import { tokensOf, typeNamed, vectorMeaningsOf } from "../../model/types.js";
import { callAt } from "../../scan/lists.js";
import { picked } from "../../text/lists.js";
import type { Rule } from "../rule.js";
import { isPreferred, type Parameter, prefer, type Signature, signatureAt, underCondition } from "./signatures.js";

/** HIP's other operators are templates, which give way to the project's by themselves. */
const CLASHING = /^(?:[*/]|[-+*/]=)$/;
const INLINE = /^_*(?:force)?inline_*$|^static$/;

export const vectorOperator: Rule = {
  id: "vector-operator",
  severity: "warning",
  summary: "Keeps a project's operators on float3 and its like from clashing with HIP's",
  problem: "HIP defines *, /, +=, -=, *= and /= element by element. A complex product is something else.",
  advice:
    "hipcc calls yours. g++ finds the call ambiguous: in its files, call a named function instead. If yours is in a " +
    "namespace, copy an element of a thrust::device_vector into a variable before you use it as an operand.",
  example: {
    cuda: "float2 operator*(float2 a, float2 b) { return cuCmulf(a, b); }",
    hip: "HIPIFY_PREFERRED float2 operator*(float2 a, float2 b) { return hipCmulf(a, b); }",
  },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens, surroundings } = file;
    if (!surroundings.isCuda && file.language !== "header") return;
    const clashes = picked(tokens.find("operator"), (token) => clashAt(file, token));
    const hasPrototypes = clashes.some(({ signature }) => !signature.body);
    for (const { token, signature, size } of clashes) {
      const symbol = tokens.word(token + 1);
      const isSame = isElementwise(tokens.words(signature.body ?? { first: -1, last: -1 }), signature, symbol, size);
      const isInline = signature.specifiers.some((word) => INLINE.test(word));
      if (isSame && isInline && !hasPrototypes && !tokens.directiveOf(token)) {
        out.edit(...underCondition(file, signature, "#ifndef __HIP_PLATFORM_AMD__ // HIP has this operator"));
        out.report(token, `HIP's operator${symbol} does the same, and takes its place`, { severity: "note" });
        continue;
      }
      prefer(file, signature, out);
      const differs = !isSame && signature.body && /[*/]/.test(symbol);
      if (differs && file.project.filesSpelling("thrust/").length > 0) out.needs("vector_proxies.h", signature.first);
      const message = `HIP has its own operator${symbol}, which works element by element; this one is marked to win`;
      out.report(token, message, { severity: differs ? "warning" : "note" });
    }
  },
};

function clashAt(file: AnalysedFile, token: number): { token: number; signature: Signature; size: number } | undefined {
  const { tokens, branches } = file;
  if (!CLASHING.test(tokens.word(token + 1)) || branches.isLeftAlone(token)) return undefined;
  const signature = signatureAt(file, token, token + 2);
  const [left, right] = signature?.parameters ?? [];
  if (!signature || !left || !right || isPreferred(signature) || signature.specifiers.includes("template"))
    return undefined;
  const [a, b] = [vectorsOf(file, token, left), vectorsOf(file, token, right)];
  const shared = a.find((type) => b.includes(type));
  return shared ? { token, signature, size: Number(shared.at(-1)) } : undefined;
}

/** The vector types of CUDA's that a type may be. In a macro, a parameter is whatever the file passes for it. */
function vectorsOf(file: AnalysedFile, token: number, { type, spelling }: Parameter): string[] {
  const { tokens } = file;
  const macro = tokens.directiveOf(token)?.macro;
  const position = macro?.parameters?.indexOf(type) ?? -1;
  const passed =
    position < 0 ? [] : picked(tokens.find(macro?.name ?? ""), (use) => callAt(tokens, use)?.args[position]);
  return [spelling, ...passed.map(tokensOf)].flatMap((one) => vectorMeaningsOf(typeNamed(file, one)));
}

function isElementwise(words: string[], { parameters }: Signature, symbol: string, size: number): boolean {
  const [a, b] = parameters.map(({ name }) => name);
  const sign = `\\${symbol[0]}`;
  const each = (form: (c: string) => string, joint: string): string => [..."xyzw".slice(0, size)].map(form).join(joint);
  const result = (c: string): string => `${a} \\. ${c} ${sign} ${b} \\. ${c}`;
  const list = `(?:(?:make_)?\\w+ )?[({] ${each(result, " , ")} [)}]`;
  const forms = symbol.endsWith("=")
    ? [`${each((c) => `${a} \\. ${c} (?:${sign}= ${b} \\. ${c}|= ${result(c)}) ;`, " ")}(?: return ${a} ;)?`]
    : [
        `return ${list} ;`,
        `\\w+ (\\w+) (?:= )?${list} ; return \\1 ;`,
        `\\w+ (\\w+) ; ${each((c) => `\\1 \\. ${c} = ${result(c)} ;`, " ")} return \\1 ;`,
      ];
  const calledNames = words.filter((_, at) => words[at + 1] === "(" && words[at] !== "return");
  const callsOnlyMakers = calledNames.every((name) => /^make_/.test(name) || name === parameters[0]?.type);
  return callsOnlyMakers && forms.some((form) => new RegExp(`^${form}$`).test(words.join(" ")));
}
