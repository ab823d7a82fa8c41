import { findRocm } from "../../scripts/rocm.js";

/** Vitest's global setup: says once that the compiler tests cannot run, or refuses to go on without them. */
export function setup() {
  if (findRocm()) return;
  const problem = process.env.HIPCC
    ? `$HIPCC is ${process.env.HIPCC}, which does not exist.`
    : "No hipcc found: set $HIPCC, put hipcc on PATH, or run scripts/install-rocm.";
  if (process.env.HIPIFY_REQUIRE_HIPCC) throw new Error(`${problem} $HIPIFY_REQUIRE_HIPCC forbids skipping its tests.`);
  const warn = () => console.warn(`\nThe tests that need the AMD compiler are SKIPPED. ${problem}\n`);
  warn();
  return warn;
}
