import { posix } from "node:path";
import type { Names } from "../mappings/tables.js";
import { type Language, languageOf, type Source, scanSource } from "../parse/source.js";
import { addTo, picked } from "../text/lists.js";
import { Branches } from "./branches.js";
import { type FileFacts, gatherFacts } from "./file-facts.js";
import { foldersAbove, IncludeResolver, type ProjectFiles } from "./include-resolver.js";
import { isFollowed, Surroundings } from "./surroundings.js";
import { spelling, Trail } from "./trail.js";

export interface ScannedFile {
  source: Source;
  branches: Branches;
  facts: FileFacts;
}

/** Beyond these, scanning a file again costs less than the memory. */
const MOST_WAITING = 100;
const MOST_FACTS = 2000;
/** gcc and clang stop here too. */
const DEEPEST_INCLUDE = 200;
const MAIN_BUILD_FILES = ["Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"];
const BUILD_FILE = /(?:^|\/)(?:CMakeLists\.txt|\w*[Mm]akefile[^/]*)$|\.(?:cmake|mk|sh|py|build|bazel|bzl)$/;
const INCLUDE_LINE = /^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)/gm;

/** Scans each file once, and keeps its facts for the files that include it. */
export class Project {
  readonly trail = new Trail();
  private readonly resolver: IncludeResolver;
  private readonly facts = new Map<string, FileFacts | undefined>();
  /** Scanned for another file's sake, and not yet taken for translation. */
  private readonly waiting = new Map<string, ScannedFile>();
  /** The most recently used come last. */
  private readonly consulted = new Map<string, ScannedFile>();
  private includers?: Map<string, string[]>;
  private readonly spellers = new Map<string, string[]>();

  constructor(
    readonly files: ProjectFiles,
    readonly names: Names,
    includeFolders: readonly string[] = [],
  ) {
    this.resolver = new IncludeResolver(files, includeFolders);
  }

  /** Hands the scanned file over, so that its tokens can be freed after its translation. */
  take(path: string, text: string, language: Language): ScannedFile {
    const waiting = this.waiting.get(path);
    this.waiting.delete(path);
    const isCurrent = waiting?.source.language === language && waiting.source.text === text;
    return isCurrent ? waiting : this.scan(path, text, language);
  }

  /** The same, but the file is kept for its own translation. */
  peek(path: string, language: Language): ScannedFile | undefined {
    this.trail.note(path);
    const waiting = this.waiting.get(path);
    const text = waiting ? undefined : this.read(path);
    return text === undefined ? waiting : this.keep(this.scan(path, text, language));
  }

  /** A file whose declarations another one asks about. */
  consult(path: string): ScannedFile | undefined {
    this.trail.note(path);
    const file = this.consulted.get(path) ?? this.peek(path, languageOf(path) ?? "header");
    this.consulted.delete(path);
    if (file) this.consulted.set(path, file);
    if (this.consulted.size > MOST_WAITING) this.consulted.delete(this.consulted.keys().next().value as string);
    return file;
  }

  /** The sources and headers that include a file, directly or not. The first call reads the whole project. */
  includersOf(path: string): string[] {
    this.includers ??= this.readIncluders();
    const found = new Set(this.includers.get(path));
    for (const includer of found) for (const next of this.includers.get(includer) ?? []) found.add(next);
    for (const one of [path, ...found]) {
      this.trail.note(one);
      this.trail.note(spelling(posix.basename(one)));
    }
    return [...found].filter((one) => one !== path);
  }

  read(path: string): string | undefined {
    this.trail.note(path);
    return this.files.read(path, true);
  }

  /** The sources and build files that hold a text. The first call for it reads them all. */
  filesSpelling(text: string): string[] {
    const found =
      this.spellers.get(text) ??
      this.files.list().filter((path) => mayBeCode(path) && this.files.read(path, true)?.includes(text));
    this.spellers.set(text, found);
    for (const mark of [spelling(text), ...found]) this.trail.note(mark);
    return found;
  }

  /** Those of the Makefiles and CMake lists in a source's folder and above it. */
  buildTextsAbove(path: string): string[] {
    const builds = foldersAbove(path).flatMap((folder) => MAIN_BUILD_FILES.map((name) => folder + name));
    return picked(builds, (build) => (this.files.has(build) ? this.read(build) : undefined));
  }

  /** Whether a flag or a macro puts Thrust and CUB into this namespace. */
  wrapsThrustIn(namespace: string): boolean {
    const wrapping = new RegExp(`(?:THRUST|CUB)_WRAPPED_NAMESPACE[= ]${namespace.replace(/\W/g, "")}\\b`);
    return this.filesSpelling("_WRAPPED_NAMESPACE").some((path) => wrapping.test(this.read(path) ?? ""));
  }

  private readIncluders(): Map<string, string[]> {
    const includers = new Map<string, string[]>();
    for (const path of this.files.list().filter((one) => languageOf(one.replace(/\.hip$/, ".cu")))) {
      for (const [, opener, name = ""] of (this.files.read(path, true) ?? "").matchAll(INCLUDE_LINE)) {
        const included = this.resolver.resolve(path, name, opener === "<");
        if (included) addTo(includers, included, path);
      }
    }
    return includers;
  }

  surroundingsOf(path: string): Surroundings {
    const depths = new Map([[path, 0]]);
    const files: FileFacts[] = [];
    for (const [next, depth] of depths) {
      const facts = this.factsOf(next);
      if (!facts) continue;
      files.push(facts);
      for (const include of depth < DEEPEST_INCLUDE ? facts.includes : []) {
        const { resolved } = include;
        if (resolved && !depths.has(resolved) && isFollowed(include)) depths.set(resolved, depth + 1);
      }
    }
    return new Surroundings(files);
  }

  private factsOf(path: string): FileFacts | undefined {
    this.trail.note(path);
    if (!this.facts.has(path)) {
      const text = this.read(path);
      if (text === undefined) this.facts.set(path, undefined);
      else this.keep(this.scan(path, text, languageOf(path) ?? "header"));
    }
    return this.facts.get(path);
  }

  private keep(file: ScannedFile): ScannedFile {
    this.waiting.set(file.source.path, file);
    const [oldest] = this.waiting.keys();
    if (this.waiting.size > MOST_WAITING) this.waiting.delete(oldest as string);
    return file;
  }

  private scan(path: string, text: string, language: Language): ScannedFile {
    const source = scanSource(path, text, language);
    const branches = new Branches(source, this.names);
    const facts = gatherFacts(source, branches, this.names, this.resolver);
    this.facts.delete(path);
    this.facts.set(path, facts);
    if (this.facts.size > MOST_FACTS) this.facts.delete(this.facts.keys().next().value as string);
    return { source, branches, facts };
  }
}

function mayBeCode(path: string): boolean {
  return !!languageOf(path) || BUILD_FILE.test(path);
}
