// Every write goes to a temporary file first, so that a file is always whole: the old one or the new one.
// write-file-atomic and atomically do not serve: on a full disk they rename a cut-off file into place, with no error.
import { closeSync, constants, fchmodSync, fchownSync, fsyncSync } from "node:fs";
import { dirname, join } from "node:path";
import { TEMPORARY_FILE } from "./own-files.js";
import { isRunning } from "./processes.js";
import {
  copyFileSync,
  listFolder,
  openSync,
  renameSync,
  statSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from "./system.js";

export interface WriteOptions {
  mode?: number;
  /** Flush to the disk before the old file goes. For files that have no other copy. */
  durable?: boolean;
  /** The owner to keep, where the system allows it. */
  owner?: { uid: number; gid: number };
}

function throughTemporary(path: string, make: (temporary: string) => void): void {
  const temporary = join(dirname(path), `.hipify-${process.pid}.tmp`);
  try {
    make(temporary);
    renameSync(temporary, path);
  } catch (error) {
    removeQuietly(temporary);
    throw error;
  }
}

export function writeAtomically(path: string, content: Uint8Array, { mode, durable, owner }: WriteOptions = {}): void {
  throughTemporary(path, (temporary) => {
    const file = openSync(temporary, "wx", mode);
    try {
      writeFileSync(file, content);
      if (owner) keepOwner(file, owner);
      if (mode !== undefined) fchmodSync(file, mode);
      if (durable) fsyncSync(file);
    } finally {
      closeSync(file);
    }
  });
}

/** Keeps the time too: make and autotools compare the times of generated files. */
export function copyAtomically(source: string, path: string): void {
  throughTemporary(path, (temporary) => {
    const { atime, mtime } = statSync(source);
    copyFileSync(source, temporary, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    utimesSync(temporary, atime, mtime);
  });
}

export function linkAtomically(target: string, path: string): void {
  throughTemporary(path, (temporary) => symlinkSync(target, temporary));
}

function keepOwner(file: number, { uid, gid }: { uid: number; gid: number }): void {
  try {
    fchownSync(file, uid, gid);
  } catch {
    // Only root may give a file away; it is then the user's, as an editor would leave it.
  }
}

export function removeQuietly(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // What cannot be removed now is removed by the next run.
  }
}

/** Removes the temporary files that a killed run left in a folder. */
export function clearLeftovers(folder: string): void {
  let names: string[] = [];
  try {
    names = listFolder(folder).map(({ name }) => name);
  } catch {
    return;
  }
  for (const name of names) {
    const pid = Number(TEMPORARY_FILE.exec(name)?.[1]);
    if (pid && (pid === process.pid || !isRunning(pid))) removeQuietly(join(folder, name));
  }
}
