import type { SourceNeeds } from "../build/context.js";
import type { FileFacts } from "../facts/file-facts.js";
import type { Project } from "../facts/project.js";
import { isCompanion } from "../fortran/device/names.js";
import { isSupportFile } from "../mappings/support-folder.js";
import { languageOf } from "../parse/source.js";
import { joined } from "../text/lists.js";
import { mayNarrow } from "./narrowing.js";

const NEEDS_CXX17 = /^(?:thrust|cub|hipcub|rocprim)\//;
const HIPCC_ONLY = /^(?:thrust|cub|hipcub|rocprim)\/|^(?:cuda_|hip\/hip_)bf16\.h$|^npp[is]?(?:_\w+)?\.h$/;
const ROCM_HEADER = /^(?:hip|roc|rccl|miopen)\w*\/|hipify_support\//;

/** The answer is the same before and after the sources are translated. */
export function sourceNeedsIn(folder: string, project: Project): SourceNeeds {
  const everyFile = new Set<string>();
  let narrows: boolean | undefined;
  const needs: SourceNeeds = {
    mayNarrow: () => {
      narrows ??= [...everyFile].some((path) => mayNarrow(project.read(path) ?? ""));
      return narrows;
    },
    usesOpenMp: () =>
      [...everyFile].some((path) => /\.cuh?$/.test(path) && /#\s*pragma\s+omp\b/.test(project.read(path) ?? "")),
    needsCxx17: false,
    hostUnitsUseGpu: false,
    hipccOnlyUnits: new Map(),
    hipSwitches: new Set(),
    tables: new Set(),
    extensions: new Set(),
  };
  const prefix = folder === "." ? "" : `${folder}/`;
  for (const path of project.files.list()) {
    const isOwn = path.startsWith(prefix) && !isSupportFile(path) && !isCompanion(path);
    const language = isOwn ? languageOf(path.replace(/\.hip$/, ".cu")) : undefined;
    if (!language || language.endsWith("header")) continue;
    const { headers, tables, files: reached } = project.surroundingsOf(path);
    const hipccOnly = language === "c++" ? certainHeaders(reached).find((name) => HIPCC_ONLY.test(name)) : undefined;
    for (const file of reached) if (!isSupportFile(file.path)) everyFile.add(file.path);
    for (const name of joined(reached.map((file) => file.hipSwitches))) needs.hipSwitches.add(name);
    if (hipccOnly) needs.hipccOnlyUnits.set(path, hipccOnly);
    needs.extensions.add(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
    for (const table of tables) needs.tables.add(table);
    if ([...headers].some((name) => /roctx\.h$|host_trace\.h$/.test(name))) needs.tables.add("nvtx");
    needs.needsCxx17 ||= [...headers].some((name) => NEEDS_CXX17.test(name));
    needs.hostUnitsUseGpu ||=
      language !== "cuda" && (tables.size > 0 || [...headers].some((name) => ROCM_HEADER.test(name)));
  }
  return needs;
}

/** The headers from outside the project that the first file includes whatever the build's switches are. */
function certainHeaders(files: readonly FileFacts[]): string[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const reached = new Set([files[0]]);
  const headers: string[] = [];
  for (const file of reached) {
    for (const { name, resolved, isConditional } of file?.includes ?? []) {
      if (isConditional) continue;
      if (resolved) reached.add(byPath.get(resolved));
      else headers.push(name);
    }
  }
  return headers;
}
