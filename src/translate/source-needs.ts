import type { SourceNeeds } from "../build/context.js";
import type { ProjectFiles } from "../facts/include-resolver.js";
import type { Project } from "../facts/project.js";
import { languageOf } from "../parse/source.js";

const NEEDS_CXX17 = /^(?:thrust|cub|hipcub|rocprim)\//;
const ROCM_HEADER = /^(?:hip|roc|rccl|miopen)\w*\/|hipify_support\//;

/** The answer is the same before and after the sources are translated. */
export function sourceNeedsIn(folder: string, files: ProjectFiles, project: Project): SourceNeeds {
  const needs: SourceNeeds = { needsCxx17: false, hostUnitsUseGpu: false, tables: new Set(), extensions: new Set() };
  const prefix = folder === "." ? "" : `${folder}/`;
  for (const path of files.list()) {
    const language = path.startsWith(prefix) ? languageOf(path.replace(/\.hip$/, ".cu")) : undefined;
    if (!language || language.endsWith("header")) continue;
    const { headers, tables } = project.surroundingsOf(path);
    needs.extensions.add(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
    for (const table of tables) needs.tables.add(table);
    if ([...headers].some((name) => /roctx\.h$|host_trace\.h$/.test(name))) needs.tables.add("nvtx");
    needs.needsCxx17 ||= [...headers].some((name) => NEEDS_CXX17.test(name));
    needs.hostUnitsUseGpu ||=
      language !== "cuda" && (tables.size > 0 || [...headers].some((name) => ROCM_HEADER.test(name)));
  }
  return needs;
}
