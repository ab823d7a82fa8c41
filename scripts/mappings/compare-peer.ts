// Checks that each name which a hipify-perl maps is mapped here too, or has a reason in peer/reasons.json.
import { readFileSync } from "node:fs";
import { program } from "commander";
import { COMPILER_MACROS } from "../../src/mappings/macros.js";
import { Names } from "../../src/mappings/tables.js";
import { matching } from "./derive/recipe.js";
import { keptBy, renamedBy, wordsToTry } from "./peer/hipify-perl.js";
import { readCLibrary } from "./read/vendors.js";

const script = program.argument("<hipify-perl>", "the path of the peer's script").parse().args[0] as string;
const reasons: Record<string, string> = JSON.parse(readFileSync(new URL("peer/reasons.json", import.meta.url), "utf8"));
const names = Names.under(["warp-32"]);
const cLibrary = readCLibrary();

const UNEXPLAINED = "NO REASON GIVEN";

/** Undefined where the name is mapped. */
function whyNot(name: string): string | undefined {
  if (names.get(name)?.hip !== undefined || COMPILER_MACROS.has(name)) return undefined;
  if (cLibrary.has(name)) return "The C library's name, which HIP keeps.";
  return matching(reasons, name)[0] ?? UNEXPLAINED;
}

// The peer's default for cuDNN is hipDNN, which ROCm no longer has.
const words = wordsToTry(script).filter((word) => !/^(hip|roc|miopen|cudnn)/i.test(word));
const renamed = renamedBy(script, words);
// The device functions and types that keep their names have no library's prefix, and each word tried costs time.
const kept = keptBy(
  script,
  words.filter((word) => !(word in renamed) && !/^(cu|CU(?!B_))/.test(word)),
);

const peerNames = Object.keys({ ...renamed, ...kept }).sort();
const byReason = new Map<string, string[]>();
for (const name of peerNames) {
  const reason = whyNot(name);
  if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
}
const mapped = peerNames.length - [...byReason.values()].flat().length;
console.log(
  `The peer maps ${peerNames.length} names (${Object.keys(kept).length} keep their spelling); ${mapped} are mapped here.`,
);
for (const [reason, lacking] of byReason) console.log(`\n${lacking.length}: ${reason}\n  ${lacking.join(" ")}`);
if (byReason.has(UNEXPLAINED)) process.exitCode = 1;
