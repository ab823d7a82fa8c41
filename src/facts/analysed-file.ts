import type { NameEntry, Names } from "../mappings/tables.js";
import type { FunctionScope, Outline } from "../parse/outline.js";
import type { Language, Source } from "../parse/source.js";
import type { Syntax } from "../parse/tree.js";
import type { Launch } from "../scan/launches.js";
import { skipBack } from "../scan/lists.js";
import type { Tokens } from "../scan/tokens.js";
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
  private readonly referencesByToken = new Map<number, Reference>();
  private readonly referencesByName = new Map<string, Reference[]>();
  private variablesByName?: VariableIndex;

  constructor({ source, branches, facts }: ScannedFile, project: Project) {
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
    for (const reference of this.references) {
      this.referencesByToken.set(reference.last, reference);
      const same = this.referencesByName.get(reference.name);
      if (same) same.push(reference);
      else this.referencesByName.set(reference.name, [reference]);
    }
  }

  /** The reference whose last token this is. */
  referenceAt(token: number): Reference | undefined {
    return this.referencesByToken.get(token);
  }

  /** By the tables' keys. The project's own names of the same spelling are not among them. */
  referencesTo(...names: string[]): Reference[] {
    const found = names.flatMap((name) => this.referencesByName.get(name) ?? []);
    return names.length === 1 ? found : found.sort((a, b) => a.first - b.first);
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

  /** The variable or member that a name means here, if it has a type of CUDA's that HIP renames. */
  variableAt(token: number): Variable | undefined {
    this.variablesByName ??= new VariableIndex(
      this.facts.variables,
      this.surroundings.files.flatMap((file) => file.variables),
    );
    return this.variablesByName.find(this.tokens.word(token), token, /^(?:\.|->)$/.test(this.tokens.wordBefore(token)));
  }

  /** The variable in front of a member, as in `props[i].warpSize`, where `variableAt` knows it. */
  ownerOf(member: number): Variable | undefined {
    const { tokens } = this;
    if (!/^(?:\.|->)$/.test(tokens.wordBefore(member))) return undefined;
    let owner = tokens.previous(tokens.previous(member));
    while (tokens.word(owner) === "]") owner = skipBack(tokens, owner);
    return tokens.isName(owner) ? this.variableAt(owner) : undefined;
  }

  /** HIP code means HIP's own `warpSize` and shuffles, at the hardware's width. */
  private isWrittenForHip(references: Reference[]): boolean {
    const { headers, tables } = this.surroundings;
    if (tables.size > 0 || ![...headers].some((name) => name.startsWith("hip/"))) return false;
    const usesSupport = this.tokens.names.has("hipify");
    return !usesSupport && references.every(({ name, entry }) => isAlsoHips(name, entry) || /^__/.test(name));
  }
}

function isAlsoHips(name: string, entry: NameEntry): boolean {
  return (entry.support ? entry.native : entry.hip) === name;
}
