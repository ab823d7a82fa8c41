// The functions and macros of a file in which a 32 may be the size of a warp.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { runsOnDevice } from "../../model/sides.js";
import type { TokenRange } from "../../scan/directives.js";
import { exchangesIn } from "./exchanges.js";
import { WARP_FUNCTIONS } from "./intrinsics.js";

const CUB_WARP_NAME = /^cub::(?:Warp|WARP_(?:SYNC|ANY|ALL|BALLOT)|Shuffle|Lane)/;
/** A helper from another file gives itself away by its name. */
const WARP_HELPER = /warp_?(?:all_?)?(?:reduc|sum|scan|max|min|prefix|broadcast|shuffle)|shfl/i;

/** Those that use a warp function, `warpSize` or lock step, and those that call them. */
export function warpCodeIn(file: AnalysedFile): TokenRange[] {
  const { tokens, outline, surroundings } = file;
  if (!surroundings.isCuda) return [];
  const isWarpName = (name: string): boolean =>
    name === "warpSize" || WARP_HELPER.test(name) || surroundings.expandsTo(name, WARP_FUNCTIONS);
  const pending = [
    // A tile's shuffles are members, and keep the tile's size.
    ...tokens.findAny(tokens.names.filter(isWarpName)).filter((token) => !tokens.isMember(token)),
    ...file.referencesWhere((_, name) => CUB_WARP_NAME.test(name)).map(({ first }) => first),
    ...exchangesIn(file).map(({ array }) => array),
  ];
  const found = new Map<number, TokenRange>();
  for (const token of pending) {
    const macro = tokens.directiveOf(token)?.macro;
    const around = runsOnDevice(file, token) ? outline.functionAt(token) : undefined;
    const body = macro?.body ?? (around && { first: around.open, last: around.last });
    if (!body || found.has(body.first) || !file.branches.isLive(token)) continue;
    found.set(body.first, body);
    for (const use of tokens.find(macro?.name ?? around?.name ?? "")) pending.push(use);
  }
  return [...found.values()].filter(({ first, last }) => first <= last);
}
