// The tables in mappings/build/, which every kind of build file shares.
import { readTable } from "./read.js";

/** What a flag does, where a fixed replacement cannot say it. */
export type FlagAction =
  | "architecture"
  | "host"
  | "linker"
  | "host-compiler"
  | "standard"
  | "language"
  | "device-link"
  | "archive"
  | "run"
  | "run-arguments"
  | "output-folder"
  | "options-file";

export interface NvccFlag {
  /** Without dashes. nvcc wants two before a long name and one before a short one; either is recognised. */
  names: string[];
  takesValue?: boolean;
  /** The value may hold several, between commas. */
  isList?: boolean;
  /** hipcc's flags, with `$` for the value. Empty where the flag is dropped. */
  hip?: string;
  /** hipcc's flags for certain values. Other values get `hip`. */
  values?: Record<string, string>;
  action?: FlagAction;
  /** Other programs have a flag of this name, so it is nvcc's only where it is known to reach nvcc. */
  alsoHosts?: boolean;
  note?: string;
}

export interface LibraryMapping {
  /** Empty where nothing needs to be linked. Absent where ROCm has no counterpart. */
  hip?: string;
  /** Linked as well under `--roc`. */
  roc?: string;
  advice?: string;
}

export interface ProgramMapping {
  stopsBuild?: boolean;
  advice: string;
}

export interface BuildTables {
  flags: NvccFlag[];
  flagsByName: Map<string, NvccFlag>;
  /** Shell patterns of host flags that clang lacks, and of those that must not reach device code. */
  hostFlags: { gccOnly: string[]; hostOnly: string[] };
  /** A key that ends in `*` covers every library that starts so. */
  libraries: Map<string, LibraryMapping>;
  programs: Map<string, ProgramMapping>;
}

let tables: BuildTables | undefined;

function read<T>(name: string): T {
  return readTable<T>(`build/${name}.json`);
}

export function buildTables(): BuildTables {
  if (!tables) {
    const flags = read<NvccFlag[]>("flags");
    tables = {
      flags,
      flagsByName: new Map(flags.flatMap((flag) => flag.names.map((name) => [name, flag]))),
      hostFlags: read("host-flags"),
      libraries: new Map(Object.entries(read<Record<string, LibraryMapping>>("libraries"))),
      programs: new Map(Object.entries(read<Record<string, ProgramMapping>>("programs"))),
    };
  }
  return tables;
}

export function fitsPattern(pattern: string, name: string): boolean {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}

/** By the name after `-l`. ROCm's libraries are shared ones, so a static form maps as the shared one does. */
export function libraryMapping(name: string): LibraryMapping | undefined {
  const shared = name.replace(/_static(?:_nocallback)?$/, "");
  for (const [pattern, mapping] of buildTables().libraries) if (fitsPattern(pattern, shared)) return mapping;
  return undefined;
}
