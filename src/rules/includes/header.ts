import type { Include } from "../../facts/includes.js";
import { toolkitHeader } from "../../mappings/headers.js";
import { loadTable } from "../../mappings/tables.js";
import type { HeaderMapping } from "../../mappings/types.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { TokenRange } from "../../scan/directives.js";
import { type Branch, isWithin } from "../../scan/directives.js";
import { TokenKind, type Tokens } from "../../scan/tokens.js";
import type { Use } from "../../text/draft.js";
import { type Edit, replace } from "../../text/edits.js";
import { indentAt } from "../../text/lines.js";
import { picked } from "../../text/lists.js";
import type { Rule, RuleOptions, RuleOutput } from "../rule.js";
import { LineOrder, linesAt, removeDirective } from "./placement.js";

/** A header or macro that the file already has, and the branch that has it. */
type Present = { name: string; branch?: Branch }[];

export const header: Rule = {
  id: "header",
  severity: "note",
  summary: "Includes ROCm's headers in place of CUDA's, once each, with the macros that they need",
  problem: "CUDA's headers are not installed with ROCm.",
  advice: "Nothing to do. A header that the project has itself stays the project's.",
  example: { cuda: "#include <cufft.h>", hip: "#include <hipfft/hipfft.h>" },
  keepCuda: "generated",
  apply(file, out, options) {
    const present: Present = [];
    for (const include of file.facts.includes) {
      const { name, mapping, token, directive } = include;
      if (file.branches.isLeftAlone(token)) continue;
      if (!mapping) out.unlessOwned(token, () => present.push({ name, branch: directive.branch }));
      else if (headerTarget(mapping, options) !== undefined || mapping.support) {
        out.count(headerUse(name, mapping, true));
        if (mapping.support) out.needs(mapping.support, token);
        out.unlessOwned(token, () => out.edit(...includeEdits(file, include, mapping, present, options)));
      }
    }
    translateProbes(file, out, options);
  },
};

export function headerTarget(mapping: HeaderMapping, options: RuleOptions): string | undefined {
  return (options.roc && !mapping.support ? mapping.roc : undefined) ?? mapping.hip;
}

export function headerUse(name: string, mapping: HeaderMapping, converted: boolean): Use {
  const table = loadTable(mapping.table);
  const { category = "include", since, hip, library = table.library } = mapping;
  return { name, category, api: table.api, converted, target: hip, library, since };
}

function includeEdits(
  file: AnalysedFile,
  include: Include,
  mapping: HeaderMapping,
  present: Present,
  options: RuleOptions,
): Edit[] {
  const { tokens, text } = file;
  const { directive, token, isAngled } = include;
  const isNew = (name: string): boolean => {
    if (present.some((one) => one.name === name && isWithin(directive.branch, one.branch))) return false;
    present.push({ name, branch: directive.branch });
    return true;
  };
  const target = headerTarget(mapping, options);
  const includedLater = (name: string): boolean =>
    file.facts.includes.some((other) => other.name === name && other.directive.branch === directive.branch);
  const also = (mapping.also ?? []).filter((name) => target !== include.name || !includedLater(name));
  const [main, ...others] = [...(target === undefined ? [] : [target]), ...also].filter(isNew);
  if (main === undefined) return target === include.name ? [] : [removeDirective(tokens, directive)];
  const indent = indentAt(text, tokens.start(directive.first));
  const defines = (target === mapping.hip ? mapping.defines : mapping.rocDefines) ?? [];
  const before = defines
    .filter((name) => !tokens.has(name) && isNew(name))
    .flatMap((name) => [`#ifndef ${name}`, `#define ${name}`, "#endif"].map((line) => indent + line));
  const after = others.map((name) => `${indent}#include <${name}>`);
  return [
    ...(before.length > 0 ? [linesAt(text, directive.start, before, LineOrder.Blank)] : []),
    ...(main === include.name ? [] : [replace(tokens.span(token), isAngled ? `<${main}>` : `"${main}"`)]),
    ...(after.length > 0 ? [linesAt(text, directive.end, after, LineOrder.Library)] : []),
  ];
}

/** `__has_include(<cuda_fp16.h>)` asks for the header that the include behind it will name. */
function translateProbes({ tokens }: AnalysedFile, out: RuleOutput, options: RuleOptions): void {
  for (const { range, name, mapping } of probesIn(tokens)) {
    const target = mapping && headerTarget(mapping, options);
    out.own(range);
    if (target && !name.includes(target)) out.edit(replace(tokens.span(range), `<${target}>`));
  }
}

export function probesIn(tokens: Tokens): { range: TokenRange; name: string; mapping?: HeaderMapping }[] {
  return picked(tokens.find("__has_include"), (probe) => {
    const range = { first: probe + 2, last: tokens.partner(probe + 1) - 1 };
    if (range.last < range.first || tokens.kind(range.first) === TokenKind.Name) return undefined;
    const name = tokens.source(range).slice(1, -1);
    return { range, name, mapping: toolkitHeader(name) };
  });
}
