// Compiles each source of a port on its own, for users who name no build command.

import { join, posix, resolve } from "node:path";
import { NARROWING } from "../build/flags.js";
import { TOOLKIT_SCRIPT } from "../build/stand-in.js";
import { Project } from "../facts/project.js";
import type { Surroundings } from "../facts/surroundings.js";
import { DiskProject, includeFoldersFrom } from "../files/disk-project.js";
import { inspect } from "../files/paths.js";
import { inTemporaryFolder } from "../files/temporary.js";
import { library } from "../libraries.js";
import { SUPPORT_FOLDER } from "../mappings/support-folder.js";
import { Names } from "../mappings/tables.js";
import { hipFileName } from "../parse/source.js";
import type { PortOptions } from "../port/options.js";
import type { FileResult, PortResult } from "../port/result.js";
import { picked } from "../text/lists.js";
import type { Finished } from "./commands.js";
import { execute } from "./commands.js";

export interface Unit {
  /** From the port's folder. */
  path: string;
  includeFolders: string[];
}

/** What is compiled where no GPU was named: most findings are the same for all. */
const USUAL_GPU = "gfx90a";
const NEEDS_OTHER_UNITS = /undefined (?:hidden |protected )?symbol/;

/** The sources that use the GPU, unless another source includes them. */
export function unitsOf(result: PortResult, options: PortOptions): Unit[] {
  const folder = result.destination;
  const extra = includeFoldersFrom(result.root, options.includeFolders);
  const project = new Project(new DiskProject(folder, { include: [], exclude: [] }), Names.under([]), extra);
  const sources = result.files.filter(({ kind }) => kind === "cuda" || kind === "c++" || kind === "c");
  const units = sources.map((file) => ({
    file,
    path: portedPath(file, folder),
    all: project.surroundingsOf(portedPath(file, folder)),
  }));
  const included = new Set(units.flatMap(({ all }) => all.files.slice(1).map(({ path }) => path)));
  return units
    .filter(
      ({ file, path, all }) =>
        !included.has(path) && (file.kind === "cuda" || file.content || all.includesHip || all.includesCuda),
    )
    .map(({ path, all }) => ({
      path,
      includeFolders: [
        ...new Set([
          ...extra.map((one) => (one.startsWith("..") ? resolve(result.root, one) : one)),
          ...searchedFolders(all),
        ]),
      ],
    }));
}

export function portedPath({ path }: FileResult, folder: string): string {
  return inspect(join(folder, path)) ? path : hipFileName(path);
}

/** The folders in which the includes were found that do not lie beside their includer. */
function searchedFolders({ files }: Surroundings): string[] {
  return files.flatMap(({ path, includes }) =>
    picked(includes, ({ name, resolved, isAngled }) => {
      if (!resolved || (!isAngled && resolved === posix.join(posix.dirname(path), name))) return undefined;
      const [, up = "", tail = ""] = /^((?:\.\.?\/)*)(.*)/.exec(name) ?? [];
      return up.includes("..") ? undefined : resolved.slice(0, -tail.length - 1) || ".";
    }),
  );
}

export async function compileAll(
  units: Unit[],
  folder: string,
  hipcc: string,
  options: PortOptions,
  onProgress?: (done: number, total: number) => void,
): Promise<Finished> {
  const gpus = options.offloadArch.length > 0 ? options.offloadArch : [USUAL_GPU];
  const results: Finished[] = [];
  let [next, done] = [0, 0];
  const compile = async ({ path, includeFolders }: Unit, object: string): Promise<Finished> => {
    const language = path.endsWith(".c")
      ? ["-D__HIP_PLATFORM_AMD__", "-x", "c"]
      : [`--offload-arch=${gpus.join(",")}`, NARROWING];
    const command = [
      ...(options.keepCuda ? ["bash", `${SUPPORT_FOLDER}/${TOOLKIT_SCRIPT}`, "nvcc"] : [hipcc]),
      ...language,
      "-O1",
      ...includeFolders.map((one) => `-I${one}`),
      "-c",
      `./${path}`,
      "-o",
      object,
    ];
    const first = await execute(command, folder, hipcc);
    return NEEDS_OTHER_UNITS.test(first.output) ? execute([...command, "-fgpu-rdc"], folder, hipcc) : first;
  };
  await inTemporaryFolder(async (scratch) => {
    const work = async (_: unknown, worker: number): Promise<void> => {
      for (let at = next++; at < units.length; at = next++) {
        results[at] = await compile(units[at] as Unit, join(scratch, `${worker}.o`));
        onProgress?.(++done, units.length);
      }
    };
    await Promise.all(Array.from({ length: options.jobs ?? library("node:os").availableParallelism() }, work));
  });
  return { passed: results.every(({ passed }) => passed), output: results.map(({ output }) => output).join("") };
}
