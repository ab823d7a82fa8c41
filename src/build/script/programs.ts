// Reports NVIDIA's other programs, modules and downloads in a script.

import type { ProgramMapping } from "../../mappings/build-tables.js";
import { buildTables } from "../../mappings/build-tables.js";
import { portsFortran } from "../fortran.js";
import { downloadedLibrary, nvidiaProgram } from "../rules.js";
import { FORTRAN_COMPILER } from "./invocations.js";
import { programPlaces } from "./launchers.js";
import type { ScriptPort } from "./script-port.js";

export function reportPrograms({ script, variables, draft, context }: ScriptPort): void {
  const programNamed = (name: string): ProgramMapping | undefined =>
    FORTRAN_COMPILER.test(name) && portsFortran(context) ? undefined : buildTables().programs.get(name);
  for (const { words } of script.commands) {
    const [program, verb, ...rest] = words.slice(
      programPlaces(script, words, variables).findLast(({ isSure }) => isSure)?.index,
    );
    const name = program?.text.replace(/^.*\//, "") ?? "";
    const known = programNamed(name);
    const module = /^(?:module|ml)$/.test(name)
      ? [verb, ...rest].find((word) => /^(?:cuda|nvhpc)/i.test(word?.text ?? ""))
      : undefined;
    if (program && known) {
      draft.report(nvidiaProgram, program, `${name} is not on an AMD machine`, {
        severity: known.stopsBuild ? "error" : "warning",
        advice: known.advice,
      });
    } else if (module) {
      draft.report(nvidiaProgram, module, `the module ${module.text} loads CUDA`, {
        advice: "Load your site's ROCm module instead.",
      });
    } else if (name === "git" && verb?.text === "clone") {
      const address = rest.find(
        ({ text }) => /:\/\/|@.*:/.test(text) && /cu|nv|gpu|thrust|nccl/i.test(text.replace(/^.*?\.\w+[/:]/, "")),
      );
      if (address) draft.report(downloadedLibrary, address, `${address.text} is downloaded, so it was not ported`);
    }
  }
  for (const { words } of script.assignments) {
    const [word] = words;
    const known = word && programNamed(word.text.replace(/^.*\//, ""));
    if (known?.stopsBuild && word)
      draft.report(nvidiaProgram, word, `${word.text} is not on an AMD machine`, {
        severity: "error",
        advice: known.advice,
      });
  }
}
