// The Fortran files of a project: each is read once, and its modules are found by name.

import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { IncludeResolver } from "../../facts/include-resolver.js";
import { isSupportFile } from "../../mappings/support-folder.js";
import { groupedBy } from "../../text/lists.js";
import type { SourceForm } from "../syntax/reader.js";
import { readStatements } from "../syntax/reader.js";
import { type FortranStatement, Untranslatable } from "../syntax/statement.js";
import { DeviceNeeds } from "./device-needs.js";
import { Lookup } from "./lookup.js";
import { applyAliases, isBuiltManaged, macrosAmong, manageAllocatables } from "./macros.js";
import type { FortranScope } from "./scope.js";
import { readScopes, StructureError } from "./structure.js";

export interface FortranFile {
  path: string;
  text: string;
  form: SourceForm;
  statements: FortranStatement[];
  /** Absent where the file could not be read. `error` then says why. */
  scope?: FortranScope;
  error?: StructureError;
}

/** The flags that change what a source means, as far as the build files above it show them. */
export interface BuildSettings {
  hasDoubleReals: boolean;
  hasLongIntegers: boolean;
  text: string;
}

/** The first line of a file that has been ported. */
export const PORTED_MARK = "Ported from CUDA Fortran by hipify-ts";
export const SIGN_OF_CUDA_FORTRAN = new RegExp(
  [
    /^[ \t]*use\b[ \t,:]*(?:cudafor|cublas(?:_v2|xt|lt)?|cufft|curand(?:_device)?|cusparse|cusolver\w*|cutensor\w*|cudadevice|nvtx)\b/,
    /^[ \t]*(?:[a-z][\w()= *]*[ )])?attributes[ \t]*\([ \t]*(?:(?:grid_)?global|device|host|managed|pinned|constant|texture)\b/,
    /^[ \t]*(?:real|integer|complex|logical|double|type)\b[^!\n]*,[ \t]*(?:device|managed|pinned|constant)\b[^!\n]*::/,
    /\bcall[ \t]+[\w%]+[ \t]*<<</,
    /\bname[ \t]*=[ \t]*["'](?:cu(?:da|blas|fft|rand|sparse|solver)|nvtx|nccl)\w/,
    /^[ \t]*[!c*][$@]cuf\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "im",
);

const BUILD_FILES = /(?:^|\/)(?:(?:GNU)?makefile[^/]*|make\.[^/]*|CMakeLists\.txt|[^/]*\.(?:mk|cmake))$/i;
const INCLUDE = /^include\s*["'<]([^"'>]+)/i;
const DEEPEST_INCLUDE = 20;

export function isFortran(path: string): boolean {
  return /\.(?:cuf|f|for|ftn|fpp|f77|f90|f95|f03|f08)$/i.test(path);
}

const known = new WeakMap<ProjectFiles, FortranSources>();

export class FortranSources {
  private readonly read = new Map<string, FortranFile>();
  private readonly settings = new Map<string, BuildSettings>();
  private readonly resolver: IncludeResolver;
  private listed?: string[];
  private buildFiles?: Map<string, string[]>;
  private readonly macros = new Map<string, Map<string, FortranStatement[]>>();
  private needs?: DeviceNeeds;
  readonly lookup: Lookup = new Lookup(this);
  private readonly fragments = new Set<string>();
  private parsed?: FortranFile[];
  private gpuWords?: Set<string>;
  private isCudas?: boolean;
  private modules?: Map<string, FortranScope[]>;

  private constructor(readonly files: ProjectFiles) {
    this.resolver = new IncludeResolver(files, []);
  }

  static of(files: ProjectFiles): FortranSources {
    const sources = known.get(files) ?? new FortranSources(files);
    known.set(files, sources);
    return sources;
  }

  get paths(): string[] {
    this.listed ??= this.files.list().filter((path) => isFortran(path) && !isSupportFile(path));
    return this.listed;
  }

  /** Whether any file is CUDA Fortran, or was. Other projects are not read any further. */
  get hasCuda(): boolean {
    const isCudas = (text = ""): boolean => SIGN_OF_CUDA_FORTRAN.test(text) || text.includes(PORTED_MARK);
    this.isCudas ??= this.paths.some((path) => /\.cuf$/i.test(path) || isCudas(this.files.read(path)));
    return this.isCudas;
  }

  get deviceNeeds(): DeviceNeeds {
    this.needs ??= new DeviceNeeds(this);
    return this.needs;
  }

  /** Whether another source includes it, and it is ported only as a part of that one. */
  isFragment(path: string): boolean {
    return this.all().length > 0 && this.fragments.has(path);
  }

  /** A quick test by spelling: false where the statement names nothing that lies on the GPU anywhere in the project. */
  mayBeCudas(statement: FortranStatement): boolean {
    this.gpuWords ??= gpuWordsIn(this.all());
    const words = this.gpuWords;
    return statement.tokens.some(({ word }) => words.has(word));
  }

  /** The `#define` lines of a file and its includes, by their names in lower case. */
  macrosIn(path: string): Map<string, FortranStatement[]> {
    const known = this.macros.get(path) ?? macrosAmong(this.file(path).statements);
    this.macros.set(path, known);
    return known;
  }

  all(): FortranFile[] {
    this.parsed ??= this.paths.map((path) => this.file(path));
    return this.parsed;
  }

  file(path: string, text?: string): FortranFile {
    const earlier = this.read.get(path);
    if (earlier && (text === undefined || text === earlier.text)) return earlier;
    const file = this.parse(path, text ?? this.files.read(path) ?? "");
    this.read.set(path, file);
    return file;
  }

  /** Those that a file may mean: its own, or else all that are equally near. The build chooses among them. */
  modulesNamed(word: string, from: string): FortranScope[] {
    this.modules ??= groupedBy(
      this.all().flatMap(({ scope }) => [...(scope?.inner.values() ?? [])].filter(({ kind }) => kind === "module")),
      ({ name }) => name.toLowerCase(),
    );
    const all = this.modules.get(word) ?? [];
    if (all.length < 2) return all;
    const own = all.filter(({ path }) => path === from);
    if (own.length > 0) return own;
    for (let folder = posix.dirname(from); ; folder = posix.dirname(folder)) {
      const beside = all.filter(({ path }) => posix.dirname(path) === folder);
      const near =
        beside.length > 0 ? beside : all.filter(({ path }) => folder === "." || path.startsWith(`${folder}/`));
      if (near.length > 0 || folder === posix.dirname(folder)) return near;
    }
  }

  settingsFor(path: string): BuildSettings {
    const folder = posix.dirname(path);
    let settings = this.settings.get(folder);
    if (!settings) {
      this.buildFiles ??= groupedBy(
        this.files.list().filter((one) => BUILD_FILES.test(one) && !isSupportFile(one)),
        posix.dirname,
      );
      const own = (this.buildFiles.get(folder) ?? [])
        .map((one) => this.files.read(one) ?? "")
        .join("\n")
        .replace(/#.*/g, "");
      const text = `${own}\n${posix.dirname(folder) === folder && folder === "." ? "" : this.settingsFor(folder).text}`;
      settings = {
        text,
        hasDoubleReals: /(?<![\w-])(?:-M?r8|-fdefault-real-8)\b/.test(text),
        hasLongIntegers: /(?<![\w-])(?:-i8|-fdefault-integer-8)\b/.test(text),
      };
      this.settings.set(folder, settings);
    }
    return settings;
  }

  private parse(path: string, text: string): FortranFile {
    const flags = this.settingsFor(path).text;
    const byName = /\.(?:f|for|ftn|fpp|f77)$/i.test(path)
      ? !/-Mfree\b|-ffree-form/.test(flags)
      : /\.cuf$/i.test(path) && /-Mfixed\b/.test(flags);
    // Fixed form has nothing but labels and comment marks in its first five columns.
    const isFixed = byName && !/^(?:[abe-z]| {1,4}[a-z])/im.test(text);
    const form = { isFixed, width: /-Mextend\b|-ffixed-line-length/.test(flags) ? 132 : 72 };
    const statements = this.withIncludes(path, readStatements(text, form), form, 0);
    applyAliases(statements);
    try {
      const scope = readScopes(path, statements);
      if (isBuiltManaged(path, flags)) manageAllocatables(scope);
      return { path, text, form, statements, scope };
    } catch (error) {
      if (error instanceof StructureError) return { path, text, form, statements, error };
      if (!(error instanceof Untranslatable)) throw error;
      return {
        path,
        text,
        form,
        statements,
        error: new StructureError(error.message, statements[0] as FortranStatement),
      };
    }
  }

  private withIncludes(
    path: string,
    statements: FortranStatement[],
    form: SourceForm,
    depth: number,
  ): FortranStatement[] {
    const all: FortranStatement[] = [];
    for (const statement of statements) {
      const name =
        statement.kind === "comment" || depth > DEEPEST_INCLUDE ? undefined : INCLUDE.exec(statement.text)?.[1];
      const included = name && this.resolver.resolve(path, name, false);
      const text = included && this.files.read(included)?.replace(/\/\*[\s\S]*?\*\//g, "");
      if (!included || !text || included === path) all.push(statement);
      else {
        this.fragments.add(included);
        const own = readStatements(text, form).map((inner) =>
          Object.assign(inner, {
            includedAt: statement,
            includedText: text,
            line: statement.line,
            guard: [...statement.guard, ...inner.guard],
          }),
        );
        for (const inner of this.withIncludes(included, own, form, depth + 1)) all.push(inner);
      }
    }
    return all;
  }
}

/** With the names that `use` and `associate` give to anything. */
function gpuWordsIn(files: FortranFile[]): Set<string> {
  const scopes = files.flatMap(({ scope }) => scope?.all() ?? []);
  const declared = scopes.flatMap((scope) =>
    scope.ownNames().filter(({ memories, selector }) => memories.length > 0 || selector),
  );
  const renamed = scopes.flatMap(({ uses }) =>
    uses.flatMap(({ names }) => [...names].filter(([own, theirs]) => own !== theirs)),
  );
  return new Set([...declared.map(({ word }) => word), ...renamed.map(([own]) => own)]);
}
