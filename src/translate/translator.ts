import type { ProjectFiles } from "../facts/include-resolver.js";
import { type Language, languageOf } from "../parse/source.js";
import { draftFortran, isFortran } from "./fortran.js";
import type { TranslateOptions } from "./options.js";
import { SourceTranslator } from "./sources.js";
import { isSupportFile } from "./support-files.js";
import { finish, type Translation } from "./translation.js";

export type FileKind = Language | "fortran";

/** What a file is by its name. Undefined for one that is only copied. */
export function kindOf(path: string): FileKind | undefined {
  if (isSupportFile(path)) return undefined;
  return languageOf(path) ?? (isFortran(path) ? "fortran" : undefined);
}

/** The core: text in, result out. It reads other files only through `files`, and writes nothing. */
export class Translator {
  private readonly sources: SourceTranslator;

  constructor(
    files: ProjectFiles,
    private readonly options: TranslateOptions,
  ) {
    this.sources = new SourceTranslator(files, options);
  }

  translate(path: string, text: string, kind: FileKind): Translation {
    if (kind === "fortran") return finish(text, draftFortran(path, text), this.options);
    return this.sources.translate(path, text, kind);
  }
}
