// Ports one Fortran file: its host code in place, and its device code into files beside it.

import { posix } from "node:path";
import type { ProjectFiles } from "../facts/include-resolver.js";
import type { ReportDetails } from "../text/draft.js";
import { Draft } from "../text/draft.js";
import { insert } from "../text/edits.js";
import type { RuleInfo } from "../text/findings.js";
import { lineEndAt } from "../text/lines.js";
import { Companion } from "./device/companion.js";
import { companionsOf } from "./device/names.js";
import { FortranPort } from "./file-port.js";
import { portHost } from "./host/index.js";
import { reviewLibraries } from "./libraries/uses.js";
import { FortranSources, PORTED_MARK, SIGN_OF_CUDA_FORTRAN } from "./model/sources.js";
import { cudaFortran, fortranHost, fortranKernel, fortranUnreadable } from "./rules.js";
import type { FortranStatement } from "./syntax/statement.js";
import { Untranslatable } from "./syntax/statement.js";

export interface FortranDraft {
  draft: Draft;
  /** The files of support/ that it needs. */
  support: string[];
  /** By their paths in the project. */
  companions: Map<string, string>;
}

/** Stands in `support` for all that `fortranSupport` makes. */
export const FORTRAN_RUNTIME = "fortran_hipify.f90";

/** `obstacle` says why this run cannot port Fortran. */
export function draftFortran(
  path: string,
  text: string,
  files: ProjectFiles,
  obstacle?: { message: string; advice: string },
): FortranDraft {
  const sign = SIGN_OF_CUDA_FORTRAN.exec(text);
  const isCudas = !!sign || /\.cuf$/i.test(path);
  const sources = FortranSources.of(files);
  const untouched: FortranDraft = { draft: new Draft(), support: [], companions: new Map() };
  if (text.includes(PORTED_MARK)) return { ...untouched, support: obstacle ? [] : [FORTRAN_RUNTIME] };
  if (!isCudas && (obstacle || !sources.hasCuda)) return untouched;
  if (!obstacle && sources.isFragment(path)) return untouched;
  const end = sign ? sign.index + sign[0].length : 0;
  const leftWhole = (
    rule: RuleInfo,
    message: string,
    details: ReportDetails,
    statement?: FortranStatement,
  ): FortranDraft => {
    untouched.draft.report(
      rule,
      statement?.spanOf() ?? { start: end - (sign?.[0].trimStart().length ?? 0), end },
      message,
      details,
    );
    untouched.draft.count({
      name: "cudafor",
      category: "include",
      api: "CUDA RT API",
      converted: false,
      library: "CUDA Fortran",
    });
    return untouched;
  };
  if (obstacle) return leftWhole(cudaFortran, obstacle.message, { advice: obstacle.advice });
  const file = sources.file(path, text);
  const severity = isCudas ? "error" : "warning";
  if (!file.scope)
    return leftWhole(
      fortranUnreadable,
      `the file is left whole: ${file.error?.message}`,
      { severity },
      file.error?.statement,
    );
  try {
    return draftFile(new FortranPort(file, file.scope, sources), isCudas);
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    return leftWhole(fortranUnreadable, `the file is left whole: ${error.message}`, { severity });
  }
}

function draftFile(port: FortranPort, isCudas: boolean): FortranDraft {
  const { file } = port;
  const { path, text } = file;
  const companion = new Companion(port);
  const edits = portHost(port, companion);
  reviewLibraries(port);
  if (edits.length > 0 || isCudas) checkPortedModules(port);
  const { texts, support } = companion.files();
  if (edits.length > 0 || texts.size > 0) {
    port.draft.edit(fortranHost, insert(0, `! ${PORTED_MARK}${lineEndAt(text, 0)}`, -1), ...edits);
    const kernel = file.statements.find(
      ({ kind, text: line }) =>
        kind === "loop" || (kind === "code" && /attributes\s*\(.*\b(?:subroutine|function)\b/i.test(line)),
    );
    if (kernel && texts.size > 0)
      port.draft.report(
        fortranKernel,
        kernel.spanOf(),
        `the device code is now in ${posix.basename(companionsOf(path).code)}`,
      );
  }
  return {
    draft: port.draft,
    support: isCudas || edits.length > 0 ? [...support, FORTRAN_RUNTIME] : support,
    companions: texts,
  };
}

/** A ported module no longer says which of its variables are on the GPU. */
function checkPortedModules(port: FortranPort): void {
  const { sources, file, root } = port;
  for (const { module, statement } of root.all().flatMap(({ uses }) => uses)) {
    const ported = sources.modulesNamed(module, file.path).map(({ path }) => sources.file(path));
    if (ported.some(({ text }) => text.includes(PORTED_MARK) && text.includes("use hipify_fortran")))
      port.refuse(
        statement,
        `the module ${module} has been ported without this file`,
        "Port the CUDA Fortran originals of both in one run.",
      );
  }
}
