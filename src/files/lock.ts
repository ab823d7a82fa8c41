import { join } from "node:path";
import { library } from "../libraries.js";
import { UserError } from "../text/user-error.js";
import { removeQuietly } from "./atomic.js";
import { attempt, errorCode } from "./failures.js";
import { LOCK_FILE } from "./own-files.js";
import { inspect } from "./paths.js";
import { isRunning } from "./processes.js";
import { readFileSync, utimesSync, writeFileSync } from "./system.js";

/** A lock with no text is one that is being written, or one whose writer was killed at just that moment. */
const MILLISECONDS_TO_WRITE = 2000;
/** Whether a run on another machine is alive shows only by its touching the lock. */
const MILLISECONDS_BETWEEN_TOUCHES = 5000;
const MILLISECONDS_TO_EXPIRE = 10 * 60_000;

/** Keeps other runs out of a folder while `action` writes to it, and calls `keep` between files. */
export function whileLocked<T>(folder: string, shown: string, action: (keep: () => void) => T): T {
  const path = join(folder, LOCK_FILE);
  attempt("write to", shown, () => {
    if (tryToLock(path)) return;
    if (isAbandoned(path)) removeQuietly(path);
    if (tryToLock(path)) return;
    throw new UserError(`another run is writing to ${shown}; if none is, remove ${join(shown, LOCK_FILE)}`);
  });
  let touched = Date.now();
  const keep = (): void => {
    if (Date.now() - touched < MILLISECONDS_BETWEEN_TOUCHES) return;
    touched = Date.now();
    attempt("write to", shown, () => utimesSync(path, new Date(touched), new Date(touched)));
  };
  try {
    return action(keep);
  } finally {
    removeQuietly(path);
  }
}

function tryToLock(path: string): boolean {
  try {
    writeFileSync(path, `${process.pid} ${library("node:os").hostname()}\n`, { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    removeQuietly(path);
    throw error;
  }
}

function holderOf(path: string): string[] {
  return inspect(path)?.isFile() ? readFileSync(path, "utf8").trim().split(" ") : [""];
}

function isAbandoned(path: string): boolean {
  const age = Date.now() - (inspect(path)?.mtimeMs ?? 0);
  if (holderOf(path)[0] === "") sleep(Math.min(MILLISECONDS_TO_WRITE, MILLISECONDS_TO_WRITE - age));
  const [pid = "", host] = holderOf(path);
  if (pid === "" || age > MILLISECONDS_TO_EXPIRE) return true;
  return host === library("node:os").hostname() && (Number(pid) === process.pid || !isRunning(Number(pid)));
}

function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
