import type { AnalysedFile } from "../../model/analysed-file.js";
import { typeOf } from "../../model/expression-types.js";
import { withAliases } from "../../model/typed-names.js";
import {
  ARITHMETIC_TYPE,
  COMPLEX_TYPE,
  plainType,
  typeNamed,
  VECTOR_TYPE,
  vectorMeaningsOf,
} from "../../model/types.js";
import type { TokenRange } from "../../scan/directives.js";
import { initialisersAfter } from "../../scan/initialisers.js";
import { itemsIn, skip } from "../../scan/lists.js";
import { insert, replace } from "../../text/edits.js";
import { joined } from "../../text/lists.js";
import type { Rule, RuleOutput } from "../rule.js";

const ZERO = /^0\.?0*[fu]?$/i;

export const vectorInitialiser: Rule = {
  id: "vector-initialiser",
  severity: "note",
  summary: "Fills up a short initialiser of float4 and its like with zeros",
  problem: "CUDA sets the elements that are left out to 0. HIP refuses, or repeats a single value in them all.",
  advice: "Nothing to do.",
  example: { cuda: "float3 up{1};", hip: "float3 up{1, 0, 0};" },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens } = file;
    if (file.language === "c" || !file.surroundings.isCuda) return;
    for (const type of tokens.findAny(namesOfVectors(file)).filter((token) => tokens.wordBefore(token) !== "::")) {
      const lists = initialisersAfter(tokens, type);
      const size = lists.length > 0 ? sizeOfVector(file, type) : 0;
      for (const open of lists) fillUp(file, open, size, out);
      const zero = zeroFillingArray(file, type);
      if (zero && sizeOfVector(file, type) > 1) out.edit(replace(tokens.span(zero), "{}"));
    }
  },
};

function namesOfVectors(file: AnalysedFile): Set<string> {
  const spelled = [file.tokens.names, ...file.surroundings.files.map(({ aliasesOf }) => [...aliasesOf.keys()])];
  return withAliases(
    file,
    joined(spelled).filter((name) => VECTOR_TYPE.test(name) || COMPLEX_TYPE.test(name)),
  );
}

/** 0 unless the name stands for a vector of one size in every build. */
function sizeOfVector(file: AnalysedFile, name: number): number {
  const type = typeNamed(file, [name]);
  const vectors = vectorMeaningsOf(type);
  const sizes = new Set(vectors.map((one) => Number(one.at(-1))));
  return sizes.size === 1 && vectors.length === type?.meanings.length ? Math.max(...sizes) : 0;
}

function fillUp(file: AnalysedFile, open: number, size: number, out: RuleOutput): void {
  const { tokens } = file;
  const items = itemsIn(tokens, open);
  const last = items.at(-1);
  if (!last || items.length >= size || tokens.word(last.first) === ".") return;
  // The body of a function that returns a vector may look like a list.
  if (tokens.words(last).includes(";")) return;
  // A single item may be another vector, which is copied.
  const only = items.length === 1 ? typeOf(file, last) : plainType("int");
  if (only?.meanings.length && only.meanings.every((name) => ARITHMETIC_TYPE.test(name)))
    out.edit(insert(tokens.end(last.last), ", 0".repeat(size - items.length)));
  else if (!only?.meanings.length) {
    const message = `if ${tokens.source(last)} is a number, HIP repeats it in every element, where CUDA sets the others to 0`;
    out.report(last, message, { severity: "warning", advice: "If it is a number, write the zeros out." });
  }
}

/** The braces of `float4 list[8] = {0}`. */
function zeroFillingArray({ tokens }: AnalysedFile, type: number): TokenRange | undefined {
  let value = type + 2;
  while (tokens.word(value) === "[") value = skip(tokens, value);
  const open = tokens.word(value) === "=" ? value + 1 : value;
  const clearsArray = value > type + 2 && tokens.word(type + 3) !== "]" && tokens.partner(open) === open + 2;
  return clearsArray && tokens.word(open) === "{" && ZERO.test(tokens.word(open + 1))
    ? { first: open, last: open + 2 }
    : undefined;
}
