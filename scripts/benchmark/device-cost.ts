// Counts the gfx942 instructions and vector registers of the support headers' functions, beside HIP written by hand.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { findRocm } from "../rocm.js";

const near = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const includes = ["warp", "intrinsics"].map((folder) => `-I${near(`../../support/${folder}`)}`);
const flags = ["--offload-arch=gfx942", "--cuda-device-only", "-O3", "-S", "-w", "-o", "-"];
const assembly = execFileSync(findRocm()?.hipcc ?? "hipcc", [...flags, ...includes, near("device-cost.hip")], {
  encoding: "utf8",
});

function costOf(kernel: string): { instructions: number; registers: string | undefined } {
  const text = assembly.slice(assembly.indexOf(`\n${kernel}:`));
  const instructions =
    text.slice(0, text.indexOf("s_endpgm")).match(/^\t(?:[vs]|ds|global)_(?!nop|waitcnt)/gm)?.length ?? 0;
  return { instructions, registers: /NumVgprs: (\d+)/.exec(text)?.[1] };
}

// Without the kernel's loads and stores.
const frame = costOf("ported_nothing").instructions - 1;
console.log("".padEnd(16), "instructions, registers: ported; by hand");
for (const [, name = ""] of assembly.matchAll(/^ported_(?!nothing)(\w+):/gm)) {
  const costs = [`ported_${name}`, `by_hand_${name}`].map(costOf);
  console.log(
    name.padEnd(16),
    costs.map(({ instructions, registers }) => `${instructions - frame}, ${registers}`).join(";  "),
  );
}
