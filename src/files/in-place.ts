// Rewrites a project's own files, each with a way back.
import { dirname, join } from "node:path";
import { isSupportFile } from "../mappings/support-folder.js";
import { UserError } from "../text/user-error.js";
import { clearLeftovers, linkAtomically, writeAtomically } from "./atomic.js";
import { backUp } from "./backup.js";
import { attempt } from "./failures.js";
import { BACKUP_SUFFIX } from "./own-files.js";
import { inspect, isInside, pathFrom, realPath } from "./paths.js";
import { type Action, type Output, type Plan, tryEach, tryEachInTurns } from "./plan.js";
import type { Selection } from "./selection.js";
import { mkdirSync, readFileSync, readlinkSync, statSync, unlinkSync } from "./system.js";

/** `auto` leaves out the backups that git already has. `always` also backs up a named file that does not change. */
export type Backups = "auto" | "always";

export class InPlace implements Plan {
  readonly folder: string;
  readonly actions: Action[] = [];
  readonly bookkeeping: Action[] = [];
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

  async carryOut(): Promise<string[]> {
    const { entries, root, show, named } = this.selection;
    const paths = [...entries, ...this.actions].map(({ path }) => path);
    for (const folder of new Set(paths.map((path) => dirname(join(root, path))))) clearLeftovers(folder);
    const unwritten = new Set<string>();
    const perform = (action: Action): void => this.perform(action, unwritten);
    // No source is changed to include a support file that could not be written.
    const isSupport = ({ path }: Action): boolean => isSupportFile(path);
    const failures = tryEach(this.actions.filter(isSupport), perform);
    if (failures.length > 0) return failures;
    const changed = new Set(this.actions.map(({ path }) => path));
    const lacksBackup = (path: string): boolean =>
      this.backups === "always" && !changed.has(path) && !inspect(join(root, path + BACKUP_SUFFIX));
    return [
      ...(await tryEachInTurns(
        this.actions.filter((action) => !isSupport(action)),
        perform,
      )),
      ...tryEach([...named].filter(lacksBackup), (path) => attempt("back up", show(path), () => this.backUp(path))),
    ];
  }

  private planOutput(output: Output): void {
    const { root, show } = this.selection;
    const { path } = output;
    if (output.kind !== "text" && output.kind !== "link") return;
    const destination = join(root, path);
    const stats = inspect(destination);
    const isRenamed = !!output.source && output.source !== destination;
    // A killed run may have written a renamed file and not yet removed its old name.
    const isSame =
      output.source !== destination &&
      (output.kind === "link"
        ? !!stats?.isSymbolicLink() && readlinkSync(destination) === output.target
        : !!stats?.isFile() && readFileSync(destination).equals(output.content));
    if (output.kind === "text" && (stats?.isSymbolicLink() || !isInside(root, realPath(dirname(destination))))) {
      this.refusals.push(`${show(path)} is a link that leads out of the project, and is not written through`);
    } else if (stats && isRenamed && !isSame) {
      this.refusals.push(`two files would be named ${show(path)}`);
    } else if (stats && output.kind === "text" && !stats.isFile()) this.refusals.push(`${show(path)} is in the way`);
    if (!isSame) this.actions.push({ path, verb: stats ? "update" : "create", output });
    if (isRenamed) this.actions.push({ path: pathFrom(root, output.source as string), verb: "remove" });
  }

  /** `unwritten` gathers the old names of files whose new ones failed. They must stay. */
  private perform({ path, verb, output }: Action, unwritten: Set<string>): void {
    const destination = join(this.folder, path);
    if (unwritten.has(destination)) return;
    try {
      attempt(output ? "write" : "remove", this.selection.show(path), () => {
        if (output?.kind === "link") return linkAtomically(output.target, destination);
        const old = verb === "create" || inspect(destination)?.isSymbolicLink() ? undefined : this.backUp(path);
        if (output?.kind !== "text") return unlinkSync(destination);
        mkdirSync(dirname(destination), { recursive: true });
        writeAtomically(destination, output.content, { mode: output.mode, durable: true, owner: old });
      });
    } catch (error) {
      if (output && "source" in output && output.source) unwritten.add(output.source);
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
    if (this.backups === "always" || !this.selection.git.holds(path, content)) backUp(file, content);
    return stats;
  }
}
