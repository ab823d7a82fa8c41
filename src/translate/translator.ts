import { draftCmake } from "../build/cmake/index.js";
import type { BuildContext, BuildDraft, SourceNeeds } from "../build/context.js";
import { type BuildKind, buildKindOf, scriptKindOf } from "../build/kinds.js";
import { isAutotoolsFile } from "../build/other/autotools.js";
import { draftOtherSystem } from "../build/other/index.js";
import { PytorchExtensions } from "../build/other/pytorch.js";
import { draftOtherScript } from "../build/other-scripts.js";
import { ScriptIncludes } from "../build/script/includes.js";
import { draftScript } from "../build/script/index.js";
import type { Dialect } from "../build/script/words.js";
import { SETTINGS_FILE, settingsFileText, TOOLKIT_FILES, TOOLKIT_SCRIPT } from "../build/stand-in.js";
import type { ProjectFiles } from "../facts/include-resolver.js";
import type { Followed, Trail } from "../facts/trail.js";
import { draftFortran, FORTRAN_RUNTIME } from "../fortran/index.js";
import { fortranSupport } from "../fortran/libraries/index.js";
import { FortranSources, isFortran } from "../fortran/model/sources.js";
import { layerFor } from "../keep/layer.js";
import { isSupportFile, SUPPORT_FOLDER } from "../mappings/support-folder.js";
import { hipFileName, type Language, languageOf } from "../parse/source.js";
import { isOversizedData } from "../scan/size-limit.js";
import { Draft } from "../text/draft.js";
import { picked } from "../text/lists.js";
import type { TranslateOptions } from "./options.js";
import { sourceNeedsIn } from "./source-needs.js";
import { SourceTranslator } from "./sources.js";
import type { GeneratedFile } from "./support-files.js";
import { generatedFiles, withIncluded } from "./support-files.js";
import { finish, type Translation } from "./translation.js";

export type FileKind = Language | BuildKind | "fortran";

const HAS_NO_EXTENSION = /(?:^|\/)[^./]+$/;
/** Dependency files are a compiler's output. */
const MAY_BE_FRAGMENT = /(?<!\.(?:d|dep|deps|depend|P|hip|md|txt))$/;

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
  private readonly needs = new Map<string, Followed<SourceNeeds>>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly options: TranslateOptions,
  ) {
    this.extensions = new PytorchExtensions(files);
    this.sources = new SourceTranslator(files, options, (path) => this.optionsFor(path));
  }

  get trail(): Trail {
    return this.sources.project.trail;
  }

  /** What a file is by its name, or else by its first line or by the script that includes it. */
  kindOf(path: string): FileKind | undefined {
    const byName = kindOf(path);
    if (byName || isSupportFile(path)) return byName;
    const [includer] = MAY_BE_FRAGMENT.test(path) ? ScriptIncludes.of(this.files).includersOf(path) : [];
    if (includer) return buildKindOf(includer) ?? "make";
    return HAS_NO_EXTENSION.test(path) ? scriptKindOf(this.files.read(path) ?? "") : undefined;
  }

  translate(path: string, text: string, byName: FileKind): Translation {
    const kind = byName === "make" || byName === "shell" ? (scriptKindOf(text, byName) ?? byName) : byName;
    const { files } = this;
    const options = this.optionsFor(path);
    if (isOversizedData(text)) return finish(text, new Draft(), options);
    const context: BuildContext = { path, files, options, sourcesIn: (folder) => this.sourcesIn(folder) };
    const finishBuild = ({ draft, support, layer }: BuildDraft): Translation => ({
      ...finish(text, draft, options),
      support: withIncluded(support),
      layer,
    });
    switch (kind === "make" && path.endsWith(".in") && isAutotoolsFile(path, files) ? "other-build" : kind) {
      case "make":
      case "shell":
        return finishBuild(draftScript(text, kind as Dialect, context));
      case "cmake":
        return finishBuild(draftCmake(text, context));
      case "other-build":
        return finishBuild(draftOtherSystem(text, context));
      case "other-script":
        return finish(text, draftOtherScript(text), options);
      case "fortran":
        return this.translateFortran(path, text, options);
      default: {
        const translation = this.sources.translate(path, text, kind as Language);
        // Where only PyTorch builds, nothing reads the generated headers.
        return this.extensions.builderOf(path) === "pytorch" ? { ...translation, layer: undefined } : translation;
      }
    }
  }

  private translateFortran(path: string, text: string, options: TranslateOptions): Translation {
    const { draft, support, companions } = draftFortran(path, text, this.files, fortranObstacle(options));
    const translation = finish(text, draft, options);
    const beside = translation.text === text ? [] : [...companions].map(([name, code]) => ({ path: name, text: code }));
    return { ...translation, support: withIncluded(support), companions: beside };
  }

  /** The files that these translations need: those of `hipify_support/`, and the device code of Fortran sources. */
  generate(translations: Pick<Translation, "support" | "layer" | "companions">[]): GeneratedFile[] {
    const fortran =
      translations.some(({ support }) => support.includes(FORTRAN_RUNTIME)) &&
      fortranSupport(FortranSources.of(this.files));
    const files = [
      ...this.generateForCpp(translations),
      ...(fortran ? generatedFiles(withIncluded(fortran.names), fortran.texts) : []),
    ];
    return [
      ...new Map(files.map((file) => [file.path, file])).values(),
      ...translations.flatMap(({ companions = [] }) => companions),
    ];
  }

  private generateForCpp(translations: Pick<Translation, "support" | "layer">[]): GeneratedFile[] {
    const support = translations.flatMap((one) => one.support);
    const layers = picked(translations, ({ layer }) => layer);
    const hasCuda = layers.some(({ definitions, headers }) => definitions.length + headers.length > 0);
    if (!hasCuda && !support.includes(TOOLKIT_SCRIPT)) return generatedFiles(support);
    const layer = layerFor(layers);
    const earlier = this.files.read(`${SUPPORT_FOLDER}/${SETTINGS_FILE}`);
    const keepsCuda = layers.some(({ isSource }) => isSource);
    layer.texts.set(SETTINGS_FILE, settingsFileText(this.sourcesIn("."), this.options, keepsCuda, earlier));
    return generatedFiles([...support, ...TOOLKIT_FILES, ...withIncluded(layer.support)], layer.texts);
  }

  /** The name that a file has in the port. One that is not translated keeps its own. */
  nameOf(path: string): string {
    const renamed = this.options.rename ? hipFileName(path) : path;
    const isKept = renamed === path || this.files.isExcluded(path) || this.optionsFor(path).keepCuda;
    return isKept ? path : renamed;
  }

  /** A file that is named on its own is translated in full, whoever else would rename it. */
  private optionsFor(path: string): TranslateOptions {
    const { options } = this;
    const isExtension = !options.inlineSupport && this.extensions.builderOf(path) !== "other";
    return isExtension
      ? { ...options, keepCuda: true, onlyRenamesDefined: true, rename: false, roc: false, launchMacro: false }
      : options;
  }

  private sourcesIn(folder: string): SourceNeeds {
    const { project } = this.sources;
    return project.trail.remembered(this.needs, folder, () => sourceNeedsIn(folder, project));
  }
}

function fortranObstacle({
  keepCuda,
  inlineSupport,
}: TranslateOptions): { message: string; advice: string } | undefined {
  if (keepCuda)
    return {
      message: "CUDA Fortran is not translated with --keep-cuda",
      advice: "Port it into a folder of its own, with -o.",
    };
  return inlineSupport
    ? { message: "CUDA Fortran is not translated in a file on its own", advice: "Port the file's folder." }
    : undefined;
}
