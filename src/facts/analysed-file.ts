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
import type { Variable } from "./variables.js";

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
  private readonly referencesByToken: Map<number, Reference>;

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
    this.referencesByToken = new Map(this.references.map((reference) => [reference.last, reference]));
  }

  /** The reference whose last token this is. */
  referenceAt(token: number): Reference | undefined {
    return this.referencesByToken.get(token);
  }

  /** By the tables' keys. The project's own names of the same spelling are not among them. */
  referencesTo(...names: string[]): Reference[] {
    const found = this.tokens.find(...new Set(names.map((name) => name.slice(name.lastIndexOf(":") + 1))));
    return found.flatMap((token) => this.referenceAt(token) ?? []).filter(({ name }) => names.includes(name));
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
    const name = this.tokens.word(token);
    const isMember = /^(?:\.|->)$/.test(this.tokens.wordBefore(token));
    const named = (variable: Variable): boolean => variable.name === name;
    const local = this.facts.variables.findLast(
      (v) => named(v) && v.visibility.in === "local" && (isMember || (v.token <= token && token <= v.visibility.last)),
    );
    if (local && !isMember) return local;
    const shared = this.surroundings.files.flatMap((file) => file.variables.filter(named));
    return shared.find(({ visibility }) => (isMember ? visibility.in === "named" : visibility.in !== "local"));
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
