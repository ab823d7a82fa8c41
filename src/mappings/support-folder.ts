/** The one folder that a port adds to a project. */
export const SUPPORT_FOLDER = "hipify_support";

export function isSupportFile(path: string): boolean {
  return path.startsWith(`${SUPPORT_FOLDER}/`) || path.includes(`/${SUPPORT_FOLDER}/`);
}
