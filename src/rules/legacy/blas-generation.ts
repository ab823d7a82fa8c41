import { Names } from "../../mappings/tables.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Reference } from "../../model/references.js";
import { callAt } from "../../scan/lists.js";
import { supply } from "../names/targets.js";
import type { Rule } from "../rule.js";
import { firstApiArity } from "./blas-arity.js";

export const blasGeneration: Rule = {
  id: "blas-generation",
  severity: "note",
  summary: "Tells the first cuBLAS API from the second by the number of arguments, where the includes do not",
  problem: "Both APIs use the same names, and a file often gets its cuBLAS header from the file that includes it.",
  advice: "Nothing to do.",
  example: { cuda: "sum = cublasSasum(n, x, 1);", hip: "sum = hipifyBlasSasum(n, x, 1);" },
  apply(file, out) {
    for (const reference of file.referencesWhere(({ table }) => table === "blas")) {
      const first = Names.under(["legacy-cublas"]).get(reference.name);
      const second = Names.under([]).get(reference.name);
      if (!first || !second || first.hip === second.hip) continue;
      // cublasStatus has no twin in the second API.
      const wanted = second.hip === undefined ? first : { first, second, unknown: undefined }[apiOf(file, reference)];
      if (wanted?.hip && wanted.hip !== reference.entry.hip)
        supply(file, out, reference, wanted.hip, wanted.kind === "type" ? undefined : wanted.support);
    }
  },
};

function apiOf({ tokens, surroundings }: AnalysedFile, { name, last }: Reference): "first" | "second" | "unknown" {
  const args = callAt(tokens, last)?.args;
  const arity = firstApiArity(name);
  if (!args || arity === undefined || args.length < arity) return "unknown";
  if (args.length > arity) return "second";
  const standsForSeveral = (word: string): boolean =>
    word === "__VA_ARGS__" || surroundings.macro(word).some(({ body }) => hasOuterComma(body));
  return args.some(({ first }) => standsForSeveral(tokens.word(first))) ? "unknown" : "first";
}

function hasOuterComma(words: string[]): boolean {
  let depth = 0;
  for (const word of words) {
    if (word === "," && depth === 0) return true;
    depth += Number(word === "(") - Number(word === ")");
  }
  return false;
}
