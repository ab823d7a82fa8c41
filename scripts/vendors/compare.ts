// Compares what the mapped names mean to each vendor, and writes mappings/differences.json. See docs/differences.md.

import { InvalidArgumentError, program } from "commander";
import { writeFileSync } from "../../src/files/system.js";
import type { Differences } from "../../src/mappings/differences.js";
import { loadTable } from "../../src/mappings/tables.js";
import { formatEntries } from "../mappings/derive/write.js";
import type { CudaRelease } from "../mappings/read/vendors.js";
import { addRelease } from "../mappings/releases.js";
import { compareDeclarations, TABLES } from "./declarations.js";
import { differingPrototypes } from "./first-cublas.js";
import { libraryStubsOf, runtimeStubsIn } from "./stubs.js";
import type { Installation } from "./tools.js";

function addPair(argument: string, earlier: [string, string][] = []): [string, string][] {
  const [, version, value] = /^(\d+\.\d+)=(.*)$/.exec(argument) ?? [];
  if (!version) throw new InvalidArgumentError("Expected VERSION=…, such as 6.4=folder.");
  return [...earlier, [version, value ?? ""]];
}

const options = program
  .requiredOption("--cuda <version=folders>", "a CUDA release and its include folders", addRelease)
  .requiredOption(
    "--rocm <version=command>",
    "a ROCm release, oldest first, and what goes in front of its hipcc",
    addPair,
  )
  .requiredOption("--runtime <version=folder>", "hipamd/src of that release's source", addPair)
  .parse()
  .opts<{ cuda: [CudaRelease]; rocm: [string, string][]; runtime: [string, string][] }>();

const rocms = options.rocm.map(([version, enter]) => ({ version, enter: enter.split(" ").filter(Boolean) }));
const sources = new Map(options.runtime);
const stubs = rocms.map(
  (rocm) => new Set([...runtimeStubsIn(sources.get(rocm.version) ?? ""), ...libraryStubsOf(rocm)]),
);

const failing: Differences["failing"] = {};
for (const [name, { hip = "" }] of TABLES.flatMap((table) => Object.entries(loadTable(table).names))) {
  const last = stubs.findLastIndex((names) => names.has(hip));
  if (last >= 0) failing[name] = rocms[last + 1]?.version ?? null;
}

const differences: Differences = { ...compareDeclarations(options.cuda[0], rocms), failing };
const parts = Object.entries(differences).map(
  ([key, entries]) => `  "${key}": ${Array.isArray(entries) ? JSON.stringify(entries) : formatEntries(entries, "  ")}`,
);
writeFileSync(new URL("../../mappings/differences.json", import.meta.url), `{\n${parts.join(",\n")}\n}\n`);
for (const [key, entries] of Object.entries(differences)) console.log(`${key}: ${Object.keys(entries).length} differ`);

for (const name of differingPrototypes(options.cuda[0], rocms[0] as Installation)) {
  console.error(`${name}: the function in support/legacy has another prototype`);
  process.exitCode = 1;
}
