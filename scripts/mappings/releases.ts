import { delimiter, resolve } from "node:path";
import { InvalidArgumentError } from "commander";
import type { CudaRelease } from "./read/vendors.js";

/** Parses one `VERSION=FOLDERS` argument, and keeps the releases oldest first. */
export function addRelease(argument: string, earlier: CudaRelease[] = []): CudaRelease[] {
  const [, version, folders] = argument.match(/^(\d+\.\d+)=(.+)$/) ?? [];
  if (!version || !folders) throw new InvalidArgumentError("Expected VERSION=FOLDER, such as 12.9=include.");
  const releases = [...earlier, { version, folders: folders.split(delimiter).map((folder) => resolve(folder)) }];
  return releases.sort((a, b) => a.version.localeCompare(b.version, "en", { numeric: true }));
}
