// Every write goes to a temporary file first, so that a file is always whole: the old one or the new one.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "./failures.js";
import { TEMPORARY_FILE } from "./own-files.js";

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
    fs.renameSync(temporary, path);
  } catch (error) {
    removeQuietly(temporary);
    throw error;
  }
}

export function writeAtomically(path: string, content: Uint8Array, { mode, durable, owner }: WriteOptions = {}): void {
  throughTemporary(path, (temporary) => {
    const file = fs.openSync(temporary, "wx", mode);
    try {
      fs.writeFileSync(file, content);
      if (owner) keepOwner(file, owner);
      if (mode !== undefined) fs.fchmodSync(file, mode);
      if (durable) fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
  });
}

/** Keeps the time too: make and autotools compare the times of generated files. */
export function copyAtomically(source: string, path: string): void {
  throughTemporary(path, (temporary) => {
    const { atime, mtime } = fs.statSync(source);
    fs.copyFileSync(source, temporary, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(temporary, atime, mtime);
  });
}

export function linkAtomically(target: string, path: string): void {
  throughTemporary(path, (temporary) => fs.symlinkSync(target, temporary));
}

function keepOwner(file: number, { uid, gid }: { uid: number; gid: number }): void {
  try {
    fs.fchownSync(file, uid, gid);
  } catch {
    // Only root may give a file away; it is then the user's, as an editor would leave it.
  }
}

export function removeQuietly(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch {
    // What cannot be removed now is removed by the next run.
  }
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Removes the temporary files that a killed run left in a folder. */
export function clearLeftovers(folder: string): void {
  let names: string[] = [];
  try {
    names = fs.readdirSync(folder);
  } catch {
    return;
  }
  for (const name of names) {
    const pid = Number(TEMPORARY_FILE.exec(name)?.[1]);
    if (pid && (pid === process.pid || !isRunning(pid))) removeQuietly(join(folder, name));
  }
}
