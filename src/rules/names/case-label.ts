import type { AnalysedFile } from "../../model/analysed-file.js";
import { areCompiledTogether, type Branch, type TokenRange } from "../../scan/directives.js";
import { NONE, type Tokens } from "../../scan/tokens.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { targetOf, useOf } from "./targets.js";

interface Label extends TokenRange {
  name: string;
  value: string;
  branch?: Branch;
}

export const caseLabel: Rule = {
  id: "case-label",
  severity: "warning",
  summary: "Turns a case label that HIP lacks, or merges with another, into a comment",
  problem: "A switch cannot name a value that HIP does not have, or one value twice.",
  advice: "Where two labels became one and their code differs, check that the first one's code suits both.",
  example: { cuda: "case CUBLAS_STATUS_LICENSE_ERROR:", hip: "/* case CUBLAS_STATUS_LICENSE_ERROR: not in HIP */" },
  apply(file, out, options) {
    const { tokens } = file;
    const labelsBySwitch = new Map<number, Label[]>();
    for (const reference of file.referencesWhere(({ kind }) => kind === "constant" || kind === "macro")) {
      const { name, entry, first } = reference;
      const range = labelAt(file, first);
      if (!range || !file.branches.isLive(first)) continue;
      const target = targetOf(entry, options);
      const value = (target === entry.hip ? entry.sameValueAs : undefined) ?? target;
      const body = tokens.enclosing(range.first);
      const labels = labelsBySwitch.get(body) ?? [];
      labelsBySwitch.set(body, labels);
      const branch = tokens.branchOf(first);
      const twin = labels.find((label) => label.value === value && areCompiledTogether(label.branch, branch));
      if (value !== undefined && !twin) {
        labels.push({ first: range.first, last: range.last, name, value, branch });
        continue;
      }
      const reason = twin ? `the same as ${twin.value} in HIP` : "not in HIP";
      out.edit(replace(tokens.span(range), `/* ${spelled(tokens, range)} ${reason} */`));
      out.own(range);
      out.count(useOf(reference, value ?? "comment"));
      if (!twin) out.report(reference, `HIP has no ${name}, so its case label is now a comment`, { severity: "note" });
      else {
        const severity = shareCode(tokens, twin, range) ? "note" : "warning";
        out.report(reference, `${name} and ${twin.name} are one value in HIP; the first label takes both`, {
          severity,
        });
      }
    }
  },
};

/** `case NAME:`, or `MACRO(NAME)` where the macro is such a label with a `return`. */
function labelAt({ tokens, surroundings }: AnalysedFile, name: number): TokenRange | undefined {
  const before = tokens.previous(name);
  const after = tokens.next(name);
  if (tokens.word(before) === "case" && tokens.word(after) === ":") return { first: before, last: after };
  const macro = tokens.previous(before);
  if (tokens.word(before) !== "(" || tokens.word(after) !== ")" || tokens.enclosing(macro) === NONE) return undefined;
  const [{ parameters, body } = { parameters: undefined, body: [] }] = surroundings.macro(tokens.word(macro));
  const isArm =
    body[0] === "case" && body[1] === parameters?.[0] && body.some((word) => /^(?:return|break)$/.test(word));
  return isArm ? { first: macro, last: after } : undefined;
}

function spelled(tokens: Tokens, range: TokenRange): string {
  return tokens
    .words(range)
    .join("")
    .replace(/^case(?=.*:$)/, "case ");
}

function shareCode(tokens: Tokens, a: TokenRange, b: TokenRange): boolean {
  let at = a.first;
  while (at < b.first && tokens.word(at) === "case" && tokens.word(at + 2) === ":") at += 3;
  return at === b.first;
}
