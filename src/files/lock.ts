import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { library } from "../libraries.js";
import { UserError } from "../text/user-error.js";
import { isRunning, removeQuietly } from "./atomic.js";
import { attempt, errorCode } from "./failures.js";
import { LOCK_FILE } from "./own-files.js";
import { inspect } from "./paths.js";

/** A lock with no text is one that is being written, or one whose writer was killed at just that moment. */
const MILLISECONDS_TO_WRITE = 2000;

/** Keeps other runs out of a folder while `action` writes to it. A killed run's lock is taken over. */
export function whileLocked<T>(folder: string, shown: string, action: () => T): T {
  const path = join(folder, LOCK_FILE);
  attempt("write to", shown, () => {
    if (tryToLock(path)) return;
    if (isAbandoned(path)) removeQuietly(path);
    if (tryToLock(path)) return;
    throw new UserError(`another run is writing to ${shown}; if none is, remove ${join(shown, LOCK_FILE)}`);
  });
  try {
    return action();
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
  if (holderOf(path)[0] === "") {
    const age = Date.now() - (inspect(path)?.mtimeMs ?? 0);
    Atomics.wait(
      new Int32Array(new SharedArrayBuffer(4)),
      0,
      0,
      Math.min(MILLISECONDS_TO_WRITE, MILLISECONDS_TO_WRITE - age),
    );
  }
  const [pid = "", host] = holderOf(path);
  return (
    pid === "" || (host === library("node:os").hostname() && (Number(pid) === process.pid || !isRunning(Number(pid))))
  );
}
