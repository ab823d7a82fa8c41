// Which names of NVIDIA's modules a file uses, and which of them the port cannot give it.

import { fortranIntrinsic, fortranModules } from "../../mappings/fortran.js";
import { lookUp } from "../../mappings/read.js";
import { picked } from "../../text/lists.js";
import type { FortranPort } from "../file-port.js";
import { mentionsOf } from "../model/mentions.js";
import type { UseStatement } from "../model/scope.js";
import type { FortranFile, FortranSources } from "../model/sources.js";
import { cudaFortran, fortranMeaning } from "../rules.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { LibraryName } from "./names.js";
import { genericBlasName, libraryName } from "./names.js";

export interface LibraryUse extends LibraryName {
  module: string;
  statement: FortranStatement;
  token: number;
  /** Whether the project adds procedures of its own to the name, or lists it in a generic name. */
  role?: "extended" | "listed";
}

const MAY_BE_NVIDIAS = /^(?:cu(?:da|blas|fft|rand|sparse|solver)|nvtx)/;
export const NVIDIAS_MODULE =
  /^(?:cu(?:da|blas|fft|rand|sparse|solver|tensor|pti)\w*|nccl|nvshmem\w*|wmma|openacc\w*|accel_lib|nvf_\w+|nvtx)$/;

/** Those that the file's `use` statements name, and that the project does not define. */
export function outsideModulesIn({ scope, path }: FortranFile, sources: FortranSources): UseStatement[] {
  return (scope?.all() ?? []).flatMap(({ uses }) =>
    uses.filter(({ module }) => sources.modulesNamed(module, path).length === 0),
  );
}

export function libraryUsesIn(file: FortranFile, sources: FortranSources): LibraryUse[] {
  const { lookup } = sources;
  const uses: LibraryUse[] = [];
  for (const scope of file.scope?.all() ?? []) {
    let modules: string[] | undefined;
    for (const statement of scope.statements) {
      if (statement.kind !== "code" || !/cu|nvtx|\b[sdczi][a-z]{2,5}2?\s*\(/i.test(statement.text)) continue;
      modules ??= Object.keys(fortranModules()).filter((module) => lookup.usesModule(scope, new RegExp(`^${module}$`)));
      const place = { scope, statement };
      for (const token of modules.length > 0 && !scope.inner.get(statement)?.heading ? mentionsOf(statement) : []) {
        const word = genericBlasName(statement.word(token), lookup, place)?.toLowerCase() ?? statement.word(token);
        const own = MAY_BE_NVIDIAS.test(word) ? lookup.findAll(word, scope) : undefined;
        if (!own || own.some(({ kind }) => kind !== "generic") || (statement.word(0) === "use" && token === 1))
          continue;
        const role = own.length > 0 ? "extended" : scope.kind === "interface" ? "listed" : undefined;
        const found = picked(modules, (module) => {
          const name = libraryName(module, word);
          return name && ({ ...name, module, statement, token, role } satisfies LibraryUse);
        });
        const isCalled = statement.word(token + 1) === "(" && !role && !scope.runsOnDevice && !fortranIntrinsic(word);
        const usable = found.filter(({ kind }) => kind !== "missing");
        if (usable.length > 0) uses.push(...usable);
        else if (!role && (found.length > 0 || isCalled) && !fortranIntrinsic(word))
          uses.push(
            found[0] ?? {
              name: statement.source(token, token),
              table: "",
              kind: "missing",
              module: modules[0] ?? "",
              statement,
              token,
            },
          );
      }
    }
  }
  return uses;
}

export function reviewLibraries(port: FortranPort): void {
  const { file, sources, draft } = port;
  for (const { module, statement } of outsideModulesIn(file, sources)) {
    if (lookUp(fortranModules(), module)) port.count(module, "include");
    else if (NVIDIAS_MODULE.test(module))
      port.refuse(
        statement,
        `NVIDIA's module ${module} is not translated`,
        "Call ROCm's library through hipfort, or from HIP C++.",
      );
  }
  for (const { name, kind, hip, mapping, statement, token, module } of libraryUsesIn(file, sources)) {
    const span = statement.spanOf(token);
    const hasKeywords =
      !!hip &&
      statement.word(token + 1) === "(" &&
      statement.itemsIn(token + 1).some(({ first }) => statement.word(first + 1) === "=");
    port.count(name, kind === "function" ? "library" : "type", kind !== "missing");
    if (kind === "missing")
      draft.report(cudaFortran, span, `${name} is not in the port's module ${module}`, {
        advice: mapping?.advice ?? "Call HIP's function from a C++ source, through bind(C).",
      });
    else if (hasKeywords)
      draft.report(cudaFortran, span, `the port's ${name} takes no keywords`, {
        advice: "Give the arguments in their order.",
      });
    else if (mapping?.caveat) draft.report(fortranMeaning, span, `${name}: ${mapping.caveat}`);
  }
}
