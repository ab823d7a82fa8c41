// Brings an output folder up to date: only what differs is written, only what a run wrote is replaced or removed, and
// edits by hand are merged.

import type { Stats } from "node:fs";
import { basename, join, posix } from "node:path";
import { UserError } from "../text/user-error.js";
import { clearLeftovers, copyAtomically, linkAtomically, writeAtomically } from "./atomic.js";
import { backUp } from "./backup.js";
import { attempt } from "./failures.js";
import { HandEdits } from "./hand-edits.js";
import { digestOf, digestOfLink, digestOnDisk, type Manifest, manifestText, readManifest } from "./manifest.js";
import { BASES_FILE, MANIFEST_FILE } from "./own-files.js";
import { inspect } from "./paths.js";
import { type Action, type Output, PERMISSIONS, type Plan, tryEach, tryEachInTurns } from "./plan.js";
import { chmodSync, mkdirSync, readFileSync, rmdirSync, statSync, unlinkSync } from "./system.js";

export interface FolderOptions {
  force: boolean;
  /** For the manifest. */
  settings: string;
  /** Whether a file that is only copied is likely to be edited by hand. */
  isSource(path: string): boolean;
  /** Whether a recorded file that is no longer among the outputs has lost its source. */
  isObsolete(path: string): boolean;
}

export class OutputFolder implements Plan {
  readonly actions: Action[] = [];
  readonly bookkeeping: Action[];
  readonly refusals: string[] = [];
  readonly remarks: string[] = [];
  readonly unreadable: string[];
  readonly conflicts: string[] = [];
  private readonly edits: HandEdits;
  /** The files that `--force` replaces or removes, and that are not as a run wrote them. */
  private readonly forced = new Set<string>();
  private readonly last: Manifest;
  private readonly next: Manifest = { files: new Map(), previous: new Map() };
  /** Each folder to what is at its path now. */
  private readonly folders = new Map<string, Stats | undefined>();
  /** The files whose bytes are right, to the modes that they lack. */
  private readonly modes = new Map<string, number>();
  /** The files to replace or remove, as they were when the plan was made. */
  private readonly seen = new Map<string, Stats>();

  constructor(
    readonly folder: string,
    private readonly shown: string,
    outputs: Output[],
    private readonly options: FolderOptions,
  ) {
    const existing = inspect(folder);
    this.folders.set(".", existing);
    if (existing && !existing.isDirectory()) this.refusals.push(`${shown} is a file, but a tree needs a folder`);
    this.last = readManifest(folder, shown, options.force);
    this.next.options = options.settings;
    this.edits = new HandEdits(folder, options.isSource);
    if (this.last.options !== undefined && this.last.options !== options.settings) {
      const [before, now] = [this.last.options, options.settings].map((one) => one || "no options");
      this.remarks.push(`${shown} was made with ${before}, and this run has ${now}`);
    }
    const wanted = new Set(outputs.map(({ path }) => path));
    const recorded = new Set([...this.last.files.keys(), ...this.last.previous.keys()]);
    this.unreadable = [
      ...tryEach(
        [...recorded].filter((path) => !wanted.has(path)),
        (path) => this.planRemoval(path),
      ),
      ...tryEach(outputs, (output) => this.planOutput(output)),
    ];
    this.bookkeeping = [...this.recordingBases(), ...this.recording({ ...this.next, previous: new Map() })];
  }

  async carryOut(): Promise<string[]> {
    for (const [path, stats] of this.folders) if (stats?.isDirectory()) clearLeftovers(join(this.folder, path));
    const made = new Set<string>();
    const record = (manifest: Manifest): void => {
      for (const action of this.recording(manifest)) this.perform(action, made);
    };
    // Written first, so that after a kill both the old and the new files are known as ours.
    for (const action of this.bookkeeping.filter(({ path }) => path === BASES_FILE)) this.perform(action, made);
    // A file that is not merged yet still starts from its old base.
    if (this.actions.length > 0) record({ ...this.next, files: new Map([...this.next.files, ...this.edits.oldBases]) });
    const failures = await tryEachInTurns(this.actions, (action) => this.perform(action, made));
    if (failures.length === 0) record({ ...this.next, previous: new Map() });
    return failures;
  }

  private recording(manifest: Manifest): Action[] {
    const [file, content] = [join(this.folder, MANIFEST_FILE), manifestText(manifest)];
    const stats = inspect(file);
    if (stats?.isFile() && readFileSync(file).equals(content)) return [];
    const path = MANIFEST_FILE;
    return [{ path, verb: stats ? "update" : "create", output: { kind: "text", path, content } }];
  }

  private recordingBases(): Action[] {
    const [path, stats] = [BASES_FILE, inspect(join(this.folder, BASES_FILE))];
    const isCurrent = stats && [...this.next.files].every(([one, digest]) => this.last.files.get(one) === digest);
    return isCurrent
      ? []
      : [{ path, verb: stats ? "update" : "create", output: { kind: "text", path, content: this.edits.packed() } }];
  }

  private isOurs(path: string, digest: string): boolean {
    return this.last.files.get(path) === digest || this.last.previous.get(path) === digest;
  }

  private isRemoved(path: string): boolean {
    return this.actions.some((action) => action.verb === "remove" && action.path === path);
  }

  /** Undefined also for whatever lies behind a link or a file: nothing is reached through one. */
  private find(path: string): Stats | undefined {
    const parent = posix.dirname(path);
    if (!this.folders.has(parent)) this.folders.set(parent, this.find(parent));
    return this.folders.get(parent)?.isDirectory() ? inspect(join(this.folder, path)) : undefined;
  }

  /** Until more is known, a file is still the one that the last run wrote. It stays so if it cannot be read. */
  private keepRecord(path: string): void {
    const recorded = this.last.files.get(path) ?? this.last.previous.get(path);
    if (recorded !== undefined) this.next.files.set(path, recorded);
  }

  private planRemoval(path: string): void {
    this.keepRecord(path);
    if (!this.options.isObsolete(path)) return;
    const stats = this.find(path);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return void this.next.files.delete(path);
    const digest = attempt("read", join(this.shown, path), () => digestOnDisk(join(this.folder, path), stats));
    if (this.isOurs(path, digest) || this.options.force) {
      this.actions.push({ path, verb: "remove" });
      if (!this.isOurs(path, digest) && stats.isFile()) this.forced.add(path);
      this.seen.set(path, stats);
      this.next.files.delete(path);
      this.next.previous.set(path, digest);
    } else {
      this.remarks.push(`${join(this.shown, path)} has no source any more, but was edited by hand, so it stays`);
    }
  }

  private planOutput(output: Output): void {
    const { path } = output;
    const stats = this.find(path);
    const name = join(this.shown, path);
    this.refuseBlockedFolder(posix.dirname(path));
    if (output.kind === "folder") return void (stats || this.actions.push({ path, verb: "create", output }));
    this.keepRecord(path);
    const digest = digestOfOutput(output);
    const isFile = stats?.isFile() || stats?.isSymbolicLink();
    const present = isFile ? attempt("read", name, () => digestOnDisk(join(this.folder, path), stats)) : undefined;
    this.next.files.set(path, digest);
    this.edits.remember(digest, output);
    if (!stats || (stats.isDirectory() && this.actions.some((a) => !a.output && a.path.startsWith(`${path}/`)))) {
      return void this.actions.push({ path, verb: "create", output });
    }
    if (present === undefined) return void this.refusals.push(`${name} is not a regular file`);
    if (present === digest) {
      const mode = modeOf(output);
      if (mode === undefined || mode === (stats.mode & PERMISSIONS)) return;
      this.modes.set(path, mode);
    }
    if (present === digest) return void this.actions.push({ path, verb: "update", output });
    this.seen.set(path, stats);
    const isOurs = this.isOurs(path, present);
    if (!isOurs && !this.options.force) return void this.planMerge(output, digest, stats);
    this.actions.push({ path, verb: "update", output });
    if (isOurs) this.next.previous.set(path, present);
    else if (stats.isFile()) this.forced.add(path);
  }

  private planMerge(output: Output, digest: string, stats: Stats): void {
    const { path } = output;
    const name = join(this.shown, path);
    const recorded = this.last.files.get(path);
    // After a run that was cut off, it is not known which text the edits were made to.
    const base = this.last.previous.has(path) ? undefined : recorded;
    const merged =
      recorded && stats.isFile() ? attempt("read", name, () => this.edits.merged(output, digest, base)) : undefined;
    if (!merged) {
      const cause = recorded ? "was edited since the last run, and cannot be merged" : "was not written by hipify-ts";
      this.actions.push({ path, verb: "update", output });
      return void this.refusals.push(`${name} ${cause}; --force overwrites it`);
    }
    if (merged.hasConflicts) this.conflicts.push(name);
    if (!merged.content) return;
    this.remarks.push(`${name} was edited by hand, and the edits are merged with the new port`);
    this.actions.push({
      path,
      verb: "update",
      output: { kind: "text", path, content: merged.content, mode: stats.mode & PERMISSIONS },
    });
  }

  private refuseBlockedFolder(path: string): void {
    for (let folder = path; folder !== "."; folder = posix.dirname(folder)) {
      const stats = this.folders.get(folder);
      if (!stats || stats.isDirectory() || this.isRemoved(folder)) continue;
      const refusal = `${join(this.shown, folder)} is a ${stats.isSymbolicLink() ? "link" : "file"} where the port has a folder`;
      if (!this.refusals.includes(refusal)) this.refusals.push(refusal);
    }
  }

  private perform({ path, verb, output }: Action, made: Set<string>): void {
    const [destination, name] = [join(this.folder, path), join(this.shown, path)];
    const mode = this.modes.get(path);
    const [then, now] = [this.seen.get(path), inspect(destination)];
    const isNew = verb === "create" && now?.isFile();
    if (isNew || (then && now && (now.ctimeMs !== then.ctimeMs || now.size !== then.size || now.ino !== then.ino)))
      throw new UserError(`${name} was edited during the run, and was left as it is`);
    if (this.forced.has(path)) {
      const backup = attempt("back up", name, () => backUp(destination, readFileSync(destination)));
      this.remarks.push(`${name} was edited by hand; that text is kept in ${basename(backup)}`);
    }
    attempt(output ? "write" : "remove", name, () => {
      if (!output) return this.remove(path);
      if (mode !== undefined) return chmodSync(destination, mode);
      const parent = output.kind === "folder" ? path : posix.dirname(path);
      if (!made.has(parent)) mkdirSync(join(this.folder, parent), { recursive: true });
      made.add(parent);
      if (output.kind === "text") writeAtomically(destination, output.content, { mode: output.mode });
      else if (output.kind === "copy") copyAtomically(output.source, destination);
      else if (output.kind === "link") linkAtomically(output.target, destination);
    });
  }

  private remove(path: string): void {
    unlinkSync(join(this.folder, path));
    try {
      for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder))
        rmdirSync(join(this.folder, folder));
    } catch {
      // The folder holds more.
    }
  }
}

function digestOfOutput(output: Exclude<Output, { kind: "folder" }>): string {
  if (output.kind === "copy") return attempt("read", output.source, () => digestOnDisk(output.source));
  return output.kind === "text" ? digestOf(output.content) : digestOfLink(output.target);
}

function modeOf(output: Output): number | undefined {
  if (output.kind === "copy") return statSync(output.source).mode & PERMISSIONS;
  return output.kind === "text" ? output.mode : undefined;
}
