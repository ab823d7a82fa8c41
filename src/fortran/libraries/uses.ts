// Which names of NVIDIA's modules a file uses, and which of them the port cannot give it.

import { fortranIntrinsic, fortranModules } from "../../mappings/fortran.js";
import { lookUp } from "../../mappings/read.js";
import { picked } from "../../text/lists.js";
import type { FortranPort } from "../file-port.js";
import type { FortranPlace, Lookup } from "../model/lookup.js";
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
const NVIDIAS_MODULE =
  /^(?:cu(?:da|blas|fft|rand|sparse|solver|tensor|pti)\w*|nccl|nvshmem\w*|wmma|openacc\w*|accel_lib|nvf_\w+|nvtx)$/;

/** Those that the file's `use` statements name, and that the project does not define. */
export function outsideModulesIn({ scope, path }: FortranFile, sources: FortranSources): UseStatement[] {
  return (scope?.all() ?? []).flatMap(({ uses }) =>
    uses.filter(({ module }) => sources.modulesNamed(module, path).length === 0),
  );
}

export function libraryUsesIn(file: FortranFile, sources: FortranSources): LibraryUse[] {
  const { lookup } = sources;
  const macros = [...sources.macrosIn(file.path).values()].flat();
  return (file.scope?.all() ?? []).flatMap((scope) => {
    const mayUse = ({ kind, text }: FortranStatement): boolean =>
      kind !== "comment" && /cu|nvtx|\b[sdczi][a-z]{2,5}2?\s*\(/i.test(text);
    const own = scope.statements.filter((one) => one.kind === "code" && mayUse(one) && !scope.inner.get(one)?.heading);
    // A macro's names mean what they do where it is expanded.
    const statements = [...own, ...(scope.uses.length > 0 ? macros.filter(mayUse) : [])];
    const modules =
      statements.length === 0
        ? []
        : Object.keys(fortranModules()).filter((module) => lookup.usesModule(scope, new RegExp(`^${module}$`)));
    return modules.length === 0
      ? []
      : statements.flatMap((statement) =>
          mentionsOf(statement).flatMap((token) => usesAt(token, { scope, statement }, modules, lookup)),
        );
  });
}

function usesAt(token: number, place: FortranPlace, modules: string[], lookup: Lookup): LibraryUse[] {
  const { scope, statement } = place;
  const word = genericBlasName(statement.word(token), lookup, place)?.toLowerCase() ?? statement.word(token);
  const own = MAY_BE_NVIDIAS.test(word) && !fortranIntrinsic(word) ? lookup.findAll(word, scope) : undefined;
  if (!own || own.some(({ kind }) => kind !== "generic") || (/^(?:use|define)$/.test(statement.word(0)) && token === 1))
    return [];
  const role = own.length > 0 ? "extended" : scope.kind === "interface" ? "listed" : undefined;
  const found = picked(modules, (module): LibraryUse | undefined => {
    const name = libraryName(module, word);
    return name && { ...name, module, statement, token, role };
  });
  const usable = found.filter(({ kind }) => kind !== "missing");
  if (usable.length > 0 || role || statement.kind !== "code") return usable;
  const isCalled = statement.word(token + 1) === "(" && !scope.runsOnDevice;
  const unknown: LibraryUse = {
    name: statement.source(token, token),
    table: "",
    kind: "missing",
    module: modules[0] ?? "",
    statement,
    token,
  };
  return found.length > 0 || isCalled ? [found[0] ?? unknown] : [];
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
      !fortranModules()[module]?.keywords?.[name] &&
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
