import type { NameEntry, Names } from "../mappings/tables.js";
import type { FunctionScope, Outline } from "../parse/outline.js";
import type { Language, Source } from "../parse/source.js";
import type { Syntax } from "../parse/tree.js";
import type { Launch } from "../scan/launches.js";
import { skipBack } from "../scan/lists.js";
import type { Tokens } from "../scan/tokens.js";
import { groupedBy, joined, picked } from "../text/lists.js";
import type { Branches } from "./branches.js";
import type { FileFacts } from "./file-facts.js";
import { Ownership } from "./ownership.js";
import type { Project, ScannedFile } from "./project.js";
import { findReferences, type Reference } from "./references.js";
import type { Surroundings } from "./surroundings.js";
import { type Variable, VariableIndex } from "./variables.js";

const DEVICE_KEYWORDS = ["__global__", "__device__"];

/** A file with everything that is known about it. This is what a rule reads. */
export class AnalysedFile implements Source {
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
  private readonly referencesByName: Map<string, Reference[]>;
  private readonly groups: Reference[][];
  /** By token: one more than the index in `references`. */
  private referenceNumbers?: Int32Array;
  private variablesByName?: VariableIndex;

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
    const usesFirstCublas = surroundings.headers.has("cublas.h") && !surroundings.headers.has("cublas_v2.h");
    const names = usesFirstCublas ? project.names.with("legacy-cublas") : project.names;
    this.names = names;
    this.ownership = new Ownership(source, project, surroundings);
    const references = findReferences({ source, branches, names, surroundings, ownership: this.ownership });
    this.references = this.isWrittenForHip(references)
      ? references.filter((r) => !isAlsoHips(r.name, r.entry))
      : references;
    this.referencesByName = groupedBy(this.references, ({ name }) => name);
    this.groups = [...this.referencesByName.values()];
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

  /** Whether a function is marked with one of these keywords, directly or through a macro. */
  isMarked({ specifiers }: FunctionScope, ...keywords: string[]): boolean {
    return specifiers.some((word) => this.surroundings.expandsTo(word, keywords));
  }

  /** Whether a token is in the body of a `__global__` or `__device__` function. False in a macro's body. */
  isDeviceCode(token: number): boolean {
    const around = this.outline.functionAt(token);
    return !!around && this.isMarked(around, ...DEVICE_KEYWORDS);
  }

  /** Whether only a GPU runs the code at a token. */
  isGpuOnly(token: number): boolean {
    const around = this.outline.functionAt(token);
    return !!around && this.isMarked(around, ...DEVICE_KEYWORDS) && !this.isMarked(around, "__host__");
  }

  /** Whether the device compiler reads the file. Only then are CUDA's overloads declared without an include. */
  isSeenByNvcc(): boolean {
    return this.language !== "c" && this.surroundings.files.some(({ isDeviceSource }) => isDeviceSource);
  }

  /** The variable or member that a name means here, if it has a type of CUDA's that HIP renames. */
  variableAt(token: number): Variable | undefined {
    this.variablesByName ??= new VariableIndex(this.facts.variables, this.surroundings.variables);
    return this.variablesByName.find(this.tokens.word(token), token, this.tokens.isMember(token));
  }

  /** The variable in front of a member, as in `props[i].warpSize`, where `variableAt` knows it. */
  ownerOf(member: number): Variable | undefined {
    const { tokens } = this;
    if (!tokens.isMember(member)) return undefined;
    let owner = tokens.previous(tokens.previous(member));
    while (tokens.word(owner) === "]") owner = skipBack(tokens, owner);
    return tokens.isName(owner) ? this.variableAt(owner) : undefined;
  }

  /** HIP code means HIP's own `warpSize` and shuffles, at the hardware's width. */
  private isWrittenForHip(references: Reference[]): boolean {
    if (!this.surroundings.includesOnlyHip()) return false;
    const usesSupport = this.tokens.has("hipify");
    return !usesSupport && references.every(({ name, entry }) => isAlsoHips(name, entry) || /^__/.test(name));
  }
}

function inOrder(groups: Reference[][]): readonly Reference[] {
  return groups.length > 1 ? joined(groups).sort((a, b) => a.first - b.first) : (groups[0] ?? []);
}

function isAlsoHips(name: string, entry: NameEntry): boolean {
  return (entry.support ? entry.native : entry.hip) === name;
}
