import type { ProjectFiles } from "../facts/include-resolver.js";
import { Project, type ScannedFile } from "../facts/project.js";
import { isFollowed } from "../facts/surroundings.js";
import type { Followed } from "../facts/trail.js";
import type { KeepRecord } from "../keep/record.js";
import { Names } from "../mappings/tables.js";
import { AnalysedFile } from "../model/analysed-file.js";
import { type Language, languageOf } from "../parse/source.js";
import { inlinePtx } from "../rules/ptx/inline-ptx.js";
import { NONE } from "../scan/tokens.js";
import { Draft } from "../text/draft.js";
import { addTo, joined, picked } from "../text/lists.js";
import { alignBackslashes } from "./backslashes.js";
import { inactiveSpans } from "./inactive.js";
import { finishKept } from "./kept-source.js";
import type { TranslateOptions } from "./options.js";
import { type Needs, type RulesOutcome, runRules, type Trap } from "./run-rules.js";
import { isBrokenBy, withIncluded } from "./support-files.js";
import { includedSupport, includeSupport } from "./support-includes.js";
import { finish, type Translation } from "./translation.js";
import { afterWritingOut, writingOut } from "./written-out.js";

/** Macros can double a text at each level. Past either limit, the uses that are left are reported. */
const DEEPEST_MACRO = 12;
const LONGEST_WRITTEN_OUT = 4_000_000;

/** What the translation of a file asks of the files that include it. */
interface Demands {
  headers: string[];
  /** Those that it leaves to them in any case. */
  borrowed: string[];
  traps: Trap[];
}

interface Judged extends RulesOutcome {
  file: AnalysedFile;
}

/** Translates the C, C++ and CUDA files of one project. */
export class SourceTranslator {
  readonly project: Project;
  private readonly demands = new Map<string, Followed<Demands>>();
  /** The same, with those of the files that it includes. */
  private readonly allDemands = new Map<string, Followed<Demands>>();
  /** Files whose rules ran early, for an includer's sake. */
  private readonly judged = new WeakMap<ScannedFile, Followed<Judged>>();

  constructor(
    files: ProjectFiles,
    private readonly options: TranslateOptions,
    private readonly optionsFor: (path: string) => TranslateOptions = () => options,
  ) {
    this.project = new Project(files, Names.under([`warp-${options.warp}`], options.mappings), options.includeFolders);
  }

  translate(path: string, text: string, language: Language, depth = 0): Translation {
    const scanned = this.project.take(path, text, language);
    const judged = this.project.trail.use(this.judged.get(scanned) ?? this.judge(scanned, depth === 0));
    const edits = depth < DEEPEST_MACRO && text.length < LONGEST_WRITTEN_OUT ? writingOut(judged.file) : [];
    if (edits.length === 0) return this.finish(judged);
    const draft = new Draft();
    draft.edit(inlinePtx, ...edits);
    const first = finish(text, draft, this.options);
    const second = this.translate(path, first.text, language, depth + 1);
    // Other files read this one's macros by their places in the original.
    this.project.take(path, text, language);
    return afterWritingOut(first, second, text);
  }

  private finish({ file, draft, needs, record }: Judged): Translation {
    const { text } = file;
    const includes = picked(file.facts.includes, ({ resolved }) => resolved);
    const { activeMacros, inlineSupport } = this.options;
    // A compiler that knows nothing of HIP may read such a header too, so its CUDA includers have the support.
    if (file.borrowsContext && !inlineSupport) needs.clear();
    if (file.surroundings.isCuda) this.meetDemands(file, needs, draft);
    if (record) return { ...this.keep(file, draft, record), includes };
    includeSupport(file, needs, draft, inlineSupport ? "inline" : "include");
    const { kept, silenced } = file.branches.instructions;
    const inactive = activeMacros ? inactiveSpans(file, activeMacros) : [];
    const translation = finish(text, draft, this.options, { kept: [...kept, ...inactive], silenced }, (applied) =>
      alignBackslashes(file.tokens, applied),
    );
    if (!inlineSupport) translation.support = withIncluded([...needs.keys(), ...includedSupport(file)]);
    translation.includes = includes;
    return translation;
  }

  /** The generated headers follow from the text that is written, so that the next run asks for the same. */
  private keep(file: AnalysedFile, draft: Draft, record: KeepRecord): Translation {
    const { path, text, language } = file;
    const options = this.optionsFor(path);
    const translation = finishKept(file, draft, record, options);
    if (translation.text === text) return translation;
    const written = new AnalysedFile(this.project.take(path, translation.text, language), this.project);
    const again = runRules(written, options);
    const { layer } = finishKept(written, again.draft, again.record as KeepRecord, options);
    this.project.take(path, text, language);
    return { ...translation, layer };
  }

  private judge(scanned: ScannedFile, isOriginal: boolean): Followed<Judged> {
    const judged = this.project.trail.follow((): Judged => {
      const file = new AnalysedFile(scanned, this.project);
      return { file, ...runRules(file, this.optionsFor(file.path)) };
    });
    const { file, needs, traps } = judged.value;
    const borrowed = file.borrowsContext ? [...needs.keys()] : borrowedEarlier(file);
    const demands = { headers: [...new Set([...needs.keys(), ...borrowed])], borrowed, traps };
    if (isOriginal) this.demands.set(file.path, { value: demands, marks: judged.marks });
    return judged;
  }

  /**
   * An included file cannot have its support headers inside braces, or behind a macro that breaks them.
   * So the includer has them first, and their guards make the later includes empty.
   */
  private meetDemands({ tokens, facts, surroundings, branches }: AnalysedFile, needs: Needs, draft: Draft): void {
    const breaks = (header: string): boolean => surroundings.files.some(({ macros }) => isBrokenBy(header, macros));
    const met = new Set<string>();
    for (const include of facts.includes) {
      if (!include.resolved || !isFollowed(include)) continue;
      const isInBraces = tokens.bracketAround(include.directive) !== NONE;
      const key = `${include.resolved} ${isInBraces} ${include.directive.branch?.first}`;
      if (met.has(key)) continue;
      met.add(key);
      const { headers, borrowed, traps } = this.allDemandsOf(include.resolved);
      for (const header of headers)
        if (isInBraces || borrowed.includes(header) || breaks(header)) addTo(needs, header, include.token);
      for (const { rule, macro, message } of traps) {
        const name = tokens.find(macro).find((token) => tokens.wordBefore(token) === "define" && token < include.token);
        const definition = tokens.directiveOf(name ?? NONE);
        if (definition && branches.isLive(definition.first)) draft.report(rule, tokens.span(definition), message);
      }
    }
  }

  private allDemandsOf(path: string): Demands {
    return this.project.trail.remembered(this.allDemands, path, () => {
      const each = picked(this.project.surroundingsOf(path).files, (file) => this.demandsOf(file.path));
      return {
        headers: [...new Set(joined(each.map((one) => one.headers)))],
        borrowed: [...new Set(joined(each.map((one) => one.borrowed)))],
        traps: joined(each.map((one) => one.traps)),
      };
    });
  }

  private demandsOf(path: string): Demands | undefined {
    const scanned = this.demands.has(path) ? undefined : this.project.peek(path, languageOf(path) ?? "header");
    if (scanned) this.judged.set(scanned, this.judge(scanned, true));
    const demands = this.demands.get(path);
    return demands && this.project.trail.use(demands);
  }
}

/** A plain header that was ported before its includers still leaves its support to them. */
function borrowedEarlier({ tokens, names, surroundings, language }: AnalysedFile): string[] {
  const { hip, support } = (language === "header" && tokens.has("hipify") && names.get("warpSize")) || {};
  const usesIt = (first: number): boolean => tokens.source({ first, last: first + 2 }) === hip;
  return support && !surroundings.isCuda && !surroundings.includesHip && tokens.find("hipify").some(usesIt)
    ? [support]
    : [];
}
