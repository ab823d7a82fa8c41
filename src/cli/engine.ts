import { library } from "../libraries.js";

const FILES_WORTH_TUNING = 100;

let isTuned = false;

/**
 * V8 would spend as long on inlining as a run takes, and the code that needs it most would wait its turn.
 * The setting holds for the whole process, so the library leaves it to the command line.
 */
export function tuneEngineFor(fileCount: number): void {
  if (isTuned || fileCount < FILES_WORTH_TUNING) return;
  isTuned = true;
  // With other flags, Node's own modules lose their saved bytecode.
  library("node:crypto");
  library("node:v8").setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}
