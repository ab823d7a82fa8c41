import type { Branches } from "../facts/branches.js";
import type { FileFacts } from "../facts/file-facts.js";
import type { Project, ScannedFile } from "../facts/project.js";
import type { Surroundings } from "../facts/surroundings.js";
import type { NameEntry, Names } from "../mappings/tables.js";
import type { Outline } from "../parse/outline.js";
import type { Language } from "../parse/source.js";
import { languageOf } from "../parse/source.js";
import type { Syntax } from "../parse/tree.js";
import type { Launch } from "../scan/launches.js";
import type { Tokens } from "../scan/tokens.js";
import { groupedBy, joined, picked } from "../text/lists.js";
import type { Dialect } from "./dialect.js";
import { dialectOf, isAlsoHips, isIncludedByCuda } from "./dialect.js";
import { Ownership } from "./ownership.js";
import type { Reading } from "./reading.js";
import { findReferences, type Reference } from "./references.js";
import type { Type } from "./types.js";

/** Also as a header that was ported earlier includes it. */
const FIRST_CUBLAS = /^cublas\.h$|\/legacy_cublas\.h$/;

/** A file with everything that is known about it. This is what a rule reads. */
export class AnalysedFile implements Reading {
  readonly path: string;
  readonly language: Language;
  readonly text: string;
  readonly tokens: Tokens;
  readonly launches: Launch[];
  readonly outline: Outline;
  readonly syntax: Syntax;
  readonly branches: Branches;
  readonly facts: FileFacts;
  readonly surroundings: Surroundings;
  readonly names: Names;
  readonly ownership: Ownership;
  readonly references: Reference[];
  readonly dialect: Dialect;
  /** Whether it shows no sign of CUDA itself, and is read as CUDA because the files that include it are. */
  readonly borrowsContext: boolean;
  private readonly referencesByName: Map<string, Reference[]>;
  private readonly groups: Reference[][];
  /** By token: one more than the index in `references`. */
  private referenceNumbers?: Int32Array;
  private readonly readings = new Map<string, Reading | undefined>();

  constructor(
    { source, branches, facts }: ScannedFile,
    readonly project: Project,
  ) {
    ({ path: this.path, language: this.language, text: this.text, tokens: this.tokens } = source);
    ({ launches: this.launches, outline: this.outline, syntax: this.syntax } = source);
    this.branches = branches;
    this.facts = facts;
    const surroundings = project.surroundingsOf(source.path);
    this.surroundings = surroundings;
    const usesFirstCublas =
      [...surroundings.headers].some((name) => FIRST_CUBLAS.test(name)) && !surroundings.headers.has("cublas_v2.h");
    const names = usesFirstCublas ? project.names.with("legacy-cublas") : project.names;
    this.names = names;
    this.ownership = new Ownership(source, project, surroundings);
    this.borrowsContext = !surroundings.isCuda && isIncludedByCuda(source, names, project);
    const isCuda = surroundings.isCuda || this.borrowsContext;
    const references = findReferences({
      source,
      branches,
      names,
      surroundings,
      isCuda,
      ownership: this.ownership,
      project,
    });
    this.dialect = dialectOf(source, branches, surroundings, references, project);
    this.references = this.dialect.isHip ? references.filter((r) => !isAlsoHips(r.name, r.entry)) : references;
    this.referencesByName = groupedBy(this.references, ({ name }) => name);
    this.groups = [...this.referencesByName.values()];
  }

  /** Another source that names a function of this file's, other than to declare or define one. It reads them all. */
  otherUserOf(name: string): string | undefined {
    const { project } = this;
    const use = new RegExp(String.raw`(?<!\bvoid\s+)\b${name}\b`);
    const isUser = (text: string): boolean =>
      use.test(text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "")) &&
      !new RegExp(String.raw`\bvoid\s+${name}\s*\([^;{]*\{`).test(text);
    return project
      .filesSpelling(name)
      .find((path) => path !== this.path && languageOf(path) && isUser(project.read(path) ?? ""));
  }

  /** The reference whose last token this is. */
  referenceAt(token: number): Reference | undefined {
    if (!this.referenceNumbers) {
      const numbers = new Int32Array(this.tokens.count);
      this.references.forEach(({ last }, index) => {
        numbers[last] = index + 1;
      });
      this.referenceNumbers = numbers;
    }
    const number = token >= 0 ? this.referenceNumbers[token] : 0;
    return number ? this.references[number - 1] : undefined;
  }

  /** By the tables' keys. The project's own names of the same spelling are not among them. */
  referencesTo(names: readonly string[]): readonly Reference[] {
    return inOrder(picked(this.groups.length > 0 ? names : [], (name) => this.referencesByName.get(name)));
  }

  /** The test is made once for each name, however often it is used. */
  referencesWhere(test: (entry: NameEntry, name: string) => unknown): readonly Reference[] {
    return inOrder(this.groups.filter((group) => test((group[0] as Reference).entry, (group[0] as Reference).name)));
  }

  read(path: string): Reading | undefined {
    if (path === this.path) return this;
    if (!this.readings.has(path)) {
      const { source, branches } = this.project.consult(path) ?? {};
      const { surroundings } = this;
      this.readings.set(
        path,
        source && branches && { ...source, branches, surroundings, read: (one) => this.read(one) },
      );
    }
    return this.readings.get(path);
  }

  /** Whether the device compiler reads the file. Only then are CUDA's overloads declared without an include. */
  isSeenByNvcc(): boolean {
    return this.language !== "c" && this.surroundings.files.some(({ isDeviceSource }) => isDeviceSource);
  }

  /** These types of CUDA's, with the names that they have in a header that was ported before this file. */
  spellingsOf(types: string[]): string[] {
    if (this.dialect.isHip || !this.surroundings.files.some(({ namesHip }) => namesHip)) return types;
    const twins = picked(types, (type) => this.names.get(type)?.hip);
    return [...types, ...twins.filter((twin) => !this.tokens.has(twin))];
  }

  /** Those of a table's types that the surroundings spell in one of these ways. */
  typesSpelled(types: readonly string[]): string[] {
    const { surroundings } = this;
    if (!surroundings.files.some(({ namesHip }) => namesHip)) return surroundings.spelledAmong(types);
    return types.filter((type) => this.spellingsOf([type]).some((one) => surroundings.spells(one)));
  }

  isCudaType(type: Type | undefined, types: string[]): boolean {
    return !!type && !type.isOwn && this.spellingsOf(types).includes(type.name);
  }
}

function inOrder(groups: Reference[][]): readonly Reference[] {
  return groups.length > 1 ? joined(groups).sort((a, b) => a.first - b.first) : (groups[0] ?? []);
}
