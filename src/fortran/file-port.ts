import { Draft } from "../text/draft.js";
import type { Lookup } from "./model/lookup.js";
import type { FortranScope } from "./model/scope.js";
import type { BuildSettings, FortranFile, FortranSources } from "./model/sources.js";
import { cudaFortran, fortranMeaning } from "./rules.js";
import type { FortranStatement } from "./syntax/statement.js";
import { Untranslatable } from "./syntax/statement.js";
/** One Fortran file while it is ported. */
export class FortranPort {
  readonly draft = new Draft();
  readonly lookup: Lookup;
  readonly settings: BuildSettings;

  constructor(
    readonly file: FortranFile,
    readonly root: FortranScope,
    readonly sources: FortranSources,
  ) {
    this.lookup = sources.lookup;
    this.settings = sources.settingsFor(file.path);
  }

  /** Does the work, or reports at the statement why it cannot be done. */
  attempt<T>(statement: FortranStatement, work: () => T, instead?: (message: string) => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      this.refuse(statement, error.message, error.advice);
      return instead?.(error.message);
    }
  }

  refuse(statement: FortranStatement, message: string, advice?: string): void {
    this.draft.report(cudaFortran, statement.spanOf(0, statement.last), message, { advice });
    this.count("CUDA Fortran statement", "device_function", false);
  }

  warn(statement: FortranStatement, message: string, advice?: string): void {
    this.draft.report(fortranMeaning, statement.spanOf(0, statement.last), message, { advice });
  }

  count(name: string, category: string, converted = true): void {
    this.draft.count({ name, category, api: "CUDA RT API", converted, library: "CUDA Fortran" });
  }
}
