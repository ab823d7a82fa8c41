// The names of the files that a run itself makes.

export const CONFIG_FILE = "hipify.config.json";
export const MANIFEST_FILE = ".hipify-manifest.json";
export const BASES_FILE = ".hipify-bases.gz";
export const LOCK_FOLDER = ".hipify-lock.d";
/** Names the process and the machine that hold the lock. */
export const HOLDER_FILE = ".hipify-lock";
export const BACKUP_SUFFIX = ".prehip";
export const TEMPORARY_FILE = /^\.hipify-(\d+)\.tmp$/;

export function isOwnFile(name: string): boolean {
  return (
    name === MANIFEST_FILE ||
    name === BASES_FILE ||
    name === LOCK_FOLDER ||
    name === HOLDER_FILE ||
    TEMPORARY_FILE.test(name)
  );
}
