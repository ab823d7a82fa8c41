// One run at a time writes to a folder.
import { join } from "node:path";
import { library } from "../libraries.js";
import { UserError } from "../text/user-error.js";
import { removeQuietly } from "./atomic.js";
import { attempt, causeOf, errorCode } from "./failures.js";
import { HOLDER_FILE, LOCK_FOLDER } from "./own-files.js";
import { inspect } from "./paths.js";
import { isRunning } from "./processes.js";
import { readFileSync, writeFileSync } from "./system.js";

/** A lock counts as abandoned when its holder has not touched it for this many milliseconds. */
const WHILE_IT_MAY_LIVE = { stale: 10 * 60_000 };
const ONCE_IT_IS_GONE = { stale: 2000, retries: { retries: 16, factor: 1, minTimeout: 250 } };

export async function whileLocked<T>(folder: string, shown: string, action: () => Promise<T>): Promise<T> {
  const [lockfilePath, holderFile] = [join(folder, LOCK_FOLDER), join(folder, HOLDER_FILE)];
  const host = library("node:os").hostname();
  const [pid, holderHost = host] = inspect(holderFile)?.isFile() ? readFileSync(holderFile, "utf8").split(/\s+/) : [];
  // In a container, each run may get the same process number.
  const mayLive = holderHost !== host || (!!pid && Number(pid) !== process.pid && isRunning(Number(pid)));
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
  };
  const release = await library("proper-lockfile")
    .lock(folder, { lockfilePath, update: 1000, onCompromised, ...(mayLive ? WHILE_IT_MAY_LIVE : ONCE_IT_IS_GONE) })
    .catch((error: unknown) => {
      throw new UserError(
        errorCode(error) === "ELOCKED"
          ? `another run is writing to ${shown}; if none is, remove ${join(shown, HOLDER_FILE)}`
          : `cannot write to ${shown}: ${causeOf(error)}`,
      );
    });
  try {
    attempt("write to", shown, () => {
      removeQuietly(holderFile);
      writeFileSync(holderFile, `${process.pid} ${host}\n`, { flag: "wx" });
    });
    const result = await action();
    if (isLost) throw new UserError(`another run took over ${shown} while this one wrote to it; run it again`);
    return result;
  } finally {
    if (!isLost) {
      removeQuietly(holderFile);
      await release();
    }
  }
}
