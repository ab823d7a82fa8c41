// Ports a project, asks the real compiler about the port, and repairs what it can.

import { join } from "node:path";
import { writeAtomically } from "../files/atomic.js";
import { attempt } from "../files/failures.js";
import { inTemporaryFolder, temporaryFolder } from "../files/temporary.js";
import type { PortOptions } from "../port/options.js";
import { port } from "../port/port.js";
import type { PortResult } from "../port/result.js";
import { execute, findHipcc } from "./commands.js";
import { parseDiagnostics } from "./diagnostics.js";
import { addFindings } from "./findings.js";
import { Fixer } from "./fixer.js";
import { Places } from "./places.js";
import { repairsFor } from "./repairs.js";
import { compileAll, unitsOf } from "./units.js";

export interface VerifyOptions {
  /** A shell command to run in the port. Without one, each source is compiled on its own. */
  build?: string;
  /** Repair the input where the compiler shows how, and try again. */
  fix?: boolean;
  onCompiled?(done: number, total: number): void;
  onOutput?(line: string): void;
}

/** One repair may uncover the next, but not for ever. */
const MOST_ROUNDS = 50;

export async function portAndVerify(
  inputs: string[],
  options: PortOptions,
  settings: VerifyOptions,
): Promise<PortResult> {
  const hipcc = findHipcc();
  const withTexts = { ...options, keepText: true };
  if (!options.dryRun && (options.inPlace || options.output !== undefined))
    return verifyPort(inputs, withTexts, settings, hipcc);
  // Nothing may be written for the user, so the port that is compiled is a passing one.
  const { files, verification, remarks } = await inTemporaryFolder((output) =>
    verifyPort(inputs, { ...withTexts, output, inPlace: false, dryRun: false }, settings, hipcc),
  );
  const result = await port(inputs, options);
  const findings = new Map(files.map((file) => [file.shownPath, file]));
  for (const file of result.files) {
    const verified = findings.get(file.shownPath);
    if (verified) Object.assign(file, { findings: verified.findings, texts: verified.texts });
  }
  return { ...result, verification, remarks: [...new Set([...result.remarks, ...remarks])] };
}

async function verifyPort(
  inputs: string[],
  options: PortOptions,
  settings: VerifyOptions,
  hipcc: string,
): Promise<PortResult> {
  const fixer = new Fixer();
  let result = await port(inputs, options);
  for (let round = 1; result.failures.length === 0; round++) {
    const units = settings.build === undefined ? unitsOf(result, options) : [];
    const { passed, output } = await (settings.build === undefined
      ? compileAll(units, result.destination, hipcc, options, settings.onCompiled)
      : execute(
          `${options.keepCuda ? "export USE_HIP=1; " : ""}${settings.build}`,
          result.destination,
          hipcc,
          settings.onOutput,
        ));
    const places = new Places(result);
    const diagnostics = parseDiagnostics(output).filter(({ kind }) => !passed || kind === "warning");
    const repairs = settings.fix && round < MOST_ROUNDS ? diagnostics.flatMap((one) => repairsFor(one, places)) : [];
    if (fixer.apply(repairs, result.root, options.inPlace)) {
      if (!options.inPlace) result = await port(inputs, options);
      continue;
    }
    if (!passed && diagnostics.every(({ kind }) => kind === "warning"))
      diagnostics.push({
        kind: "step",
        message: output.trim().split("\n").at(-1) || "the build failed, and printed nothing",
        places: [],
      });
    addFindings(result, places, diagnostics, options);
    result.verification = { passed, build: settings.build, sources: units.length };
    if (!passed) result.remarks.push(`the compiler's whole output is in ${keepLog(output)}`);
    break;
  }
  result.remarks.unshift(...fixer.remarks);
  return result;
}

function keepLog(output: string): string {
  const path = join(temporaryFolder(), "build.log");
  attempt("write", path, () => writeAtomically(path, Buffer.from(output)));
  return path;
}
