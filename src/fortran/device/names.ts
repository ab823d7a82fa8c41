// How Fortran's names are spelled in C++, and the namespaces that stand for its scopes.

import { picked } from "../../text/lists.js";
import type { Lookup } from "../model/lookup.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { isFortran } from "../model/sources.js";
import { statementOf } from "../syntax/statement.js";

const RESERVED = new Set(
  `alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const constexpr continue
  decltype default delete do double else enum explicit export extern false float for friend goto if inline int long
  mutable namespace new noexcept not nullptr operator or private protected public register requires return short signed
  sizeof static struct switch template this throw true try typedef typeid typename typeof union unsigned using virtual
  void volatile while xor assert errno linux unix stdin stdout stderr major minor NULL NAN INFINITY BUFSIZ EOF HUGE_VAL
  fortran std printf Array Automatic Bounded Bounds Complex Described Dim3 Do Fixed If Integer Logical Loop Outcome Real
  Reduction SharedMemory Sum Product Maximum Minimum array_of assign assign_where block_dim block_idx complex_of default_real
  elements eqv fits grid_dim load made neqv packed power range selector shaped shared_memory span starting_at stop store stored
  temporary thread_idx turns`.split(/\s+/),
);
const LIKE_A_MACRO = /^(?:M_\w+|E[A-Z]{2,}|[A-Z]+_(?:MAX|MIN))$/;

export function cppName(name: string): string {
  return RESERVED.has(name) || LIKE_A_MACRO.test(name) ? `${name}_` : name;
}

/** Below `fortran::unit`. External procedures stand in that namespace itself. */
export function namespaceOf(scope: FortranScope): string[] {
  const { kind, name, parent, opening } = scope;
  if (!parent || kind === "interface") return [];
  if (kind === "module" || kind === "program") return [cppName(name.toLowerCase())];
  const outer = namespaceOf(parent);
  if (scope.runsOnDevice || kind === "type" || kind === "associate") return outer;
  return [...outer, kind === "block" ? `block_${opening?.line}` : `in_${name}`];
}

/** The name under which the host asks for a kernel or for a module's variable. */
export function registeredName({ name, scope }: Pick<FortranName, "name" | "scope">): string {
  return [...namespaceOf(scope), name].join(".").toLowerCase();
}

/** Its name in C, where it has `bind(C)`. */
export function bindingOf({ heading, opening, name }: FortranScope): string | undefined {
  if (!heading?.binding || !opening) return undefined;
  return (
    /["'](.*)["']/.exec(opening.source(heading.binding.first, heading.binding.last))?.[1]?.trim() ?? name.toLowerCase()
  );
}

export function kernelName(kernel: FortranScope): string {
  return bindingOf(kernel) ?? registeredName({ name: kernel.name, scope: kernel.parent as FortranScope });
}

/** The files beside a source that hold its device code, and what other files need of it. */
export function companionsOf(path: string): { code: string; header: string } {
  return { code: `${path}.hip`, header: `${path}.api.hip` };
}

/** Follows a source's path in `#line`, where the numbers are those of the file before it was ported. */
export const ORIGINAL_MARK = " (CUDA)";

export const CPP_OPERATORS = new Map(Object.entries({ ".and.": "&&", ".or.": "||", "/=": "!=", ".not.": "!" }));

export function procedureName(body: FortranScope): string {
  // An interface and its definition may differ in case.
  return bindingOf(body) ?? cppName(body.parent?.kind === "module" ? body.name : body.name.toLowerCase());
}

export function deviceSpecificsOf({ specifics = [], scope }: FortranName, lookup: Lookup): FortranScope[] {
  const bodies = specifics.flatMap((word) =>
    picked(lookup.findAll(word, scope), ({ kind, body }) => (kind === "procedure" ? body : undefined)),
  );
  return bodies.filter((body) => body.runsOnDevice && !body.isKernel);
}

export function genericName({ name, word, scope }: FortranName): string {
  const operator = /^operator\((.*)\)$/.exec(word)?.[1];
  if (word === "assignment(=)") return "assign";
  if (!operator) return (scope.names.get(word)?.length ?? 0) > 1 ? `${name}_generic` : cppName(name);
  const symbol = statementOf(operator).word(0);
  return symbol === "**" ? "power" : `operator${CPP_OPERATORS.get(symbol) ?? symbol}`;
}

export function isCompanion(path: string): boolean {
  return path.endsWith(".hip") && isFortran(path.replace(/(?:\.api)?\.hip$/, ""));
}
