import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { run } from "./process.js";
import type { Snapshot } from "./snapshot.js";

export const ARCH = "gfx90a";
export const OWN_TRANSLATOR = fileURLToPath(new URL("../../bin/hipify-ts.js", import.meta.url));

/** Writes a fresh translation of `tree` to `out`, and returns what the translator printed. */
export async function translateTree(script: string, tree: string, out: string): Promise<string> {
  rmSync(out, { recursive: true, force: true });
  const { status, output } = await run([process.execPath, script, tree, "-o", out, "--offload-arch", ARCH], tree, 900);
  if (status !== 0) throw new Error(`the translator exited with ${status} on ${tree}:\n${output.slice(-2000)}`);
  return output;
}

export function filesWithErrorFindings(findings: string, input: Snapshot): Set<string> {
  const paths = [...findings.matchAll(/^(.+?):\d+:\d+: error: /gm)].map((match) => match[1] ?? "");
  return new Set(paths.flatMap((path) => input.nameOf(".", path) ?? []));
}
