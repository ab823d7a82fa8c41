import type { AnalysedFile } from "../../model/analysed-file.js";
import { declaratorAt } from "../../model/declarator.js";
import { variableAt } from "../../model/names.js";
import { hasSpecifier } from "../../model/variables.js";
import { callAt } from "../../scan/lists.js";
import { insert, wrap } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { SYMBOL_POSITIONS } from "./symbol-calls.js";

const ON_DEVICE = ["__constant__", "__device__"];
const PER_THREAD = /default-stream[=\s"]+per-thread|_API_PER_THREAD_DEFAULT_STREAM/;
const CALLS = Object.keys(SYMBOL_POSITIONS);

export const symbolArgument: Rule = {
  id: "symbol-argument",
  severity: "note",
  summary: "Puts HIP_SYMBOL around the variable that a symbol call names",
  problem:
    "On AMD the call takes the variable, and on HIP's NVIDIA back end its address. A static one is also marked as used, or clang loses it under -fgpu-rdc.",
  advice: "Nothing to do.",
  example: { cuda: "cudaMemcpyToSymbol(rate, &x, 4);", hip: "hipMemcpyToSymbol(HIP_SYMBOL(rate), &x, 4);" },
  apply(file, out, { keepCuda }) {
    const { tokens } = file;
    if (!file.isSeenByNvcc()) return;
    const statics = new Set<number>();
    let isPerThread: boolean | undefined;
    for (const { name, last } of file.referencesTo(CALLS)) {
      const symbol = callAt(tokens, last)?.args[SYMBOL_POSITIONS[name] ?? 0];
      if (!symbol || !/^(?:::)?(?:\w+::)*[A-Za-z_]\w*$/.test(tokens.words(symbol).join(""))) continue;
      if (holdsAnAddress(file, symbol.last)) continue;
      isPerThread ??= usesPerThreadStreams(file);
      if (isPerThread) out.edit(wrap(tokens.span(symbol), "(const void *)&(", ")"));
      else if (!keepCuda) out.edit(wrap(tokens.span(symbol), "HIP_SYMBOL(", ")"));
      const keyword = staticKeywordOf(file, symbol.last);
      if (keyword !== undefined) statics.add(keyword);
    }
    for (const keyword of statics) out.edit(insert(tokens.end(keyword), " __attribute__((used))"));
  },
};

/** With a default stream for each thread, HIP has only the form of these calls that takes an address. */
function usesPerThreadStreams({ path, project, surroundings }: AnalysedFile): boolean {
  return (
    surroundings.macro("CUDA_API_PER_THREAD_DEFAULT_STREAM").length > 0 ||
    project.buildTextsAbove(path).some((text) => PER_THREAD.test(text))
  );
}

/** A local pointer or a parameter is no symbol itself, and a macro or its parameter may be anything. */
function holdsAnAddress(file: AnalysedFile, token: number): boolean {
  const { tokens } = file;
  const name = tokens.word(token);
  if (tokens.directiveOf(token)?.macro?.parameters?.includes(name)) return true;
  if (file.surroundings.macro(name).some(({ body }) => !/^\w+$/.test(body.join("")))) return true;
  const variable = variableAt(file, token);
  return (
    variable?.last !== undefined &&
    !declaratorAt(file, variable.token).isReference &&
    !hasSpecifier(variable, ...ON_DEVICE)
  );
}

function staticKeywordOf(file: AnalysedFile, use: number): number | undefined {
  const variable = variableAt(file, use);
  if (variable?.home !== file || variable.last !== undefined || !hasSpecifier(variable, ...ON_DEVICE)) return undefined;
  const first = file.outline.statementStart(variable.token);
  const words = file.tokens.words({ first, last: variable.token });
  return words.includes("static") && !words.includes("used") ? first + words.indexOf("static") : undefined;
}
