// Brings an output folder up to date: only what differs is written, and only what a run wrote is replaced or removed.
import type { Stats } from "node:fs";
import { join, posix } from "node:path";
import { clearLeftovers, copyAtomically, linkAtomically, writeAtomically } from "./atomic.js";
import { attempt } from "./failures.js";
import { whileLocked } from "./lock.js";
import { digestOf, digestOfLink, digestOnDisk, type Manifest, manifestText, readManifest } from "./manifest.js";
import { MANIFEST_FILE } from "./own-files.js";
import { inspect } from "./paths.js";
import { type Action, type Output, PERMISSIONS, type Plan, tryEach } from "./plan.js";
import { chmodSync, mkdirSync, readFileSync, rmdirSync, statSync, unlinkSync } from "./system.js";

export interface FolderOptions {
  force: boolean;
  /** Whether a recorded file that is no longer among the outputs has lost its source. */
  isObsolete(path: string): boolean;
}

export class OutputFolder implements Plan {
  readonly actions: Action[] = [];
  readonly refusals: string[] = [];
  readonly remarks: string[] = [];
  readonly unreadable: string[];
  private readonly last: Manifest;
  private readonly next: Manifest = { files: new Map(), previous: new Map() };
  /** Each folder to what is at its path now. */
  private readonly folders = new Map<string, Stats | undefined>();
  private readonly modes = new Map<string, number>();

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
    const wanted = new Set(outputs.map(({ path }) => path));
    const recorded = new Set([...this.last.files.keys(), ...this.last.previous.keys()]);
    this.unreadable = [
      ...tryEach(
        [...recorded].filter((path) => !wanted.has(path)),
        (path) => this.planRemoval(path),
      ),
      ...tryEach(outputs, (output) => this.planOutput(output)),
    ];
  }

  carryOut(): string[] {
    attempt("create", this.shown, () => mkdirSync(this.folder, { recursive: true }));
    return whileLocked(this.folder, this.shown, (keepLock) => {
      for (const [path, stats] of this.folders) if (stats?.isDirectory()) clearLeftovers(join(this.folder, path));
      // Written first, so that after a kill both the old and the new files are known as ours.
      if (this.actions.length > 0) this.record(this.next);
      const made = new Set<string>();
      const failures = tryEach(this.actions, (action) => {
        keepLock();
        this.perform(action, made);
      });
      for (const [path, mode] of this.modes) chmodSync(join(this.folder, path), mode);
      if (failures.length === 0) this.record({ files: this.next.files, previous: new Map() });
      return failures;
    });
  }

  private record(manifest: Manifest): void {
    const [path, text] = [join(this.folder, MANIFEST_FILE), manifestText(manifest)];
    if (inspect(path)?.isFile() && readFileSync(path).equals(text)) return;
    attempt("write", join(this.shown, MANIFEST_FILE), () => writeAtomically(path, text));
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

  private planRemoval(path: string): void {
    const recorded = this.last.files.get(path) ?? this.last.previous.get(path) ?? "";
    if (!this.options.isObsolete(path)) return void this.next.files.set(path, recorded);
    const stats = this.find(path);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return;
    const digest = attempt("read", join(this.shown, path), () => digestOnDisk(join(this.folder, path), stats));
    if (this.isOurs(path, digest) || this.options.force) {
      this.actions.push({ path, verb: "remove" });
      this.next.previous.set(path, digest);
    } else {
      this.next.files.set(path, recorded);
      this.remarks.push(`${join(this.shown, path)} has no source any more, but was edited by hand, so it stays`);
    }
  }

  private planOutput(output: Output): void {
    const { path } = output;
    const stats = this.find(path);
    const name = join(this.shown, path);
    this.refuseBlockedFolder(posix.dirname(path));
    if (output.kind === "folder") return void (stats || this.actions.push({ path, verb: "create", output }));
    const digest = digestOfOutput(output);
    this.next.files.set(path, digest);
    if (!stats || (stats.isDirectory() && this.actions.some((a) => !a.output && a.path.startsWith(`${path}/`)))) {
      return void this.actions.push({ path, verb: "create", output });
    }
    if (!stats.isFile() && !stats.isSymbolicLink()) return void this.refusals.push(`${name} is not a regular file`);
    const present = attempt("read", name, () => digestOnDisk(join(this.folder, path), stats));
    if (present === digest) {
      const mode = modeOf(output);
      if (mode !== undefined && mode !== (stats.mode & PERMISSIONS)) this.modes.set(path, mode);
      return;
    }
    this.actions.push({ path, verb: "update", output });
    if (this.isOurs(path, present)) this.next.previous.set(path, present);
    else if (!this.options.force) {
      const cause = this.last.files.has(path) ? "was edited since the last run" : "was not written by hipify-ts";
      this.refusals.push(`${name} ${cause}; --force overwrites it`);
    }
  }

  private refuseBlockedFolder(path: string): void {
    for (let folder = path; folder !== "."; folder = posix.dirname(folder)) {
      const stats = this.folders.get(folder);
      if (!stats || stats.isDirectory() || this.isRemoved(folder)) continue;
      const refusal = `${join(this.shown, folder)} is a ${stats.isSymbolicLink() ? "link" : "file"} where the port has a folder`;
      if (!this.refusals.includes(refusal)) this.refusals.push(refusal);
    }
  }

  private perform({ path, output }: Action, made: Set<string>): void {
    const destination = join(this.folder, path);
    attempt(output ? "write" : "remove", join(this.shown, path), () => {
      if (!output) return this.remove(path);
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
