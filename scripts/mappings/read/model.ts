import type { NameKind } from "../../../src/mappings/types.js";

/** A C type, reduced to what decides whether one argument fits another. */
export interface CType {
  base: string;
  /** One entry for the base and one for each `*`, true where that level is const. */
  consts: boolean[];
  reference?: boolean;
}

/** A function's parameter or a struct's field. */
export interface Slot {
  name: string;
  type: CType;
  defaultValue?: string;
}

export interface Signature {
  result: CType;
  parameters: Slot[];
  template: boolean;
}

export interface Declaration {
  /** With its namespaces. */
  name: string;
  kind: NameKind;
  file: string;
  line: number;
  signatures: Signature[];
  /** What a typedef stands for. */
  underlying?: CType;
  /** The replacement text of a macro without parameters. */
  body?: string;
  /** The keyword that may stand in front of the name. */
  tag?: string;
  fields?: Slot[];
  enumerators?: string[];
  /** The enum that holds an enumerator. */
  parent?: string;
  value?: number;
}

export type Declarations = Map<string, Declaration>;

/** The name in a macro body such as `name` or `__CUDA_API_PTSZ(name)`. */
export function aliasIn(body: string | undefined): string | undefined {
  return body?.match(/^(?:__\w+\()?(\w+)\)?$/)?.[1];
}

/** Follows macros that only rename, such as `cuMemAlloc` for `cuMemAlloc_v2`. */
export function resolveAlias(all: Declarations, name: string): Declaration | undefined {
  const found = all.get(name);
  const alias = aliasIn(found?.body);
  return (alias !== undefined && alias !== name && resolveAlias(all, alias)) || found;
}

/** The struct or enum behind any macros and typedefs, where the name is not a pointer to it. */
export function resolveType(all: Declarations, name: string): Declaration | undefined {
  const found = resolveAlias(all, name);
  const next = found?.underlying;
  if (!next || next.consts.length > 1 || next.base === found.name) return found;
  return resolveType(all, next.base) ?? found;
}

export function formatType({ base, consts }: CType): string {
  const stars = consts.slice(1).map((isConst, level) => (isConst && level < consts.length - 2 ? "* const" : "*"));
  return `${consts[0] && consts.length > 1 ? "const " : ""}${base}${stars.join("")}`;
}
