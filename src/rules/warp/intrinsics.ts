// CUDA's warp functions, by what the rules need to know of them.
import type { AnalysedFile } from "../../model/analysed-file.js";
import { constantOf } from "../../model/values.js";
import { argumentsOf, callOf } from "../../parse/nodes.js";
import type { SyntaxNode } from "../../parse/tree.js";
import { picked } from "../../text/lists.js";

const withAndWithoutSync = (...names: string[]): string[] => names.flatMap((name) => [name, `${name}_sync`]);

export const SHUFFLES = withAndWithoutSync("__shfl", "__shfl_up", "__shfl_down", "__shfl_xor");

/** These return a bit for each lane. */
export const MASK_MAKERS = [...withAndWithoutSync("__ballot"), "__activemask", "__match_any_sync", "__match_all_sync"];

export const WARP_FUNCTIONS = [
  ...SHUFFLES,
  ...MASK_MAKERS,
  ...withAndWithoutSync("__any", "__all"),
  ...["add", "min", "max", "and", "or", "xor"].map((operation) => `__reduce_${operation}_sync`),
  "__uni_sync",
  "__syncwarp",
];

export interface WarpCall {
  name: string;
  token: number;
  node: SyntaxNode;
  /** The lanes that take part, where the call names them. */
  members?: SyntaxNode;
  /** The other arguments. */
  operands: SyntaxNode[];
}

export function takesMembers(name: string): boolean {
  return WARP_FUNCTIONS.includes(name) && /_sync(?:warp)?$/.test(name);
}

export function warpCalls(
  file: AnalysedFile,
  names: string[],
  isWanted = (_token: number): boolean => true,
): WarpCall[] {
  return picked(file.referencesTo(names), ({ name, first: token }) => {
    const node = file.branches.isLive(token) && isWanted(token) ? callOf(file, token) : undefined;
    if (!node) return undefined;
    const operands = argumentsOf(node);
    return { name, token, node, members: takesMembers(name) ? operands.shift() : undefined, operands };
  });
}

/** Undefined where the mask is not a constant. */
export function namesEveryLane(file: AnalysedFile, { members }: WarpCall): boolean | undefined {
  const mask = members ? constantOf(file, members) : -1;
  return mask === undefined ? undefined : mask === -1 || mask === 0xffffffff;
}
