import { UserError } from "../text/user-error.js";

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EEXIST: "something else is in its place",
  ELOOP: "its links form a loop",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than the system allows",
  EROFS: "the file system is read-only",
  ENAMETOOLONG: "the name is too long",
  EMFILE: "too many files are open",
  EIO: "the device reported an error",
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** Turns the system's error into one that names the file and the cause. */
export function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`cannot ${verb} ${path}: ${causeOf(error)}`);
  }
}
