// Leads the commands that compile CUDA Fortran through the wrapper, and the toolkit's BLAS wrappers to the port's.

import { isFortran } from "../../fortran/model/sources.js";
import { supportFolderFrom } from "../../mappings/support-folder.js";
import type { Edit } from "../../text/edits.js";
import { insert, replace } from "../../text/edits.js";
import { buildUse } from "../context.js";
import { buildFortran, FORTRAN_WRAPPER_FILE, portsFortran } from "../fortran.js";
import { FORTRAN_COMPILER, FORTRAN_WRAPPER_VARIABLE } from "./invocations.js";
import type { Assignment } from "./script.js";
import { isShellWord } from "./script.js";
import type { ScriptPort } from "./script-port.js";
import type { Word } from "./words.js";

const TOOLKITS_WRAPPERS =
  /(?:\$[({]\w*(?:CUDA|CUBLAS)\w*[)}]|\/[\w/.-]*cuda[\w.-]*)\/src\/(fortran(?:_thunking)?\.c)\b/gi;

export function editFortranCommands(port: ScriptPort): void {
  const { script, invocations, context } = port;
  const commands = invocations.filter((one) => one.isFortran);
  const isCompiler = ({ words }: Assignment): boolean => FORTRAN_COMPILER.test(words[0]?.text ?? "");
  if ((commands.length === 0 && !script.assignments.some(isCompiler)) || !portsFortran(context)) return;
  const reference = port.refer(FORTRAN_WRAPPER_VARIABLE);
  const wrap = (word: Word, ...more: Edit[]): void => {
    port.edit(buildFortran, ...more);
    port.draft.count(buildUse("nvfortran"));
    port.draft.report(buildFortran, word, `${word.text} now runs through ${FORTRAN_WRAPPER_FILE}`);
  };
  for (const { program } of commands.filter((one) => one.script === script && !one.isWrapped))
    wrap(program, insert(program.start, script.dialect === "shell" ? `"${reference}" ` : `${reference} `));
  // Make's built-in rules, and the programs that a script starts, run a compiler that no command here names.
  for (const assignment of [...script.assignments, ...script.handedOn].filter(isCompiler)) {
    const { name, words, value } = assignment;
    const compiles = commands.some(
      (one) => one.variables.has(name) && one.words.some((word) => word === "-c" || isFortran(word)),
    );
    if (compiles && !script.handedOn.includes(assignment)) continue;
    const quote = isShellWord(script, value) ? '"' : "";
    port.wrapperTravels = true;
    wrap(words[0] as Word, insert(words[0]?.start ?? 0, `${quote}${reference} `), insert(value.end, quote));
  }
}

/** Returns the files of support/ that the script now compiles. */
export function editBlasWrappers(port: ScriptPort): string[] {
  const { script, context } = port;
  const folder = supportFolderFrom(script.path);
  const matches =
    context.options.keepCuda || context.options.inlineSupport ? [] : script.text.matchAll(TOOLKITS_WRAPPERS);
  for (const { 0: text, 1: name, index: start } of matches)
    if (script.code.some((code) => code.start <= start && start < code.end))
      port.edit(buildFortran, replace({ start, end: start + text.length }, `${folder}/${name}`));
  const isNamed = (name: string): boolean =>
    script.text.includes(`/src/${name}`) || script.text.includes(`${folder}/${name}`);
  const named = ["fortran.c", "fortran_thunking.c"].filter(isNamed);
  return port.draft.changes.some(({ rule }) => rule === buildFortran) || script.text.includes(`${folder}/fortran`)
    ? named
    : [];
}
