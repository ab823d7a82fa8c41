// The type and rank of an expression, as far as they can be told without the values of kinds.

import type { FortranIntrinsic } from "../../mappings/fortran.js";
import { fortranIntrinsic } from "../../mappings/fortran.js";
import type { Actual, Expression } from "../syntax/expression.js";
import type { TypeSpec } from "../syntax/forms.js";
import type { FortranPlace, Lookup } from "./lookup.js";

export interface Typed {
  base: TypeSpec["base"] | "unknown";
  rank: number;
}

const UNKNOWN: Typed = { base: "unknown", rank: 0 };
const BY_WIDTH = ["integer", "real", "complex", "type"];

/** The intrinsic that a name calls, where the project gives it no other meaning. */
export function intrinsicNamed(word: string, lookup: Lookup, place: FortranPlace): FortranIntrinsic | undefined {
  const intrinsic = fortranIntrinsic(word);
  return intrinsic && !lookup.find(word, place) ? intrinsic : undefined;
}

export function typedOf(expression: Expression, lookup: Lookup, place: FortranPlace): Typed {
  const typed = (one: Expression | undefined): Typed => (one ? typedOf(one, lookup, place) : UNKNOWN);
  const designated = lookup.designated(expression, place);
  if (designated) return { base: designated.type?.base ?? "unknown", rank: designated.rank };
  switch (expression.kind) {
    case "number":
      return { base: /^\d*[.edq]/i.test(expression.text) ? "real" : "integer", rank: 0 };
    case "string":
      return { base: "character", rank: 0 };
    case "logical":
      return { base: "logical", rank: 0 };
    case "name":
      return { base: lookup.typeOf({ word: expression.word, scope: place.scope })?.base ?? "integer", rank: 0 };
    case "member":
      return { base: /^(?:re|im)$/.test(expression.word) ? "real" : "integer", rank: typed(expression.target).rank };
    case "unary":
      return typed(expression.operand);
    case "parentheses":
      return expression.items.length > 1 ? { base: "complex", rank: 0 } : typed(expression.items[0]);
    case "array":
      return { base: typed(expression.items[0]).base, rank: 1 };
    case "binary": {
      const [left, right] = [typed(expression.left), typed(expression.right)];
      const wider = BY_WIDTH.indexOf(left.base) < BY_WIDTH.indexOf(right.base) ? right : left;
      const base = /^(?:[-+/]|\*+)$/.test(expression.operator) ? wider.base : "logical";
      return { base, rank: base === "type" ? 0 : Math.max(left.rank, right.rank) };
    }
    case "apply":
      return expression.target.kind === "name"
        ? resultOf(expression.target.word, expression.args, lookup, place)
        : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function resultOf(word: string, args: Actual[], lookup: Lookup, place: FortranPlace): Typed {
  if (lookup.find(word, place, "type")) return { base: "type", rank: 0 };
  const all = lookup.proceduresOf(word, place);
  const procedure = all.find(({ heading }) => heading?.dummies.length === args.length) ?? all[0];
  const result = procedure?.own(procedure.heading?.result ?? "");
  if (result) return { base: lookup.typeOf(result)?.base ?? "unknown", rank: result.dimensions?.length ?? 0 };
  const { gives, form } = intrinsicNamed(word, lookup, place) ?? {};
  if (!gives || gives === "none") return UNKNOWN;
  const given = args.map((one) => typedOf(one, lookup, place));
  const { base: first } = given[0] ?? UNKNOWN;
  const base =
    gives === "same" || gives === "part" ? (gives === "part" && first === "complex" ? "real" : first) : gives;
  const ranks = given.map(({ rank }) => rank);
  if (form === "elemental") return { base, rank: Math.max(0, ...ranks) };
  return { base, rank: form === "matrix" ? Math.min(...ranks) : Number(form === "bounds" && args.length === 1) };
}
