// Whether a file that could be either is CUDA, HIP or plain C++.

import type { Branches } from "../facts/branches.js";
import type { Project } from "../facts/project.js";
import type { Surroundings } from "../facts/surroundings.js";
import { isSupportFile } from "../mappings/support-folder.js";
import { DEVICE_TABLE, type NameEntry, type Names } from "../mappings/tables.js";
import type { Source } from "../parse/source.js";
import { languageOf } from "../parse/source.js";
import type { Reference } from "./references.js";

export interface Dialect {
  /** HIP code means HIP's own `warpSize` and shuffles, at the hardware's width. */
  isHip: boolean;
  /** A use of warps, where only other files hint at the answer, and they may have been ported before this one. */
  doubtful?: Reference;
}

/** A device name with no prefix, such as `warpSize`, which a program without CUDA may use for something else. */
export function isEverydayWord(name: string, { table }: NameEntry): boolean {
  return table === DEVICE_TABLE && !/^(?:__|cu|CU|nv)/.test(name);
}

export function isAlsoHips(name: string, entry: NameEntry): boolean {
  return (entry.support ? entry.native : entry.hip) === name || isAboutWarps(entry);
}

function isAboutWarps({ support, table }: NameEntry): boolean {
  return table === DEVICE_TABLE && support?.startsWith("warp") === true;
}

/** Asked only of a header that uses such a word without declaring it, since the answer takes the whole project. */
export function isIncludedByCuda({ tokens, language, path }: Source, names: Names, project: Project): boolean {
  const isDeclaredIn = ({ files }: Surroundings, name: string): boolean =>
    files.some(({ declarations }) => declarations.some((one) => one.name === name && one.visibility.in === "global"));
  const words = (language === "header" ? names.among(tokens) : []).filter(
    ({ name, entry, occurrences }) =>
      isEverydayWord(name, entry) &&
      entry.kind === "variable" &&
      entry.hip !== name &&
      occurrences.some((token) => !tokens.isMember(token)) &&
      !isDeclaredIn(project.surroundingsOf(path), name),
  );
  if (words.length === 0) return false;
  const includers = project.includersOf(path).map((includer) => project.surroundingsOf(includer));
  return (
    includers.some(({ isCuda }) => isCuda) &&
    !includers.some((one) => words.some(({ name }) => isDeclaredIn(one, name)))
  );
}

export function dialectOf(
  source: Source,
  branches: Branches,
  surroundings: Surroundings,
  references: Reference[],
  project: Project,
): Dialect {
  const { tokens, language, path } = source;
  const usesSupport = tokens.find("hipify").some((token) => !branches.isLeftAlone(token));
  const mayBeHip = ({ name, entry }: Reference): boolean => isAlsoHips(name, entry) || name.startsWith("__");
  if (surroundings.includesCuda || usesSupport || !references.every(mayBeHip)) return { isHip: false };
  if (surroundings.files[0]?.namesHip) return { isHip: true };
  const uses = references.filter(({ entry }) => isAboutWarps(entry));
  // HIP has had the `_sync` forms only for a short time, and not with CUDA's masks.
  if (uses.some(({ name }) => /_sync(?:warp)?$/.test(name))) return { isHip: false };
  if (surroundings.includesHip) return { isHip: language !== "cuda", doubtful: uses[0] };
  const includers =
    uses.length > 0 ? project.includersOf(path).map((includer) => project.surroundingsOf(includer)) : [];
  const isNative = ({ includesCuda, includesHip, headers }: Surroundings): boolean =>
    includesHip && !includesCuda && ![...headers].some((name) => isSupportFile(name) && name.includes("/warp"));
  const units = includers.filter(({ files }) => !languageOf(files[0]?.path ?? "")?.endsWith("header"));
  return units.length > 0 && units.every(isNative) ? { isHip: true, doubtful: uses[0] } : { isHip: false };
}
