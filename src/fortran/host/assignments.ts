// Assignments in host code that touch the GPU's memory.

import { keyOf } from "../device/context.js";
import type { FortranPort } from "../file-port.js";
import type { Designated } from "../model/lookup.js";
import { ALL_MANAGED } from "../model/macros.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import type { FortranSources } from "../model/sources.js";
import { typedOf } from "../model/typing.js";
import type { Expression } from "../syntax/expression.js";
import { parseExpression, partsOf } from "../syntax/expression.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import { shapeLike } from "./allocations.js";
import { copyLines } from "./copies.js";
import { hasVectorSubscript } from "./reads.js";
import type { Rewrite } from "./rewrite.js";
import { allocation, publication, release } from "./storage.js";

/** `isMasked` holds inside `where` and `forall`, which take no calls. */
export function rewriteAssignment(rewrite: Rewrite, first: number, equals: number, isMasked: boolean): void {
  const { statement, lookup, place, port } = rewrite;
  const target = parseExpression(statement, { first, last: equals - 1 });
  const value = parseExpression(statement, { first: equals + 1, last: statement.last });
  const [to, from] = [lookup.designated(target, place), lookup.designated(value, place)];
  if (statement.word(equals) === "=>") {
    const pointer = target.kind === "apply" ? target.target : target;
    if (to && rewrite.memoryOf(to.name)) rewrite.after.push(...publication(rewrite.text(pointer), to.name, port));
    return;
  }
  const isDerived = to?.type?.base === "type";
  if (isDerived && hasDefinedAssignment(rewrite, to)) return;
  const [writes, reads] = [rewrite.isOnDevice(to), rewrite.isOnDevice(from)];
  if (isMasked && writes)
    throw new Untranslatable(
      `${target.text} is on the GPU, and is assigned under a mask`,
      "Write a !$cuf kernel do loop.",
    );
  if (
    isDerived &&
    !writes &&
    lookup
      .componentsOf(to)
      ?.ownNames()
      .some((component) => rewrite.isMadePointer(component))
  )
    port.warn(
      statement,
      `${target.text} now shares the GPU arrays of ${value.text}, where it got copies`,
      "Allocate and assign those components one by one.",
    );
  const mayAllocate = !isMasked && !!to?.isWhole && to.name.attributes.has("allocatable") && to.rank > 0;
  const allocates = mayAllocate && rewrite.isMadePointer(to.name) ? allocationFor(rewrite, target, value, to) : [];
  // nvfortran moves whole managed arrays with cudaMemcpy too, which waits for the kernels.
  const isManaged = (side?: Designated): boolean =>
    !!side?.rank &&
    rewrite.memoryOf(side.holder) === "managed" &&
    !side.holder?.memories.some(({ guard }) => guard.includes(ALL_MANAGED));
  const isSimple = !!from || value.kind === "number";
  const hasVector = [target, value].some((side) => hasVectorSubscript(rewrite, side));
  const isOrdered = !isDerived && isSimple && !hasVector && (isManaged(to) || isManaged(from));
  const isHostsOwn =
    isMasked ||
    !to ||
    hasVector ||
    (mayAllocate && !isDerived && !rewrite.isMadePointer(to.name) && !isAllocatedIn(port, to.name));
  if (writes || (!isHostsOwn && (reads || isOrdered)))
    rewrite.instead = [...allocates, ...copyLines(rewrite, target, value)];
  else {
    if (reads) rewrite.wrap(value, "hipify_host(", ")");
    if (allocates.length > 0) rewrite.instead = [...allocates, rewrite.text({ first, last: statement.last })];
  }
}

function hasDefinedAssignment({ lookup, place }: Rewrite, to: Designated): boolean {
  const takes = (body: FortranScope): boolean => {
    const dummy = body.own(body.heading?.dummies[0] ?? "");
    return (
      body.runsOnHost &&
      dummy?.type?.name === to.type?.name &&
      (dummy?.dimensions?.length ?? 0) === to.rank &&
      !!dummy?.memories.length === !!to.holder
    );
  };
  return lookup.proceduresOf("assignment(=)", place).some(takes);
}

/** Fortran allocates on assignment, which a pointer does not get. */
function allocationFor(rewrite: Rewrite, target: Expression, value: Expression, to: Designated): string[] {
  const { lookup, place, port } = rewrite;
  const mayResize =
    (value.kind === "array" ||
      (value.kind === "apply" && ["pack", "reshape", keyOf(target)].includes(keyOf(value.target)))) &&
    partsOf(value).some((part) => keyOf(part) === keyOf(target));
  if (mayResize)
    throw new Untranslatable(
      `this assignment may give ${target.text} another size`,
      "Allocate a new array, and use move_alloc.",
    );
  if (typedOf(value, lookup, place).rank === 0 || isAllocatedIn(port, to.name)) return [];
  const variable = rewrite.text(target);
  const lines = allocation(variable, rewrite.memoryOf(to.name) ?? "device", shapeLike(rewrite, value, to.rank));
  return [
    `if (associated(${variable})) then`,
    `if (any(shape(${variable}) /= shape(${rewrite.text(value)}))) then`,
    ...release(variable),
    "end if",
    "end if",
    `if (.not. associated(${variable})) then`,
    ...lines,
    ...publication(variable, to.name, port),
    "end if",
  ];
}

const allocated = new WeakMap<FortranSources, Set<string>>();

function isAllocatedIn({ sources }: FortranPort, { word }: FortranName): boolean {
  const statements = (): FortranStatement[] =>
    sources
      .all()
      .flatMap((file) => file.statements.filter(({ kind, text }) => kind === "code" && /\ballocate\s*\(/i.test(text)));
  const words =
    allocated.get(sources) ?? new Set(statements().flatMap(({ tokens }) => tokens.map((token) => token.word)));
  allocated.set(sources, words);
  return words.has(word);
}
