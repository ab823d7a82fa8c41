// Differences inside structs and enums.
import type { NameMapping } from "../../../src/mappings/types.js";
import { resolveAlias, resolveType, type Slot } from "../read/model.js";
import type { Translate } from "./calls.js";
import { loosely, type Rocm } from "./rocm.js";
import type { Source } from "./sources.js";

/** Nobody fills a longer struct by position. */
const MOST_POSITIONAL_FIELDS = 24;
const isPadding = (field: string): boolean => /^_*(\w*reserved|pad)/i.test(field);
const namesOf = (fields: Slot[] = []): string[] => fields.map(({ name }) => name).filter(Boolean);

export function compareFields(source: Source, target: string, rocm: Rocm): Pick<NameMapping, "fields" | "fieldOrder"> {
  const structs = source.forms.map(({ release }) => resolveType(release, source.name));
  const layouts = rocm.having(target).map(({ declarations }) => namesOf(resolveType(declarations, target)?.fields));
  const [oldest = []] = layouts;
  // Fields that a base class or a template holds are not read, so a struct with no field in common is not compared.
  const isComparable = structs.some((struct) => namesOf(struct?.fields).some((field) => oldest.includes(field)));
  if (!isComparable) return {};
  const fields: Record<string, string | null> = {};
  for (const field of structs.flatMap((struct) => namesOf(struct?.fields))) {
    if (oldest.includes(field) || isPadding(field)) continue;
    fields[field] = oldest.find((other) => loosely(other) === loosely(field)) ?? null;
  }
  const order = namesOf(structs.at(-1)?.fields);
  const moved = (layout: string[]): boolean =>
    order.some((field, at) => !isPadding(field) && ![at, -1].includes(layout.indexOf(fields[field] ?? field)));
  const positional = structs.at(-1)?.tag !== "union" && order.length <= MOST_POSITIONAL_FIELDS;
  return {
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(positional && layouts.some(moved) && { fieldOrder: order }),
  };
}

/** The enumerators that one CUDA enum keeps apart and HIP does not, each with the target that stands for its group. */
export function findMergedValues(sources: Source[], rocm: Rocm, translate: Translate): Map<string, string> {
  const groups = new Map<string, { name: string; value?: number; target: string }[]>();
  for (const { name, forms } of sources) {
    const { parent, value } = forms.at(-1)?.declaration ?? {};
    const target = translate(name);
    const targetValue = target && resolveAlias(rocm.homeOf(target), target)?.value;
    if (!parent || !target || rocm.since(target) || targetValue === undefined) continue;
    const key = `${parent} ${targetValue}`;
    groups.set(key, [...(groups.get(key) ?? []), { name, value, target }]);
  }
  const merged = [...groups.values()].filter((group) => new Set(group.map(({ value }) => value)).size > 1);
  return new Map(merged.flatMap((group) => group.map(({ name }) => [name, group[0]?.target as string] as const)));
}
