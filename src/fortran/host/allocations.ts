// `allocate`, `deallocate` and `move_alloc` of variables that have become pointers to the GPU's memory.
import type { Actual, Expression } from "../syntax/expression.js";
import { parseActuals } from "../syntax/expression.js";
import { Untranslatable } from "../syntax/statement.js";
import { copyLines, hostValue } from "./copies.js";
import type { Rewrite } from "./rewrite.js";
import type { Shape } from "./storage.js";
import { allocation, publication, release, shapeOf } from "./storage.js";

export function rewriteAllocate(rewrite: Rewrite, open: number): void {
  const { statement, lookup, place, port } = rewrite;
  if (statement.find("::", open + 1, statement.partner(open)) >= 0) return;
  const isFreeing = statement.word(open - 1) === "deallocate";
  const items = parseActuals(statement, open);
  const option = (word: string): Actual | undefined => items.find(({ keyword }) => keyword === word);
  const [status, pinned, source] = [option("stat"), option("pinned"), option("source")];
  const model = source ?? option("mold");
  const lines: string[] = [];
  const others: string[] = [];
  for (const item of items.filter(({ keyword }) => !keyword)) {
    const object = item.kind === "apply" ? item.target : item;
    const designated = lookup.designated(object, place);
    const memory = rewrite.memoryOf(designated?.name);
    const variable = rewrite.text(object);
    if (object.kind === "member" && rewrite.isOnDevice(lookup.designated(object.target, place)))
      throw new Untranslatable(`${object.text} is a component of a variable on the GPU`, "Make the variable managed.");
    if (!designated || !memory) {
      others.push(rewrite.text(item));
      continue;
    }
    port.count(statement.word(open - 1), "memory");
    if (isFreeing) {
      lines.push(...release(variable));
      continue;
    }
    const shape =
      item.kind === "apply"
        ? shapeOf(item.args, (part) => rewrite.text(part))
        : shapeLike(rewrite, model, designated.rank);
    lines.push(
      ...allocation(variable, memory, shape, status && rewrite.text(status)),
      ...publication(variable, designated.name, port),
    );
    if (source) lines.push(...copyLines(rewrite, object, source));
  }
  const isSourceOnDevice = source && rewrite.isOnDevice(lookup.designated(source, place));
  if (lines.length === 0 && !pinned && !isSourceOnDevice) return;
  const options = items
    .filter(({ keyword }) => keyword && keyword !== "pinned")
    .map((item) => `${item.keyword}=${item === source ? hostValue(rewrite, item) : rewrite.text(item)}`);
  const first =
    others.length > 0
      ? [`${statement.source(open - 1, open)}${[...others, ...options].join(", ")})`]
      : status
        ? [`${rewrite.text(status)} = 0`]
        : [];
  rewrite.instead = [
    ...first,
    ...lines,
    ...(pinned ? [`${rewrite.text(pinned)} = ${lines.length > 0 ? ".true." : ".false."}`] : []),
  ];
}

export function shapeLike(rewrite: Rewrite, model: Expression | undefined, rank: number): Shape {
  if (!model || rank === 0) return {};
  const text = rewrite.text(model);
  const hasBounds = rewrite.lookup.designated(model, rewrite.place)?.isWhole;
  return {
    extents: `shape(${text}, kind=8)`,
    lowers: hasBounds ? Array.from({ length: rank }, (_, index) => `lbound(${text}, ${index + 1})`) : undefined,
  };
}

export function rewriteMove(rewrite: Rewrite, open: number): void {
  const { statement, lookup, place, port } = rewrite;
  const args = parseActuals(statement, open);
  const [from, to] = args[0]?.keyword === "to" ? [args[1], args[0]] : args;
  const name = to && lookup.designated(to, place)?.name;
  if (!from || !to || !name || !rewrite.isMadePointer(name)) return;
  const [source, target] = [rewrite.text(from), rewrite.text(to)];
  rewrite.instead = [
    `call hipify_free(${target})`,
    `${target} => ${source}`,
    `nullify(${source})`,
    ...publication(target, name, port),
  ];
}
