import { posix } from "node:path";
import { SUPPORT_FOLDER, supportFolderFrom } from "../../mappings/support-folder.js";
import { Draft } from "../../text/draft.js";
import { insert } from "../../text/edits.js";
import type { BuildContext, BuildDraft } from "../context.js";
import { buildFlag } from "../rules.js";
import { lastingFindings } from "../stand-in.js";
import { NVIDIA_SCRIPT, WRAPPER_FILE } from "../wrapper.js";
import { editArchitectures } from "./architecture-edits.js";
import { aboveComments, CmakePort, MAIN_MODULE } from "./cmake-port.js";
import { editFlags } from "./flag-edits.js";
import { NOT_THE_PROJECTS } from "./flow.js";
import { editFortranProject } from "./fortran-edits.js";
import { editExtensions, editLanguage, editTryCommands, translateEarlyFlags } from "./language-edits.js";
import { editPaths } from "./path-edits.js";
import { addPlainSettings, mayBePlain } from "./plain.js";
import { checkHostUnits, raiseMinimum, reportDownloads } from "./project-checks.js";
import { cmakeSupport } from "./rules.js";
import { addCmakeSwitch } from "./switch-edits.js";
import { CMAKE_TABLES_FILE } from "./tables.js";
import { editToolkit } from "./toolkit-edits.js";

export { CMAKE_RULES } from "./rules.js";

const MODULES = [
  MAIN_MODULE,
  "hip_flags.cmake",
  "hip_sources.cmake",
  CMAKE_TABLES_FILE,
  "hip_targets.cmake",
  "hip_toolkit.cmake",
  NVIDIA_SCRIPT,
];
const RUNS_NVCC = /HIPIFY_NVCC|NVCC_EXECUTABLE|hipify_find_cuda/;

export function draftCmake(text: string, context: BuildContext): BuildDraft {
  if (NOT_THE_PROJECTS.test(context.path)) return { draft: new Draft(), support: [] };
  const port = new CmakePort(text, context, false);
  const { draft, support } = draftCpp(port);
  return { draft, support: [...support, ...editFortranProject(port, draft)] };
}

function draftCpp(port: CmakePort): BuildDraft {
  const { text, context } = port;
  if (context.options.keepCuda) {
    const draft = lastingFindings(draftPort(port).draft);
    return { draft, support: addCmakeSwitch(port, draft) };
  }
  if (mayBePlain(port)) {
    const plain = new CmakePort(text, context, true);
    const result = draftPort(plain);
    if (!plain.needsSupport) return result;
  }
  return draftPort(port);
}

function draftPort(port: CmakePort): BuildDraft {
  const { context } = port;
  const needsCxx17 = (): boolean => context.sourcesIn(projectFolder(context)).needsCxx17;
  editArchitectures(port);
  editFlags(port, needsCxx17);
  editLanguage(port);
  translateEarlyFlags(port);
  editToolkit(port);
  editPaths(port);
  editTryCommands(port);
  if (context.options.rename) editExtensions(port);

  const usesCuda = (): boolean => {
    if (port.needsSupport || port.draft.uses.length > 0) return true;
    const { extensions, tables } = context.sourcesIn(".");
    return extensions.has("cu") || tables.size > 0;
  };
  raiseMinimum(port, usesCuda);
  reportDownloads(port, usesCuda);
  checkHostUnits(port, () => context.sourcesIn(projectFolder(context)));

  defineSwitches(port);
  if (port.isPlain) addPlainSettings(port);
  if (port.isPorted) updateSetup(port);
  const includes = port.needsSupport && !port.travels && !port.isPorted;
  if (includes) includeSupport(port, needsCxx17());
  return { draft: port.draft, support: includes || port.isPorted || port.needsSupport ? supportFiles(port) : [] };
}

/** The nearest folder with a CMakeLists.txt. */
function projectFolder({ path, files }: BuildContext): string {
  let folder = posix.dirname(path);
  while (folder !== posix.dirname(folder) && !files.has(posix.join(folder, "CMakeLists.txt")))
    folder = posix.dirname(folder);
  return folder;
}

/** Before project(), and outside every block: in a function, CMAKE_CURRENT_LIST_DIR is the caller's folder. */
function includeSupport(port: CmakePort, needsCxx17: boolean): void {
  const { path, options } = port.context;
  const first = port.commands.find(({ name }) => !/^(?:cmake_minimum_required|cmake_policy|include_guard)$/.test(name));
  if (!first) return;
  const module = `${supportFolderFrom(path)}/${MAIN_MODULE}`;
  const settings = [
    options.offloadArch.length > 0 && `DEFAULT_ARCH ${options.offloadArch.join(" ")}`,
    needsCxx17 && "CXX17",
    port.context.sourcesIn(projectFolder(port.context)).tables.has("nvtx") && "ROCTX",
    port.context.sourcesIn(projectFolder(port.context)).mayNarrow() && "NARROWING",
    options.roc && "ROC",
  ];
  const lines = [
    `include("\${CMAKE_CURRENT_LIST_DIR}/${module}")`,
    `hipify_setup(${settings.filter(Boolean).join(" ")})`,
    "",
  ];
  port.insertBefore(cmakeSupport, { ...first, start: aboveComments(port.text, first.start) }, lines, -1);
  if (options.inlineSupport) {
    const advice = `Port the file's folder, which also writes ${SUPPORT_FOLDER}/.`;
    port.draft.report(cmakeSupport, first.nameSpan, `this file needs ${SUPPORT_FOLDER}/${MAIN_MODULE}`, {
      severity: "error",
      advice,
    });
  }
}

/** The modules of an earlier release allowed narrowing unasked. */
function updateSetup(port: CmakePort): void {
  const [setup] = port.named("hipify_setup");
  if (!setup || setup.args.some(({ text }) => text === "NARROWING")) return;
  if (port.context.sourcesIn(projectFolder(port.context)).mayNarrow())
    port.draft.edit(cmakeSupport, insert(setup.end - 1, setup.args.length > 0 ? " NARROWING" : "NARROWING"));
}

function supportFiles({ text, draft, context }: CmakePort): string[] {
  if (context.options.inlineSupport) return [];
  const pieces = draft.changes.flatMap(({ edits }) => edits.flatMap((edit) => edit.pieces));
  const result = [text, ...pieces.filter((piece) => typeof piece === "string")].join("\n");
  return [
    ...MODULES,
    ...(result.includes("hipify_find_cuda") ? ["hip_findcuda.cmake"] : []),
    ...(RUNS_NVCC.test(result) ? [WRAPPER_FILE] : []),
  ];
}

function defineSwitches(port: CmakePort): void {
  const project = port.commands.findIndex(({ name }) => name === "project");
  const next = port.commands[project + 1];
  if (project < 0 || !next || !(port.needsSupport || port.isPlain || port.draft.uses.length > 0)) return;
  const switches = [...port.context.sourcesIn(projectFolder(port.context)).hipSwitches];
  const line = `add_compile_definitions(${switches.join(" ")})`;
  if (switches.length > 0 && !port.text.includes(line)) port.insertBefore(buildFlag, next, [line], 1);
}
