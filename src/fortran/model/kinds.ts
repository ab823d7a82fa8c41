// The kinds that Fortran's and NVIDIA's modules name.

import type { Expression } from "../syntax/expression.js";
import type { FortranPlace, Lookup } from "./lookup.js";
export const KNOWN_KINDS = new Map(
  Object.entries({
    1: "int8 c_int8_t c_bool c_signed_char",
    2: "int16 c_int16_t c_short",
    4: "int32 real32 c_int c_int32_t c_float c_float_complex",
    8: "int64 real64 c_int64_t c_long c_long_long c_size_t c_intptr_t c_double c_double_complex cuda_count_kind cuda_stream_kind",
    32: "warpsize",
  }).flatMap(([value, words]) => words.split(" ").map((word) => [word, value] as const)),
);

/** Where it is a number, or a constant that leads to one. */
export function kindValue(kind: Expression, lookup: Lookup, place: FortranPlace, depth = 0): number | undefined {
  if (kind.kind === "number") return Number.parseInt(kind.text, 10);
  const ofLiteral = /^kind\([\d.]+([de]\d+)?\)$/i.exec(kind.text.replace(/\s/g, ""));
  if (ofLiteral) return /d/i.test(ofLiteral[1] ?? "") ? 8 : 4;
  if (/^int_ptr_kind\b/i.test(kind.text)) return 8;
  if (kind.kind !== "name" || depth > 20) return undefined;
  const [name, other] = lookup.findAll(kind.word, place.scope);
  if (!name) return Number(KNOWN_KINDS.get(lookup.outsideName(kind.word, place.scope))) || undefined;
  return name.initial && !other
    ? kindValue(name.initial, lookup, { ...place, scope: name.scope }, depth + 1)
    : undefined;
}
