// `#if __has_include(<nvml.h>)` is false on an AMD machine, and so are the tests of the macros that it sets.

import { toolkitHeader } from "../mappings/headers.js";
import type { Condition } from "../parse/condition.js";
import type { Chain } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import { type ParsedChain, parseChain, possibleBranches } from "./worlds.js";

/** Gives a parser of chains that knows those tests' results. */
export function chainParser(tokens: Tokens): (chain: Chain) => ParsedChain {
  const probes = tokens.find("__has_include").filter((token) => {
    const mapping = toolkitHeader(
      tokens.source({ first: token + 2, last: tokens.partner(token + 1) - 1 }).slice(1, -1),
    );
    return mapping && mapping.hip === undefined;
  });
  if (probes.length === 0) return (chain) => parseChain(tokens, chain);
  const values = new Map<string, number | null>();
  const settle = (condition: Condition): Condition => {
    const { first, last } = condition;
    if (condition.kind === "operation") return { ...condition, operands: condition.operands.map(settle) };
    if (probes.includes(first)) return { first, last, kind: "number", value: 0 };
    const value = "name" in condition ? values.get(condition.name) : undefined;
    if (value === undefined) return condition;
    return { first, last, kind: "number", value: condition.kind === "defined" ? Number(value !== null) : (value ?? 0) };
  };
  const parse = (chain: Chain): ParsedChain => {
    const parsed = parseChain(tokens, chain);
    return { ...parsed, conditions: parsed.conditions.map((condition) => condition && settle(condition)) };
  };
  for (const chain of new Set(probes.flatMap((token) => tokens.directiveOf(token)?.opens?.chain ?? []))) {
    const taken = possibleBranches(parse(chain), () => undefined);
    for (const { macro, branch } of taken.length <= 1 ? tokens.directives : []) {
      if (!macro || branch?.chain !== chain) continue;
      const value =
        branch === taken[0] ? Number(tokens.words(macro.body).join("") || 1) : (values.get(macro.name) ?? null);
      if (Number.isNaN(value)) values.delete(macro.name);
      else values.set(macro.name, value);
    }
  }
  return parse;
}
