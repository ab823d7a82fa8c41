// Remembers each build step's result, so that a later run repeats only the steps whose input changed.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { firstError, missingHeader } from "./errors.js";
import { type Outcome, wasCutShort } from "./process.js";
import type { Snapshot } from "./snapshot.js";

export interface StepResult {
  /** The first error, where the step failed. */
  error: string | undefined;
  /** The files of the output tree that the step used. */
  files: string[];
  log: string;
}

export interface Step {
  /** Names the step's files under logs/. */
  id: string;
  command: string[];
}

interface Entry {
  command: string[];
  error?: string;
  digests: Record<string, string>;
  /** A header that was not found, and the tree's files of that name: a new one may be the cure. */
  missing?: { name: string; namesakes: string[] };
}

export class Memory {
  /** How many steps this run had to carry out. */
  stepsRun = 0;

  constructor(
    private readonly folder: string,
    private readonly output: Snapshot,
  ) {}

  recall({ id, command }: Step): StepResult | undefined {
    const path = join(this.folder, `${id}.json`);
    if (!existsSync(path)) return undefined;
    const entry: Entry = JSON.parse(readFileSync(path, "utf8"));
    const holds =
      String(entry.command) === String(command) &&
      Object.entries(entry.digests).every(([file, digest]) => this.output.digest(file) === digest) &&
      (!entry.missing || String(entry.missing.namesakes) === String(this.#namesakes(entry.missing.name)));
    return holds ? { error: entry.error, files: Object.keys(entry.digests), log: this.#logPath(id) } : undefined;
  }

  record({ id, command }: Step, outcome: Outcome, files: string[]): StepResult {
    this.stepsRun++;
    const log = this.#logPath(id);
    mkdirSync(dirname(log), { recursive: true });
    writeFileSync(log, `${command.join(" ")}\n${outcome.output}`);
    const error = outcome.status === 0 ? undefined : firstError(outcome);
    if (!wasCutShort(outcome)) {
      const name = missingHeader(outcome.output);
      const entry: Entry = {
        command,
        error,
        digests: Object.fromEntries(files.map((file) => [file, this.output.digest(file)])),
        missing: name ? { name, namesakes: this.#namesakes(name) } : undefined,
      };
      const path = join(this.folder, `${id}.json`);
      writeFileSync(`${path}.new`, JSON.stringify(entry));
      renameSync(`${path}.new`, path);
    }
    return { error, files, log };
  }

  #logPath(id: string): string {
    return join(this.folder, `${id}.log`);
  }

  #namesakes(header: string): string[] {
    return [...this.output.files].filter((file) => basename(file) === basename(header));
  }
}
