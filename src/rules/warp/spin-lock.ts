import type { Rule } from "../rule.js";
import { pollsIn } from "./polling.js";
import { aloneWithin, WARP, WAVEFRONT } from "./threads.js";

export const spinLock: Rule = {
  id: "warp-spin-lock",
  severity: "warning",
  summary: "Reports a spin lock that two lanes of one wavefront may contend for",
  problem:
    "The lanes of a wavefront run in step. The lane that gets the lock waits behind the loop for those that still " +
    "spin, so it never unlocks. A `done` flag does not help: clang moves the critical section out of the loop.",
  advice:
    "Keep every lane in the loop until all are done, with a vote as its condition and the critical section inside. " +
    "Or let one thread of the block take the lock, or use one atomic operation instead.",
  example: {
    cuda: "while (atomicCAS(lock, 0, 1) != 0) {}\nupdate();\natomicExch(lock, 0);",
    hip:
      "for (bool done = false; __any(!done);)\n" +
      "  if (!done && atomicCAS(lock, 0, 1) == 0) { update(); __threadfence(); atomicExch(lock, 0); done = true; }",
  },
  apply(file, out) {
    for (const { loop, read, takes } of pollsIn(file)) {
      const alone = takes ? aloneWithin(file, read.first) : WAVEFRONT;
      if (alone === WAVEFRONT) continue;
      const rivals = alone === WARP ? "two warps that share a 64-lane wavefront" : "two lanes of a wavefront";
      out.report(
        file.tokens.word(loop.first) === "do" ? read : loop,
        `this spin lock hangs when ${rivals} contend for it`,
      );
    }
  },
};
