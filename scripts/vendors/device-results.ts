// Compares each device function's results on edge values: the original on an NVIDIA GPU, and its port on an AMD one.

import { join } from "node:path";
import { program } from "commander";
import { mkdirSync, readFileSync, writeFileSync } from "../../src/files/system.js";
import { whole } from "../mappings/derive/recipe.js";
import { formatEntries } from "../mappings/derive/write.js";
import type { CudaRelease } from "../mappings/read/vendors.js";
import { addRelease } from "../mappings/releases.js";
import { disagreements } from "./agreement.js";
import type { Probe } from "./device-probes.js";
import { deviceProbes, programOf } from "./device-probes.js";

program
  .command("write <folder>")
  .description("writes the CUDA program; build it with nvcc, and port it for the other run")
  .requiredOption("--cuda <version=folders>", "a CUDA release and its include folders", addRelease)
  .action((folder: string, { cuda }: { cuda: [CudaRelease] }) => {
    const probes = deviceProbes(cuda[0]);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "edge-values.h"), readFileSync(new URL("edge-values.h", import.meta.url)));
    writeFileSync(join(folder, "probes.cu"), programOf(probes));
    writeFileSync(join(folder, "probes.json"), JSON.stringify(probes));
    console.log(`${probes.length} probes of ${new Set(probes.map(({ name }) => name)).size} functions`);
  });

/** Where the compiler's own evaluation of the same call gives NVIDIA's result. */
const EMULATOR_FAULTS: { functions: string; calls: string }[] = JSON.parse(
  readFileSync(new URL("emulator-faults.json", import.meta.url), "utf8"),
);

function isEmulatorsFault(name: string, call: string): boolean {
  const args = call.slice(0, call.indexOf(")"));
  return EMULATOR_FAULTS.some(({ functions, calls }) => whole(functions).test(name) && new RegExp(calls).test(args));
}

function resultsIn(path: string): Map<number, string[]> {
  const lines = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  return new Map(lines.map(([number, ...results]) => [Number(number), results]));
}

program
  .command("compare <folder> <nvidia> <amd>")
  .description("compares what the two programs printed, and writes mappings/result-differences.json")
  .action((folder: string, nvidiaFile: string, amdFile: string) => {
    const probes: Probe[] = JSON.parse(readFileSync(join(folder, "probes.json"), "utf8"));
    const [nvidia, amd] = [resultsIn(nvidiaFile), resultsIn(amdFile)];
    if (nvidia.size !== probes.length || amd.size !== probes.length)
      throw new Error("a program did not run every probe");
    const found: Record<string, string> = {};
    const excused = new Set<string>();
    for (const [number, probe] of probes.entries()) {
      const name = probe.name.replace("std::", "");
      const calls = disagreements(probe, nvidia.get(number) ?? [], amd.get(number) ?? []);
      const real = calls.filter((call) => !isEmulatorsFault(name, call));
      if (real.length < calls.length) excused.add(name);
      if (real[0]) found[name] ??= real[0];
    }
    writeFileSync(new URL("../../mappings/result-differences.json", import.meta.url), `${formatEntries(found, "")}\n`);
    console.log(`${Object.keys(found).length} functions differ; ${excused.size} meet a fault of the emulator`);
  });

program.parse();
