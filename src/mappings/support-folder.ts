import { posix } from "node:path";

/** The one folder that a port adds to a project. */
export const SUPPORT_FOLDER = "hipify_support";

export function isSupportFile(path: string): boolean {
  return path.startsWith(`${SUPPORT_FOLDER}/`) || path.includes(`/${SUPPORT_FOLDER}/`);
}

/** The way to it from a file of the project. */
export function supportFolderFrom(path: string): string {
  return posix.relative(posix.join("/", posix.dirname(path)), `/${SUPPORT_FOLDER}`);
}
