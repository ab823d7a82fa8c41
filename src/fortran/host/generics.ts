// CUDA Fortran also tells the procedures of a generic name apart by where their arguments lie. In the port, the one
// for the GPU gets one more argument, of a type that only marks it.

import { groupedBy, picked } from "../../text/lists.js";
import { keyOf } from "../device/context.js";
import { MOST_KERNEL_ARGUMENTS } from "../device/signatures.js";
import type { FortranPort } from "../file-port.js";
import type { Lookup } from "../model/lookup.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { typedOf } from "../model/typing.js";
import { excludes } from "../syntax/conditions.js";
import { parseActuals } from "../syntax/expression.js";
import type { HostEditor } from "./editor.js";
import { entryOf } from "./lifetimes.js";
import type { Rewrite } from "./rewrite.js";

export const MARK = "hipify_place";

function dummiesOf(body: FortranScope): FortranName[] {
  return picked(body.heading?.dummies ?? [], (word) => body.own(word));
}

/** The groups of procedures that plain Fortran cannot tell apart, each with the host's in front. */
function clashesOf({ word, scope, statement }: FortranName, lookup: Lookup): FortranScope[][] {
  const bodies = statement ? lookup.proceduresOf(word, { scope, statement }) : [];
  const shapeOf = (body: FortranScope): string =>
    `${body.isKernel} ${dummiesOf(body).map(({ type, dimensions }) => `${keyOf(type ?? { text: "" })} ${dimensions?.length}`)}`;
  const weightOf = (body: FortranScope): number =>
    body.runsOnHost ? dummiesOf(body).filter(({ memories }) => memories.length > 0).length : MOST_KERNEL_ARGUMENTS;
  const groups = [...groupedBy(new Set(bodies), shapeOf).values()].map((same) =>
    same.toSorted((a, b) => weightOf(a) - weightOf(b)),
  );
  const differ = (same: FortranScope[]): boolean =>
    new Set(same.map((body) => `${body.runsOnHost} ${dummiesOf(body).map(({ memories }) => memories[0]?.memory)}`))
      .size > 1;
  return groups.filter(
    (same) => differ(same) && !excludes(same[0]?.opening?.guard ?? [], same[1]?.opening?.guard ?? []),
  );
}

function canMark({ word }: FortranName, clash: FortranScope[]): boolean {
  return clash.length === 2 && !word.includes("(") && !clash[1]?.isKernel && !clash[1]?.heading?.binding;
}

const twins = new WeakMap<FortranScope, Map<FortranScope | undefined, FortranScope | undefined>>();

/** For a procedure that is marked: the one that it would be taken for. */
export function hostTwinOf(body: FortranScope, lookup: Lookup): FortranScope | undefined {
  const owner = body.parent;
  if (!owner || body.isInterfaceBody) return undefined;
  if (!twins.has(owner)) {
    const generics = owner.ownNames().filter(({ kind }) => kind === "generic");
    const pairs = generics.flatMap((generic) => clashesOf(generic, lookup).filter((clash) => canMark(generic, clash)));
    twins.set(owner, new Map(pairs.map(([host, gpu]) => [gpu, host])));
  }
  return twins.get(owner)?.get(body);
}

export function checkGenerics(port: FortranPort, scope: FortranScope): void {
  for (const generic of scope.ownNames().filter(({ kind }) => kind === "generic"))
    for (const clash of clashesOf(generic, port.lookup))
      if (generic.statement && !(canMark(generic, clash) && hostTwinOf(clash[1] as FortranScope, port.lookup)))
        port.refuse(
          generic.statement,
          `${clash.map(({ name }) => name).join(" and ")} differ only in where their arguments lie`,
          "Take one out of the generic name, and call it by its own.",
        );
}

export function declareMark(port: FortranPort, editor: HostEditor, body: FortranScope): void {
  const entry = hostTwinOf(body, port.lookup) && entryOf(body, editor);
  if (entry) editor.add("above", entry, [`type(hipify_on_gpu), intent(in) :: ${MARK}`]);
}

export function markCalls(rewrite: Rewrite, mentions: number[]): void {
  const { statement, lookup, place } = rewrite;
  for (const at of mentions) {
    const bodies = statement.word(at + 1) === "(" ? lookup.proceduresOf(statement.word(at), place) : [];
    const isChosen = (body: FortranScope): boolean => {
      const twin = hostTwinOf(body, lookup);
      if (!twin || !body.runsOnHost || !rewrite.holds(body.opening?.guard ?? [])) return false;
      if (bodies.length === 1) return true;
      return parseActuals(statement, at + 1).every((actual, position) => {
        const [dummy, other] = [body, twin].map((one) =>
          one.own(actual.keyword ?? one.heading?.dummies[position] ?? ""),
        );
        const { base, rank } = typedOf(actual, lookup, place);
        if (!dummy || rank !== (dummy.dimensions?.length ?? 0) || ![dummy.type?.base, "unknown"].includes(base))
          return false;
        const isOnGpu = /^(?:device|managed|constant)$/.test(
          rewrite.memoryOf(lookup.designated(actual, place)?.holder) ?? "",
        );
        return isOnGpu || dummy.memories.length === 0 || !!other?.memories.length;
      });
    };
    if (bodies.some(isChosen)) rewrite.append(at + 1, "hipify_on_gpu(), ");
  }
}
