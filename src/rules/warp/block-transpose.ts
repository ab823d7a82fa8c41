import { constantOf } from "../../model/values.js";
import { itemsBetween, templateClose } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { WAVEFRONT } from "./threads.js";

const BY_WARP = /^(BLOCK_(?:LOAD|STORE))_WARP_TRANSPOSE$/;

export const blockTranspose: Rule = {
  id: "warp-block-transpose",
  severity: "note",
  summary: "Has CUB's BlockLoad and BlockStore transpose by block where the block may not be whole wavefronts",
  problem: "hipCUB's warp transposition takes only a multiple of 64 threads. Both give each thread the same items.",
  advice: "If the block is always a multiple of 64 threads, the warp form may be a little faster.",
  example: {
    cuda: "cub::BlockLoad<int, 32, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>",
    hip: "hipcub::BlockLoad<int, 32, 4, hipcub::BLOCK_LOAD_TRANSPOSE>",
  },
  apply(file, out) {
    const { tokens, surroundings } = file;
    for (const token of surroundings.tables.has("cub") ? tokens.findAny(["BlockLoad", "BlockStore"]) : []) {
      const close = templateClose(tokens, tokens.next(token));
      const [, threads, , algorithm] = close === NONE ? [] : itemsBetween(tokens, tokens.next(token), close);
      const kind = BY_WARP.exec(tokens.word(algorithm?.last ?? NONE))?.[1];
      if (!threads || !algorithm || !kind) continue;
      if ((constantOf(file, threads) ?? 1) % WAVEFRONT === 0) continue;
      out.edit(replace(tokens.span(algorithm.last), `${kind}_TRANSPOSE`));
      out.report(algorithm, "transposed by block, since the block may not be a multiple of 64 threads");
    }
  },
};
