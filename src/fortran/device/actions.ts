// The statements of device code that open no construct.

import type { FortranPlace } from "../model/lookup.js";
import type { Typed } from "../model/typing.js";
import { typedOf } from "../model/typing.js";
import type { Expression } from "../syntax/expression.js";
import { childrenOf, parseDesignator, parseExpression, rootOf } from "../syntax/expression.js";
import { assignmentAt } from "../syntax/forms.js";
import { Untranslatable } from "../syntax/statement.js";
import { cppCall } from "./calls.js";
import type { DeviceContext } from "./context.js";
import { keyOf } from "./context.js";
import { cppExpression, useDefinedOperator } from "./expressions.js";
import { isAssumedSize } from "./types.js";

export function cppAssignment(context: DeviceContext, first: number, place: FortranPlace): string {
  const { lookup } = context;
  const { statement } = place;
  const equals = assignmentAt(statement, first);
  if (statement.word(equals) === "=>") throw new Untranslatable("pointer assignment is not translated in device code");
  const [target, value] = [
    parseDesignator(statement, first),
    parseExpression(statement, { first: equals + 1, last: statement.last }),
  ];
  const [to, from] = [target, value].map((one) => typedOf(one, lookup, place)) as [Typed, Typed];
  const [left, right] = [target, value].map((one) => cppExpression(context, one, place));
  const hasDerived = to.base === "type" || from.base === "type";
  const isDefined = hasDerived && useDefinedOperator(context, "=", place);
  if (to.rank === 0 && !isDefined && (from.base !== "complex" || to.base === "complex")) return `${left} = ${right};`;
  return `assign(${left}, ${from.rank > 0 && mayOverlap(context, target, value, place) ? `stored(${right})` : right});`;
}

/** Fortran computes all of the right side before it stores anything. */
function mayOverlap({ lookup }: DeviceContext, target: Expression, value: Expression, place: FortranPlace): boolean {
  const isAliased = (one: Expression): boolean => {
    const { name } = lookup.designated(one, place) ?? {};
    return !!name && (name.attributes.has("pointer") || !!name.address || !!name.selector || isAssumedSize(name));
  };
  const reads = (one: Expression): boolean => {
    if (keyOf(one) === keyOf(target)) return false;
    const designated = lookup.designated(one, place);
    return designated
      ? designated.rank > 0 && (rootOf(one) === rootOf(target) || isAliased(one) || isAliased(target))
      : childrenOf(one).some(reads);
  };
  return reads(value);
}

export function cppWhere(context: DeviceContext, open: number, place: FortranPlace): string {
  const { statement } = place;
  const first = statement.after(open);
  const equals = assignmentAt(statement, first);
  if (equals < 0)
    throw new Untranslatable(
      "a where construct is not translated in device code",
      "Write where statements, or the loop.",
    );
  const [mask, target, value] = [
    { first: open + 1, last: first - 2 },
    { first, last: equals - 1 },
    { first: equals + 1, last: statement.last },
  ].map((range) => cppExpression(context, parseExpression(statement, range), place));
  return `assign_where(stored(${mask}), ${target}, stored(${value}));`;
}

export function cppCallStatement(context: DeviceContext, first: number, place: FortranPlace): string {
  const { statement } = place;
  if (statement.word(first + 2) === "<<<")
    throw new Untranslatable("a kernel launches a kernel, which HIP cannot do", "Launch it from the host.");
  const called = parseExpression(statement, { first: first + 1, last: statement.last });
  const [callee, args] = called.kind === "apply" ? [called.target, called.args] : [called, []];
  if (callee.kind !== "name") throw new Untranslatable("device code calls no type-bound procedure");
  return `${cppCall(context, callee, args, place)};`;
}

const FORMATS: Record<string, [format: string, value: (text: string) => string]> = {
  integer: ["%12ld", (text) => `long(${text})`],
  real: ["%#16.8g", (text) => `double(${text})`],
  logical: ["%2c", (text) => `(${text}) ? 'T' : 'F'`],
  complex: ["(%#.8g,%#.8g)", (text) => `dble(${text}), dble(aimag(${text}))`],
};

/** One call, so that the lines of different threads do not mix. */
export function cppPrint(context: DeviceContext, first: number, place: FortranPlace): string {
  const { statement } = place;
  const isWrite = statement.word(first) === "write";
  const control = isWrite
    ? keyOf({ text: statement.source(first + 1, statement.partner(first + 1)) })
    : statement.word(first + 1);
  if (!/^\*$|^\([*6],\*\)$/.test(control)) throw new Untranslatable("device code can print only with the format *");
  const [format, values]: [string[], string[]] = [[], []];
  for (const range of statement
    .items(isWrite ? statement.after(first + 1) : first + 3)
    .filter((one) => one.first <= one.last)) {
    const item = parseExpression(statement, range);
    const { base, rank } = typedOf(item, context.lookup, place);
    const known = rank === 0 ? FORMATS[base] : undefined;
    if (item.kind === "string")
      format.push(
        item.text.slice(1, -1).replaceAll(item.text.charAt(0).repeat(2), item.text.charAt(0)).replaceAll("%", "%%"),
      );
    else if (!known)
      throw new Untranslatable(`device code cannot print ${item.text}`, "Print scalars of the intrinsic types.");
    else {
      format.push(known[0]);
      values.push(known[1](cppExpression(context, item, place)));
    }
  }
  return `printf(${[JSON.stringify(` ${format.join(" ")}\n`), ...values].join(", ")});`;
}
