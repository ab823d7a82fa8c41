// What a kernel loop takes from the procedure around it, and in which way.

import { isModuleData } from "../model/device-needs.js";
import type { Designated, FortranPlace, Lookup } from "../model/lookup.js";
import type { KernelLoop } from "../model/loops.js";
import { isBuiltManaged } from "../model/macros.js";
import { changesAny, isChangedAt, mentionsOf, placesIn } from "../model/mentions.js";
import { isDummy, isDynamic } from "../model/scope.js";
import { excludes } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import { childrenOf, parseDesignator, parseExpression, partsOf } from "../syntax/expression.js";
import { actionOf, assignmentAt, declarationOf, doLoopOf, keywordOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import type { DeviceContext } from "./context.js";
import { keyOf, placeOfName } from "./context.js";
import { cppName } from "./names.js";
import { cppType } from "./types.js";
import { isImplicitVariable } from "./undeclared.js";

export interface Capture {
  /** The Fortran expression, and its name in the kernel. */
  text: string;
  name: string;
  type: string;
  role: "value" | "private" | "reference" | "array" | "bounded" | "reduction" | "outcome";
  rank: number;
  /** For a reduction: its class in fortran_loops.h. */
  combination?: string;
}

interface Mentioned {
  expression: Expression;
  designated?: Designated;
  uses: { place: FortranPlace; at: number }[];
}

const COMBINATIONS = new Map(
  Object.entries({
    "+": "Sum",
    "-": "Sum",
    "*": "Product",
    max: "Maximum",
    min: "Minimum",
    iand: "AllBits",
    ior: "AnyBits",
    ieor: "OddBits",
    ".and.": "AllTrue",
    ".or.": "AnyTrue",
  }),
);

export function capturesOf(context: DeviceContext, loop: KernelLoop): Capture[] {
  const variables = new Set(loop.loops.map(({ variable }) => keyOf(variable as Expression)));
  for (const { bounds } of loop.loops)
    if (bounds.flatMap(partsOf).some((one) => variables.has(keyOf(one))))
      throw new Untranslatable(
        "the bounds of an inner loop depend on an outer one",
        "Share out fewer loops: lower the number in do(…).",
      );
  const heads = new Set(loop.loops.map(({ statement }) => statement));
  const places = placesIn(loop.scope, loop.statements).filter(
    ({ statement }) => !heads.has(statement) && !excludes(statement.guard, loop.directive.guard),
  );
  const mentioned = new Map<string, Mentioned>();
  for (const place of places) {
    for (const at of variableMentions(place.statement)) {
      const found = variables.has(place.statement.word(at)) ? undefined : capturedAt(context, at, place, loop);
      if (!found) continue;
      const known = mentioned.get(keyOf(found.expression)) ?? found;
      mentioned.set(keyOf(found.expression), known);
      known.uses.push({ place, at });
    }
  }
  return [...mentioned.values()].map((one) => captureOf(context, one, loop));
}

/** Without the words that a statement starts with. */
function variableMentions(statement: FortranStatement): number[] {
  const action = Math.max(keywordOf(statement), actionOf(statement));
  if (
    declarationOf(statement) ||
    (/^(?:end|exit|cycle|continue|block|go)/.test(statement.word(action)) &&
      assignmentAt(statement, action) < 0 &&
      action === 0)
  )
    return [];
  const isKeyword = (at: number): boolean =>
    at <= keywordOf(statement) || at === action
      ? assignmentAt(statement, at) < 0
      : /^(?:then|default)$/.test(statement.word(at)) || /^(?:exit|cycle|call|go|then)$/.test(statement.word(at - 1));
  return mentionsOf(statement).filter((at) => !isKeyword(at));
}

function capturedAt(context: DeviceContext, at: number, place: FortranPlace, loop: KernelLoop): Mentioned | undefined {
  const { lookup } = context;
  const { statement } = place;
  const chain = [parseDesignator(statement, at)];
  for (let link = chain[0]; link?.kind === "apply" || link?.kind === "member"; link = link.target)
    chain.unshift(link.target);
  const root = chain[0] as Expression & { kind: "name" };
  const name = lookup.find(root.word, place);
  if (!name)
    return chain.length === 1 && isImplicitVariable(context, root, place) ? { expression: root, uses: [] } : undefined;
  const isInside =
    name.scope !== loop.scope &&
    (name.scope.opening?.start ?? 0) > loop.directive.start &&
    name.scope.path === loop.scope.path &&
    !name.scope.heading &&
    name.scope.kind !== "module";
  if (name.kind !== "variable" || isInside || (isModuleData(name) && !isDynamic(name))) return undefined;
  if (chain[1]?.kind === "apply" && lookup.whole(name).rank === 0) return undefined;
  // Of a host variable of a derived type, the loop takes only the component that it names.
  const expression =
    chain.find((link) => lookup.designated(link, place)?.holder) ??
    chain.findLast((link) => link.kind !== "apply") ??
    root;
  if (
    expression !== root &&
    partsOf(expression).some(
      (part) =>
        part !== root &&
        part.kind === "name" &&
        changesAny(new Set([part.word]), placesIn(loop.scope, loop.statements), lookup),
    )
  )
    throw new Untranslatable(`${expression.text} is chosen on the host by a subscript that the loop changes`);
  return { expression, designated: lookup.designated(expression, place), uses: [] };
}

function captureOf(context: DeviceContext, { expression, designated, uses }: Mentioned, loop: KernelLoop): Capture {
  const { lookup, port } = context;
  const { text } = expression;
  const { place } = uses[0] as Mentioned["uses"][number];
  const spec = designated ? designated.type : lookup.typeOf({ word: keyOf(expression), scope: place.scope });
  const type = cppType(context, spec, designated ? { ...placeOfName(designated.name), scope: designated.home } : place);
  const name = cppName(
    expression.kind === "name" ? (designated?.name.name ?? text) : text.replace(/\W+/g, "_").replace(/_$/, ""),
  );
  const capture = { text, name, type, rank: designated?.rank ?? 0 };
  if (designated?.rank) {
    const mayBeManaged = isDummy(designated.name) && isBuiltManaged(port.file.path, port.settings.text);
    if (!designated.holder && !mayBeManaged)
      throw new Untranslatable(
        `the array ${text} is on the host, and the loop runs on the GPU`,
        "Give it the attribute device or managed.",
      );
    const { dimensions, selector } = designated.name;
    return {
      ...capture,
      role:
        selector || isDynamic(designated.name) || dimensions?.some((one) => one.kind === "range" && one.from)
          ? "bounded"
          : "array",
    };
  }
  const writes = uses.filter((use) => isChangedAt(use.at, lookup, use.place));
  const combinations = new Set(uses.map((use) => combinationIn(use.place.statement, keyOf(expression))));
  const [combination] = combinations;
  if (combination && combinations.size === 1) return { ...capture, role: "reduction", combination };
  if (designated?.holder) return { ...capture, role: "reference" };
  if (writes.length === 0) return { ...capture, role: "value" };
  const isSet = (use: Mentioned["uses"][number]): boolean =>
    use.place.statement.word(use.at + expression.last - expression.first + 1) === "=";
  if (uses.every((use) => isSet(use) && !doLoopOf(use.place.statement))) return { ...capture, role: "outcome" };
  const firstStatement = uses.filter((use) => use.place.statement === place.statement);
  if (firstStatement.some((use) => !writes.includes(use)))
    throw new Untranslatable(`${text} carries a value from one turn of the loop to the next, and is no reduction`);
  if (isReadAfter(keyOf(expression), loop, lookup))
    port.warn(
      loop.directive,
      `${text} is read behind the loop, but each thread changes only its own copy`,
      "Compute it again on the host.",
    );
  return { ...capture, role: "private" };
}

/** For `s = s + x`, `s = max(s, x)` and their kin, where `s` is named nowhere else. */
function combinationIn(statement: FortranStatement, key: string): string | undefined {
  const first = actionOf(statement);
  const equals = assignmentAt(statement, first);
  if (equals < 0 || keyOf({ text: statement.source(first, equals - 1) }) !== key) return undefined;
  const value = parseExpression(statement, { first: equals + 1, last: statement.last });
  const condition = first > 0 ? [parseExpression(statement, { first: 2, last: first - 2 })] : [];
  if ([value, ...condition].flatMap(partsOf).filter((part) => keyOf(part) === key).length !== 1) return undefined;
  const operatorOf = (one: Expression): string | undefined =>
    COMBINATIONS.get(
      one.kind === "binary"
        ? one.operator
        : one.kind === "apply"
          ? keyOf(one.target).replace(/^[ad]?(max|min)[01]?$/, "$1")
          : "",
    );
  const combination = operatorOf(value);
  const reaches = (one: Expression): boolean =>
    keyOf(one) === key ||
    (operatorOf(one) === combination &&
      (one.kind === "binary" && one.operator === "-" ? [one.left] : childrenOf(one)).some(reaches));
  return combination && reaches(value) ? combination : undefined;
}

function isReadAfter(word: string, { scope, statements }: KernelLoop, lookup: Lookup): boolean {
  for (
    let index = scope.statements.indexOf(statements.at(-1) as FortranStatement) + 1;
    index < scope.statements.length;
    index++
  ) {
    const statement = scope.statements[index] as FortranStatement;
    const uses = statement.kind === "code" ? mentionsOf(statement).filter((at) => statement.word(at) === word) : [];
    if (uses.length > 0)
      return !uses.every((at) => isChangedAt(at, lookup, { scope, statement })) && !statement.text.includes(`${word}=`);
  }
  return false;
}
