import { join } from "node:path";
import { ancestors, inspect, isInside, pathFrom, realPath } from "../files/paths.js";
import type { Output } from "../files/plan.js";
import { bytesOfPath, readFileSync, readlinkSync } from "../files/system.js";
import type { PortResult } from "../port/result.js";
import { unifiedPatch } from "../report/patch.js";

/** git reads a patch's paths from the top of the repository. */
function baseOf(destination: string): string {
  const here = realPath(".");
  return (
    ancestors(destination).find((folder) => inspect(join(folder, ".git"))) ??
    (isInside(here, destination) ? here : destination)
  );
}

function contentOf(output: Output | undefined): Uint8Array | undefined {
  if (output?.kind === "copy") return readFileSync(output.source);
  if (output?.kind === "link") return bytesOfPath(output.target);
  return output?.kind === "text" ? output.content : undefined;
}

export function patchOf({ destination, actions, bookkeeping }: PortResult): Buffer {
  const base = baseOf(destination);
  const changes = [...actions, ...bookkeeping].flatMap(({ path, output }): Parameters<typeof unifiedPatch>[0] => {
    if (output?.kind === "folder") return [];
    const file = join(destination, path);
    const stats = inspect(file);
    const before = stats && (stats.isSymbolicLink() ? bytesOfPath(readlinkSync(file)) : readFileSync(file));
    const mode =
      output?.kind === "copy" ? inspect(output.source)?.mode : output?.kind === "text" ? output.mode : undefined;
    const [wasLink, isLink] = [stats?.isSymbolicLink(), output?.kind === "link"];
    const change = { path: pathFrom(base, file), after: contentOf(output), mode: mode ?? stats?.mode, isLink };
    if (!stats || (output && wasLink === isLink)) return [{ ...change, before, modeBefore: stats?.mode }];
    const removal = { path: change.path, before, mode: stats.mode, isLink: wasLink };
    return output ? [removal, change] : [removal];
  });
  return unifiedPatch(changes);
}
