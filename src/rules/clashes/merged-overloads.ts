import { isConditional } from "../../facts/declarations.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { areCompiledTogether, isWithin } from "../../scan/directives.js";
import type { Rule, RuleOutput } from "../rule.js";
import { type Signature, signatureAt, underCondition } from "./signatures.js";

interface Overload {
  token: number;
  signature: Signature;
  /** The parameter types as CUDA has them. */
  types: string[];
}

/** Definitions with one signature, in different branches. */
const MOST_VARIANTS = 16;

export const mergedOverloads: Rule = {
  id: "merged-overloads",
  severity: "error",
  summary: "Reports overloads that become one function because two CUDA types are one in HIP",
  problem: "CUresult and cudaError_t are both hipError_t, for one, so the function is defined twice.",
  advice: "Keep one of the two, or give them different names. One that does the same is left out for you.",
  example: { cuda: "void check(cudaError_t);\nvoid check(CUresult);", hip: "void check(hipError_t);" },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens, outline, branches } = file;
    const seen = new Map<string, Overload[]>();
    const lists = file
      .referencesWhere(({ kind }) => kind === "type")
      .map(({ first }) => tokens.enclosing(first))
      .filter((open) => tokens.word(open) === "(" && tokens.wordAfter(tokens.partner(open)) !== ";");
    for (const open of new Set(lists)) {
      const token = tokens.previous(open);
      if (!tokens.isName(token) || tokens.find(tokens.word(token)).length < 2 || !branches.isLive(token)) continue;
      const signature = tokens.directiveOf(token) ? undefined : signatureAt(file, token, open);
      if (!signature?.body) continue;
      const types = signature.parameters.map(({ type, pointers }) => type + "*".repeat(pointers));
      const scope = outline.scopesAround(token).map(({ name }) => name);
      const owner = tokens.wordBefore(token) === "::" ? tokens.word(token - 2) : "";
      const key = [...scope, owner, tokens.word(token), ...types.map((type) => inHip(file, type))].join();
      const overload = { token, signature, types };
      const earlier = seen.get(key) ?? [];
      const twin = earlier.find(
        (other) =>
          other.types.join() !== types.join() &&
          areCompiledTogether(tokens.branchOf(other.token), tokens.branchOf(token)),
      );
      if (twin) settle(file, twin, overload, out);
      else if (earlier.length < MOST_VARIANTS) seen.set(key, [...earlier, overload]);
    }
  },
};

function inHip({ names }: AnalysedFile, text: string): string {
  return text.replace(/\w+/g, (word) => names.get(word)?.hip ?? word);
}

/** The body in HIP's names, with the parameters numbered. */
function meaning(file: AnalysedFile, { body, parameters, specifiers }: Signature): string {
  const names = parameters.map(({ name }) => name);
  const words = [...specifiers, ...(body ? file.tokens.words(body) : [])];
  return words.map((word) => (names.includes(word) ? `$${names.indexOf(word)}` : inHip(file, word))).join(" ");
}

function settle(file: AnalysedFile, first: Overload, second: Overload, out: RuleOutput): void {
  const { tokens } = file;
  const [outer, inner] = [tokens.branchOf(first.token), tokens.branchOf(second.token)];
  const index = second.types.findIndex((type, at) => type !== first.types[at]);
  const [a = "", b = ""] = [first.types[index], second.types[index]];
  const message = `${tokens.word(second.token)} is defined twice in HIP, where ${a} and ${b} are both ${inHip(file, b)}`;
  if (isWithin(inner, outer) && meaning(file, first.signature) === meaning(file, second.signature)) {
    out.edit(
      ...underCondition(
        file,
        second.signature,
        "#ifndef __HIP_PLATFORM_AMD__ // There it is the same as an earlier overload",
      ),
    );
    out.report(second.token, `${message}; they do the same, so this one is left out`, { severity: "note" });
  } else if (inner === outer || !isConditional(tokens, inner)) out.report(second.token, message);
  else {
    out.report(second.token, `${message}, if both conditions hold`, { severity: "warning" });
    const switches = [outer, inner].map(
      (branch) =>
        /^# (?:ifdef|if defined \(?) ?(\w+) ?\)?$/.exec(branch ? tokens.words(branch.opener).join(" ") : "")?.[1],
    );
    for (const macro of switches) if (macro) out.reportWhereDefined(macro, `with this macro, ${message}`);
  }
}
