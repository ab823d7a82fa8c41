import { DEVICE_TABLE, type NameEntry } from "../../mappings/tables.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Reference } from "../../model/references.js";
import type { Source } from "../../parse/source.js";
import type { Tokens } from "../../scan/tokens.js";
import type { Use } from "../../text/draft.js";
import { replace } from "../../text/edits.js";
import type { RuleOptions, RuleOutput } from "../rule.js";
import type { Definition } from "./definition.js";
import { definitionOf } from "./definition.js";

/** Undefined where HIP has no counterpart. */
export function targetOf(entry: NameEntry, options: RuleOptions): string | undefined {
  if (!options.roc || entry.support || entry.roc === undefined) return entry.hip;
  return entry.roc ?? undefined;
}

function categoryOf({ category, kind, table }: NameEntry): string {
  if (category) return category;
  if (kind === "function") return table === DEVICE_TABLE ? "device_function" : "library";
  if (kind === "type" || kind === "namespace") return table === DEVICE_TABLE ? "device_type" : "type";
  return kind === "macro" ? "define" : "numeric_literal";
}

export function useOf({ name, entry }: Pick<Reference, "name" | "entry">, target: string | undefined): Use {
  const { api, library, since } = entry;
  return { name, category: categoryOf(entry), api, converted: target !== undefined, target, library, since };
}

/** Gives one use of a name another target than its table's, from a support header if one is named. */
export function supply({ tokens }: Source, out: RuleOutput, reference: Reference, hip: string, header?: string): void {
  out.own(reference, () => retarget(tokens, out, reference, hip, header));
}

/** The same, for a target that would serve every use of the name. */
export function supplyEverywhere(
  file: AnalysedFile,
  out: RuleOutput,
  reference: Reference,
  hip: string,
  header?: string,
): void {
  const definition = (): Definition | undefined => {
    const plain = definitionOf(file, reference, hip);
    return plain && { ...plain, support: header, overrides: true };
  };
  out.own(reference, () => out.define(reference, definition, () => retarget(file.tokens, out, reference, hip, header)));
}

export function retarget(tokens: Tokens, out: RuleOutput, reference: Reference, hip: string, header?: string): void {
  out.count(useOf(reference, hip));
  if (hip !== reference.name) out.edit(replace(tokens.span(reference), hip));
  if (header) out.needs(header, reference.first);
}
