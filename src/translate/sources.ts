import { AnalysedFile } from "../facts/analysed-file.js";
import type { ProjectFiles } from "../facts/include-resolver.js";
import { Project } from "../facts/project.js";
import { isFollowed } from "../facts/surroundings.js";
import { Names } from "../mappings/tables.js";
import { type Language, languageOf } from "../parse/source.js";
import { NONE } from "../scan/tokens.js";
import type { Draft } from "../text/draft.js";
import { inactiveSpans } from "./inactive.js";
import type { TranslateOptions } from "./options.js";
import { type Needs, runRules, type Trap } from "./run-rules.js";
import { namesIn, withIncluded } from "./support-files.js";
import { includeSupport } from "./support-includes.js";
import { finish, type Translation } from "./translation.js";

/** What a file's translation asks of the files that include it. */
interface Demands {
  headers: string[];
  traps: Trap[];
}

/** Translates the C, C++ and CUDA files of one project. */
export class SourceTranslator {
  readonly project: Project;
  private readonly demands = new Map<string, Demands>();

  constructor(
    files: ProjectFiles,
    private readonly options: TranslateOptions,
  ) {
    this.project = new Project(files, Names.under([`warp-${options.warp}`], options.mappings), options.includeFolders);
  }

  translate(path: string, text: string, language: Language): Translation {
    const file = new AnalysedFile(this.project.take(path, text, language), this.project);
    const { draft, needs, traps } = runRules(file, this.options);
    this.demands.set(path, { headers: [...needs.keys()], traps });
    if (file.surroundings.isCuda) this.meetDemands(file, needs, draft);
    includeSupport(file, needs, draft, this.options.inlineSupport);
    const { activeMacros } = this.options;
    const { kept, silenced } = file.branches.instructions;
    const inactive = activeMacros ? inactiveSpans(file, activeMacros) : [];
    return {
      ...finish(text, draft, this.options, { kept: [...kept, ...inactive], silenced }),
      support: this.options.inlineSupport ? [] : withIncluded(needs.keys()),
      includes: file.facts.includes.flatMap(({ resolved }) => resolved ?? []),
    };
  }

  /**
   * An included file cannot have its support headers inside braces, or behind a macro that breaks them.
   * So the includer has them first, and their guards make the later includes empty.
   */
  private meetDemands({ tokens, facts, surroundings, branches }: AnalysedFile, needs: Needs, draft: Draft): void {
    const breaks = (header: string): boolean =>
      surroundings.files.some(({ macros }) =>
        [...macros.keys()].some((macro) => !macro.startsWith("HIPIFY_") && namesIn(header).has(macro)),
      );
    const met = new Set<string>();
    for (const include of facts.includes) {
      if (!include.resolved || !isFollowed(include)) continue;
      const isInBraces = tokens.bracketAround(include.directive) !== NONE;
      const key = `${include.resolved} ${isInBraces} ${include.directive.branch?.first}`;
      if (met.has(key)) continue;
      met.add(key);
      const demands = this.project.surroundingsOf(include.resolved).files.map(({ path }) => this.demandsOf(path));
      for (const header of new Set(demands.flatMap(({ headers }) => headers))) {
        if (isInBraces || breaks(header)) needs.set(header, [...(needs.get(header) ?? []), include.token]);
      }
      for (const { rule, macro, message } of demands.flatMap(({ traps }) => traps)) {
        const definition = tokens.directives.find((one) => one.macro?.name === macro && one.first < include.token);
        if (definition && branches.isLive(definition.first)) draft.report(rule, tokens.span(definition), message);
      }
    }
  }

  private demandsOf(path: string): Demands {
    let known = this.demands.get(path);
    if (!known) {
      const scanned = this.project.peek(path, languageOf(path) ?? "header");
      const outcome = scanned && runRules(new AnalysedFile(scanned, this.project), this.options);
      known = { headers: [...(outcome?.needs.keys() ?? [])], traps: outcome?.traps ?? [] };
      this.demands.set(path, known);
    }
    return known;
  }
}
