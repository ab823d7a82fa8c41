import { AnalysedFile } from "../facts/analysed-file.js";
import type { ProjectFiles } from "../facts/include-resolver.js";
import type { Include } from "../facts/includes.js";
import { Project } from "../facts/project.js";
import { isFollowed } from "../facts/surroundings.js";
import { Names } from "../mappings/tables.js";
import type { SupportCondition } from "../mappings/types.js";
import { type Language, languageOf } from "../parse/source.js";
import { NONE } from "../scan/tokens.js";
import type { TranslateOptions } from "./options.js";
import { type Needs, runRules } from "./run-rules.js";
import { namesIn, withIncluded } from "./support-files.js";
import { includeSupport } from "./support-includes.js";
import { finish, type Translation } from "./translation.js";

/** Translates the C, C++ and CUDA files of one project. */
export class SourceTranslator {
  readonly project: Project;
  private readonly conditions: SupportCondition[];
  private readonly ownNeeds = new Map<string, string[]>();
  private readonly supportNames = new Map<string, Set<string>>();

  constructor(
    files: ProjectFiles,
    private readonly options: TranslateOptions,
  ) {
    this.conditions = [`warp-${options.warp}`];
    this.project = new Project(files, Names.under(this.conditions), options.includeFolders);
  }

  translate(path: string, text: string, language: Language): Translation {
    const file = new AnalysedFile(this.project.take(path, text, language), this.project, this.conditions);
    const { draft, needs } = runRules(file, this.options);
    this.ownNeeds.set(path, [...needs.keys()]);
    if (file.surroundings.isCuda) this.hoistNeeds(file, needs);
    includeSupport(file, needs, draft, this.options.inlineSupport);
    return {
      ...finish(text, draft, this.options),
      support: this.options.inlineSupport ? [] : withIncluded(needs.keys()),
      includes: file.facts.includes.flatMap(({ resolved }) => resolved ?? []),
    };
  }

  /**
   * An included file cannot have its support headers inside braces, or behind a macro that breaks them.
   * So the includer has them first, and their guards make the later includes empty.
   */
  private hoistNeeds(file: AnalysedFile, needs: Needs): void {
    const macros = file.surroundings.files.flatMap((one) => [...one.macros.keys()]);
    for (const include of file.facts.includes) {
      const isInBraces = file.tokens.bracketAround(include.directive) !== NONE;
      for (const header of this.needsBehind(include)) {
        if (!isInBraces && !macros.some((macro) => this.namesIn(header).has(macro))) continue;
        needs.set(header, [...(needs.get(header) ?? []), include.token]);
      }
    }
  }

  private needsBehind(include: Include): Set<string> {
    if (!include.resolved || !isFollowed(include)) return new Set();
    return new Set(this.project.surroundingsOf(include.resolved).files.flatMap(({ path }) => this.needsOf(path)));
  }

  private needsOf(path: string): string[] {
    let known = this.ownNeeds.get(path);
    if (!known) {
      const scanned = this.project.peek(path, languageOf(path) ?? "header");
      const file = scanned && new AnalysedFile(scanned, this.project, this.conditions);
      known = file ? [...runRules(file, this.options).needs.keys()] : [];
      this.ownNeeds.set(path, known);
    }
    return known;
  }

  private namesIn(header: string): Set<string> {
    const names = this.supportNames.get(header) ?? namesIn(header);
    this.supportNames.set(header, names);
    return names;
  }
}
