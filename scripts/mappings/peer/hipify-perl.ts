// Learns what a hipify-perl does with each name by running it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A CUDA name to the peer's target, which is the name itself for a device function that it only counts. */
export type PeerNames = Record<string, string>;

function runOn(script: string, flags: string[], files: Record<string, string>): { stdout: string; stderr: string } {
  const cwd = mkdtempSync(join(tmpdir(), "hipify-peer-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const args = [script, "-quiet-warnings", "-experimental", ...flags, ...Object.keys(files)];
    const done = spawnSync("perl", args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
    if (done.status !== 0) throw new Error(`${script} failed: ${done.error ?? done.stderr}`);
    return done;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The peer cannot list its names, so every word of its text is tried. */
export function wordsToTry(script: string): string[] {
  return [...new Set(readFileSync(script, "latin1").match(/\b[A-Za-z_]\w+/g))].sort();
}

export function renamedBy(script: string, words: string[], flags: string[] = []): PeerNames {
  const { stdout } = runOn(script, flags, { "names.cu": words.map((word, at) => `@${at} ${word};\n`).join("") });
  const renamed: PeerNames = {};
  for (const [, at, target = ""] of stdout.matchAll(/^@(\d+) (.*);$/gm)) {
    const word = words[Number(at)] as string;
    if (target !== word) renamed[word] = target;
  }
  return renamed;
}

/** Names that keep their spelling show only in the count of a file with device code, so each gets a file of its own. */
export function keptBy(script: string, words: string[]): PeerNames {
  const files = Object.fromEntries(words.map((word, at) => [`${at}.cu`, `__global__ ${word}(0);\n`]));
  const { stderr } = runOn(script, ["-examine"], files);
  const counted = [...stderr.matchAll(/file '(\d+)\.cu' statistics:\n\s*CONVERTED refs count: [1-9]/g)];
  return Object.fromEntries(counted.map(([, at]) => words[Number(at)] as string).map((word) => [word, word]));
}
