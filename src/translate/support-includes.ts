// Includes, or inlines, the support headers that the rules asked for.

import { IF_AMD } from "../keep/both-ways.js";
import { SUPPORT_FOLDER, supportFolderFrom } from "../mappings/support-folder.js";
import type { AnalysedFile } from "../model/analysed-file.js";
import { firstTokenOf, LineOrder, linesAt, linesBefore } from "../rules/includes/placement.js";
import { type Branch, isWithin } from "../scan/directives.js";
import { NONE, type Tokens } from "../scan/tokens.js";
import type { Draft } from "../text/draft.js";
import type { Edit } from "../text/edits.js";
import type { RuleInfo } from "../text/findings.js";
import { addTo, picked } from "../text/lists.js";
import type { Needs } from "./run-rules.js";
import { inlinedText, isSupportName, supportGuard } from "./support-files.js";

export const supportHeader: RuleInfo = {
  id: "support-header",
  severity: "note",
  summary: "Includes a small header that supplies what HIP lacks",
  problem: "HIP has no name for this, or gives it another meaning.",
  advice: `Keep ${SUPPORT_FOLDER}/ with the sources. It needs no build flag.`,
};

/** A `guarded` include is read only by a build for AMD. */
export function includeSupport(
  file: AnalysedFile,
  needs: Needs,
  draft: Draft,
  form: "include" | "guarded" | "inline",
): void {
  if (needs.size === 0) return;
  const { tokens, path } = file;
  const byBranch = new Map<Branch | undefined, string[]>();
  for (const [header, uses] of [...needs].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const branch = branchHolding(tokens, uses);
    if (isPresent(file, header, branch)) continue;
    addTo(byBranch, branch, header);
    const first = uses.reduce((a, b) => Math.min(a, b));
    draft.report(supportHeader, tokens.span(first), `this needs the support header ${header}`);
  }
  const folder = supportFolderFrom(path);
  for (const [branch, headers] of byBranch) {
    const done = new Set<string>();
    const lines =
      form === "inline"
        ? headers
            .map((header) => inlinedText(header, done))
            .join("")
            .trimEnd()
            .split("\n")
        : headers.map((header) => `#include "${folder}/${header}"`);
    draft.edit(supportHeader, ...place(file, branch, form === "guarded" ? [IF_AMD, ...lines, "#endif"] : lines));
  }
}

function isPresent({ facts, tokens }: AnalysedFile, header: string, branch: Branch | undefined): boolean {
  if (tokens.has(supportGuard(header))) return true;
  return facts.includes.some(
    ({ name, directive }) =>
      name.endsWith(`${SUPPORT_FOLDER}/${header}`) && isWithin(branch, outsideGuard(tokens, directive.branch)),
  );
}

function outsideGuard(tokens: Tokens, branch: Branch | undefined): Branch | undefined {
  return branch && tokens.source(branch.opener) === IF_AMD ? branch.chain.parent : branch;
}

/** The innermost branch outside all braces that holds every use, so that builds without it need no HIP. */
function branchHolding(tokens: Tokens, uses: number[]): Branch | undefined {
  const holdsAll = (branch: Branch): boolean => uses.every((use) => branch.first <= use && use <= branch.last);
  let branch = tokens.branchOf(uses[0] ?? 0);
  while (branch && !(holdsAll(branch) && startsDeclarations(tokens, branch))) branch = branch.chain.parent;
  return branch;
}

function startsDeclarations(tokens: Tokens, { opener }: Branch): boolean {
  let before = opener.first - 1;
  while (tokens.directiveOf(before)) before--;
  return tokens.bracketAround(opener) === NONE && (before < 0 || /^[;}]$/.test(tokens.word(before)));
}

/** Behind the system headers that open the branch, and before anything of the project's. */
function place(file: AnalysedFile, branch: Branch | undefined, lines: string[]): Edit[] {
  const first = firstTokenOf(file.tokens, branch);
  let next = first;
  for (const { directive, resolved, isAngled, mapping } of file.facts.includes) {
    if (directive.first === next && !resolved && (isAngled || mapping)) next = directive.last + 1;
  }
  const previous = next > first ? file.tokens.directiveOf(next - 1) : undefined;
  if (previous) return [linesAt(file.text, previous.end, lines, LineOrder.Support)];
  return linesBefore(file, first, lines, LineOrder.Support);
}

/** Those that an earlier run included. They are written again, in case they are missing or old. */
export function includedSupport({ facts, path }: AnalysedFile): string[] {
  const folder = `${supportFolderFrom(path)}/`;
  return picked(facts.includes, ({ name }) =>
    name.startsWith(folder) && isSupportName(name.slice(folder.length)) ? name.slice(folder.length) : undefined,
  );
}
