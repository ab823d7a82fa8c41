// Rewrites a project's own files, each with a way back.

import { dirname, join } from "node:path";
import { UserError } from "../text/user-error.js";
import { clearLeftovers, linkAtomically, writeAtomically } from "./atomic.js";
import { attempt } from "./failures.js";
import { whileLocked } from "./lock.js";
import { BACKUP_SUFFIX } from "./own-files.js";
import { inspect, isInside, pathFrom, realPath } from "./paths.js";
import { type Action, type Output, type Plan, tryEach } from "./plan.js";
import type { Selection } from "./selection.js";
import { mkdirSync, readFileSync, statSync, unlinkSync } from "./system.js";

/** `auto` leaves out the backups that git already has. `always` also backs up a named file that does not change. */
export type Backups = "auto" | "always";

export class InPlace implements Plan {
  readonly folder: string;
  readonly actions: Action[] = [];
  readonly refusals: string[] = [];
  readonly remarks: string[] = [];

  constructor(
    private readonly selection: Selection,
    outputs: Output[],
    private readonly backups: Backups,
    private readonly started: number,
  ) {
    this.folder = selection.root;
    for (const output of outputs) this.planOutput(output);
  }

  carryOut(): string[] {
    const { entries, root, show } = this.selection;
    const paths = [...entries, ...this.actions].map(({ path }) => path);
    const work = (keepLock?: () => void): string[] => {
      for (const folder of new Set(paths.map((path) => dirname(join(root, path))))) clearLeftovers(folder);
      const failed = new Set<string>();
      const lacksBackup = (path: string): boolean =>
        this.backups === "always" && !inspect(join(root, path + BACKUP_SUFFIX));
      return [
        ...tryEach(this.actions, (action) => {
          keepLock?.();
          this.perform(action, failed);
        }),
        ...tryEach(
          [...this.selection.named].filter(
            (path) => !this.actions.some((one) => one.path === path) && lacksBackup(path),
          ),
          (path) => attempt("back up", show(path), () => this.backUp(path)),
        ),
      ];
    };
    // Hooks start several runs at once, on different files of one project.
    return this.selection.named.size > 0 ? work() : whileLocked(root, show(""), work);
  }

  private planOutput(output: Output): void {
    const { root, show } = this.selection;
    const { path } = output;
    if (output.kind !== "text" && output.kind !== "link") return;
    const destination = join(root, path);
    const stats = inspect(destination);
    if (output.kind === "link") return void this.actions.push({ path, verb: stats ? "update" : "create", output });
    const isRenamed = !!output.source && output.source !== destination;
    const isSame =
      output.source !== destination && !!stats?.isFile() && readFileSync(destination).equals(output.content);
    if (stats?.isSymbolicLink() || !isInside(root, realPath(dirname(destination)))) {
      this.refusals.push(`${show(path)} is a link that leads out of the project, and is not written through`);
    } else if (stats && (!stats.isFile() || (isRenamed && !isSame))) this.refusals.push(`${show(path)} is in the way`);
    if (!isSame) this.actions.push({ path, verb: stats ? "update" : "create", output });
    if (isRenamed) this.actions.push({ path: pathFrom(root, output.source as string), verb: "remove" });
  }

  private perform({ path, verb, output }: Action, failed: Set<string>): void {
    const destination = join(this.folder, path);
    if (failed.has(destination)) return;
    try {
      attempt(output ? "write" : "remove", this.selection.show(path), () => {
        if (output?.kind === "link") return linkAtomically(output.target, destination);
        const old = verb === "create" ? undefined : this.backUp(path);
        if (output?.kind !== "text") return unlinkSync(destination);
        mkdirSync(dirname(destination), { recursive: true });
        writeAtomically(destination, output.content, { mode: output.mode, durable: true, owner: old });
      });
    } catch (error) {
      // A renamed file's old name stays until the new one is written.
      if (output?.kind === "text" && output.source) failed.add(output.source);
      throw error;
    }
  }

  private backUp(path: string): { uid: number; gid: number } {
    const file = join(this.folder, path);
    const stats = statSync(file);
    if (stats.ctimeMs > this.started && stats.mtimeMs > this.started && stats.mtimeMs <= Date.now()) {
      throw new UserError(`${this.selection.show(path)} changed during the run, and was left as it is`);
    }
    const content = readFileSync(file);
    if (this.backups === "auto" && this.selection.git.holds(path, content)) return stats;
    for (let number = 0; ; number++) {
      const backup = `${file}${number === 0 ? "" : `.${number}`}${BACKUP_SUFFIX}`;
      const existing = inspect(backup);
      if (!existing) writeAtomically(backup, content, { mode: stats.mode, durable: true, owner: stats });
      if (!existing || (existing.isFile() && readFileSync(backup).equals(content))) return stats;
    }
  }
}
