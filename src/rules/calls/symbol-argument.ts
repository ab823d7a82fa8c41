import type { AnalysedFile } from "../../facts/analysed-file.js";
import { declaredKindAt } from "../../parse/declarators.js";
import { callAt } from "../../scan/lists.js";
import { insert, wrap } from "../../text/edits.js";
import { lastAtOrBefore } from "../../text/lines.js";
import type { Rule } from "../rule.js";
import { SYMBOL_POSITIONS } from "./symbol-calls.js";

const CALLS = Object.keys(SYMBOL_POSITIONS);

export const symbolArgument: Rule = {
  id: "symbol-argument",
  severity: "note",
  summary: "Puts HIP_SYMBOL around the variable that a symbol call names",
  problem:
    "On AMD the call takes the variable, and on HIP's NVIDIA back end its address. A static one is also marked as used, or clang loses it under -fgpu-rdc.",
  advice: "Nothing to do.",
  example: { cuda: "cudaMemcpyToSymbol(rate, &x, 4);", hip: "hipMemcpyToSymbol(HIP_SYMBOL(rate), &x, 4);" },
  apply(file, out) {
    const { tokens } = file;
    if (!file.isSeenByNvcc()) return;
    const statics = new Set<number>();
    for (const { name, last } of file.referencesTo(CALLS)) {
      const symbol = callAt(tokens, last)?.args[SYMBOL_POSITIONS[name] ?? 0];
      if (!symbol || out.isClaimed(last) || !/^(?:::)?(?:\w+::)*[A-Za-z_]\w*$/.test(tokens.words(symbol).join("")))
        continue;
      if (holdsAnAddress(file, symbol.last)) continue;
      out.edit(wrap(tokens.span(symbol), "HIP_SYMBOL(", ")"));
      const keyword = staticKeywordOf(file, symbol.last);
      if (keyword !== undefined) statics.add(keyword);
    }
    for (const keyword of statics) out.edit(insert(tokens.end(keyword), " __attribute__((used))"));
  },
};

/** A local pointer or a parameter is no symbol itself, and a macro or its parameter may be anything. */
function holdsAnAddress(file: AnalysedFile, token: number): boolean {
  const { tokens, outline } = file;
  const name = tokens.word(token);
  if (tokens.directiveOf(token)?.macro?.parameters?.includes(name)) return true;
  if (file.surroundings.macro(name).some(({ body }) => !/^\w+$/.test(body.join("")))) return true;
  const around = outline.functionAt(token);
  const mentions = tokens.find(name);
  const first = around && mentions[lastAtOrBefore(mentions, around.first - 1) + 1];
  const earlier = first === token ? undefined : first;
  return earlier !== undefined && tokens.wordBefore(earlier) !== "&" && declaredKindAt(file, earlier) === "variable";
}

function staticKeywordOf({ tokens, outline }: AnalysedFile, use: number): number | undefined {
  const [declaration = use] = tokens.find(tokens.word(use));
  if (declaration === use || tokens.directiveOf(declaration) || outline.functionAt(declaration)) return undefined;
  const first = outline.statementStart(declaration);
  const words = tokens.words({ first, last: declaration });
  const isOnDevice = words.includes("__constant__") || words.includes("__device__");
  return isOnDevice && words.includes("static") && !words.includes("used")
    ? first + words.indexOf("static")
    : undefined;
}
