import { draftCmake } from "../build/cmake/index.js";
import type { BuildContext, BuildDraft, SourceNeeds } from "../build/context.js";
import { type BuildKind, buildKindOf } from "../build/kinds.js";
import { draftOtherSystem } from "../build/other-systems.js";
import { PytorchExtensions } from "../build/pytorch.js";
import { draftScript } from "../build/script/index.js";
import type { ProjectFiles } from "../facts/include-resolver.js";
import { isSupportFile } from "../mappings/support-folder.js";
import { hipFileName, type Language, languageOf } from "../parse/source.js";
import { Draft } from "../text/draft.js";
import { draftFortran, isFortran } from "./fortran.js";
import type { TranslateOptions } from "./options.js";
import { sourceNeedsIn } from "./source-needs.js";
import { SourceTranslator } from "./sources.js";
import { finish, type Translation } from "./translation.js";

export type FileKind = Language | BuildKind | "fortran";

/** What a file is by its name. Undefined for one that is only copied. */
export function kindOf(path: string): FileKind | undefined {
  if (isSupportFile(path)) return undefined;
  // `make.inc` is a Makefile, but `make.cu` is not.
  const language = /\.inc$/i.test(path) && buildKindOf(path) ? undefined : languageOf(path);
  return language ?? buildKindOf(path) ?? (isFortran(path) ? "fortran" : undefined);
}

/** The core: text in, result out. It reads other files only through `files`, and writes nothing. */
export class Translator {
  private readonly sources: SourceTranslator;
  private readonly extensions: PytorchExtensions;
  private readonly needs = new Map<string, SourceNeeds>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly options: TranslateOptions,
  ) {
    this.sources = new SourceTranslator(files, options);
    this.extensions = new PytorchExtensions(files);
  }

  translate(path: string, text: string, kind: FileKind): Translation {
    const { files, options } = this;
    const context: BuildContext = { path, files, options, sourcesIn: (folder) => this.sourcesIn(folder) };
    const finishBuild = ({ draft, support }: BuildDraft): Translation => ({ ...finish(text, draft, options), support });
    switch (kind) {
      case "make":
      case "shell":
        return finishBuild(draftScript(text, kind, context));
      case "cmake":
        return finishBuild(draftCmake(text, context));
      case "other-build":
        return finish(text, draftOtherSystem(text, context), options);
      case "fortran":
        return finish(text, draftFortran(path, text), options);
      default:
        // A file that is named on its own is translated, whoever else would do it.
        if (!options.inlineSupport && this.extensions.own(path, text)) return finish(text, new Draft(), options);
        return this.sources.translate(path, text, kind);
    }
  }

  /** The name that a file has in the port. One that is not translated keeps its own. */
  nameOf(path: string): string {
    const renamed = this.options.rename ? hipFileName(path) : path;
    const isKept =
      renamed === path || this.files.isExcluded(path) || this.extensions.own(path, this.files.read(path) ?? "");
    return isKept ? path : renamed;
  }

  private sourcesIn(folder: string): SourceNeeds {
    const needs = this.needs.get(folder) ?? sourceNeedsIn(folder, this.files, this.sources.project);
    this.needs.set(folder, needs);
    return needs;
  }
}
