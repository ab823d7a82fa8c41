// Which variables and paths of a script name the toolkit's folder, and may come to name ROCm's.
import { replace } from "../../text/edits.js";
import { buildToolkit } from "../rules.js";
import { operandsAtRisk, unquoted, variableOfFolder } from "./removals.js";
import type { Assignment, Script } from "./script.js";
import type { ScriptPort } from "./script-port.js";
import type { Word } from "./words.js";

/** The variables that modules and installers set to the toolkit's folder. */
const FROM_ENVIRONMENT =
  /^(?:CUDA_?(?:HOME|PATH|ROOT|DIR|INSTALL_PATH|TOOLKIT_ROOT_DIR|TOOLKIT_PATH)|CUDATOOLKIT_HOME|EBROOTCUDA)$/;
export const TOOLKIT_FOLDER = String.raw`(?:/[\w.+-]+)*?/(?:cuda|CUDA|cudatoolkit|cuda-toolkit)(?:[-_/]?v?(?:\d[\d.]*|\$[({]\w+[)}]))?(?![\w.-])`;
export const IN_TOOLKIT = new RegExp(`^${TOOLKIT_FOLDER}`);
const HOLDS_FOLDER = new RegExp(
  `^(?:\\$\\{\\w+:-)?${TOOLKIT_FOLDER}/?\\}?$|ROCM_ROOT[)}]$|(?:which|-v) (?:nvcc|hipcc).*(?:\\.\\.|dirname|bin)|dirname.*(?:nvcc|hipcc)`,
);
const RELATIVE = /^[\w.][\w./-]*$/;
const WORKING_FOLDER = /^(?:\$[({]?(?:CURDIR|PWD|pwd|shell pwd)\b|`pwd`)|MAKEFILE_LIST|BASH_SOURCE|\$0\b/;
const LONGEST_CHAIN = 4;

export function keepRemovedPaths(port: ScriptPort, atRisk: Set<string>): void {
  const { script, variables, draft } = port;
  const isInherited = (name = ""): boolean => FROM_ENVIRONMENT.test(name) && variables.of(name).length === 0;
  const operands = operandsAtRisk(script).filter(
    (word) => IN_TOOLKIT.test(unquoted(word)) || isInherited(variableOfFolder(word)),
  );
  const values = script.assignments
    .filter(({ name }) => atRisk.has(name))
    .map((assignment) => writtenValue(script, assignment))
    .filter((value) => HOLDS_FOLDER.test(unquoted(value)));
  for (const path of [...operands, ...values]) {
    port.keep(path);
    const message = `${path.text} still names CUDA, because the script removes or changes what is there`;
    const advice = "Remove the steps that install or remove CUDA, then port the file again.";
    draft.report(buildToolkit, path, message, { severity: "warning", advice });
  }
}

/** The variables that hold the toolkit's folder. */
export function toolkitVariables(port: ScriptPort): Set<string> {
  const roots = new Set<string>();
  for (const script of port.family.scripts) {
    for (const [, name = ""] of script.text.matchAll(/\$[({]?((?:EBROOT)?CUDA\w*)/g))
      if (FROM_ENVIRONMENT.test(name)) roots.add(name);
    for (const assignment of script.assignments) {
      const { text } = writtenValue(script, assignment);
      if (HOLDS_FOLDER.test(text) || roots.has(/^\$[({]?(\w+)[)}]?$/.exec(text)?.[1] ?? "")) roots.add(assignment.name);
    }
  }
  for (const name of roots) if (FROM_ENVIRONMENT.test(name) && isOwnFolder(port, name)) roots.delete(name);
  return roots;
}

/** A CUDA_HOME in the user's environment still names CUDA, so the script must not take it from there. */
export function pinEnvironment(port: ScriptPort, atRisk: Set<string>): void {
  const { script, variables } = port;
  if (!port.usesCuda()) return;
  const code = script.code.map(({ start, end }) => script.text.slice(start, end)).join("\n");
  for (const name of new Set(code.match(/(?<=\$[({]?|^\s*)(?:EBROOT)?CUDA\w*/gm))) {
    if (!FROM_ENVIRONMENT.test(name) || atRisk.has(name)) continue;
    const assignments = variables.of(name);
    const isSet = assignments.some(
      ([one, home]) =>
        one.isCertain && (one.operator.text !== "?=" || home !== script) && !one.words[0]?.text.includes(`${name}:`),
    );
    if (isSet || isOwnFolder(port, name)) continue;
    const preset = assignments.find(([one]) => one.isCertain && one.operator.text === "?=")?.[0];
    if (preset && /^\//.test(preset.words[0]?.text ?? "")) port.edit(buildToolkit, replace(preset.operator, "="));
    else port.pinned.add(name);
  }
}

/** Projects also keep their own files in a CUDA_DIR. Its path is relative, or starts at a folder of the project's. */
function isOwnFolder(port: ScriptPort, name: string, depth = 0): boolean {
  return port.variables.of(name).some(([assignment, script]) => {
    const path = unquoted(writtenValue(script, assignment)).replace(/^\$\{\w+:-(.*)\}$/, "$1");
    const start = /^\$[({]?(\w+)[)}]?(?:\/|$)/.exec(path)?.[1];
    if (RELATIVE.test(path) || WORKING_FOLDER.test(path)) return true;
    return start !== undefined && start !== name && depth < LONGEST_CHAIN && isOwnFolder(port, start, depth + 1);
  });
}

function writtenValue({ text }: Script, { value }: Assignment): Word {
  return { ...value, text: text.slice(value.start, value.end).trim() };
}
