// The shape of the files in mappings/. mappings/schema/ holds the same as JSON Schemas.

export type NameKind = "function" | "type" | "constant" | "macro" | "variable" | "namespace";

/** How a call's arguments must change for HIP. Positions count from 0 and refer to the CUDA call. */
export interface CallChange {
  /** The change applies only to calls with this many arguments. */
  arity?: number;
  /** Another target than the entry's own. */
  hip?: string;
  /** Position to the C type that the argument is cast to. */
  casts?: Record<string, string>;
  /** Position to the HIP expression that CUDA has as its default there and HIP does not. */
  defaults?: Record<string, string>;
  /** Arguments that HIP does not take. Only literals and plain names are dropped; anything else is reported. */
  drop?: number[];
  /** Position to an expression that HIP takes in front of that argument, or last where there is none. */
  insert?: Record<string, string>;
  /** No mechanical change is right: the call is reported as an error with this text. */
  manual?: string;
}

export interface NameMapping {
  kind: NameKind;
  /** hipify-clang's statistics category. The default follows from `kind` and the table. */
  category?: string;
  /** Absent where HIP has no counterpart; equal to the CUDA name where HIP spells it the same. */
  hip?: string;
  /** The roc* name, for `--roc`. Null where there is none and the HIP name does not work among roc* ones either. */
  roc?: string | null;
  /** The first ROCm release with the target, where that is later than 6.4. */
  since?: string;
  /** Why the compiler could not confirm the target. */
  unchecked?: string;
  /** The file in support/ that declares the target. */
  support?: string;
  /** The CUDA release that removed the name. */
  removed?: string;
  /** The nearest alternative, where there is no target. The default is the table's. */
  advice?: string;
  /** How the target behaves differently. Reported as a warning. */
  caveat?: string;
  /** The first change whose `arity` fits applies. */
  calls?: CallChange[];
  /** For a struct: CUDA's field to HIP's, or to null where HIP has none. Only fields that differ. */
  fields?: Record<string, string | null>;
  /** For a struct whose fields HIP orders differently: CUDA's order. */
  fieldOrder?: string[];
  /** For an enumerator whose target has the same value as another's: the HIP name that stands for them all. */
  sameValueAs?: string;
}

/** Covers a family of names that is too large to list. */
export interface NamePattern {
  /** A regular expression that must match the whole name. */
  pattern: string;
  /** With `$1` and so on for the pattern's groups. Absent where the family has no counterpart. */
  hip?: string;
  support?: string;
  caveat?: string;
  /** Where it is not the table's. */
  library?: string;
  advice?: string;
}

/** One file of mappings/names/. */
export interface NameTable {
  /** As its vendor writes it: `cuBLAS`. */
  library: string;
  /** The row in hipify-clang's statistics: `cuBLAS API`. */
  api: string;
  /** The nearest alternative for a name with no target and no advice of its own. */
  advice: string;
  names: Record<string, NameMapping>;
  patterns?: NamePattern[];
}

/** mappings/index.json: each table's file name, without `.json`, to the prefixes that its names start with. */
export type TableIndex = Record<string, string[]>;

/** An entry of mappings/headers.json. A key that ends in `/` or `*` covers every header that starts so. */
export interface HeaderMapping {
  /** The table that holds this header's names. */
  table: string;
  /** Where it is not the table's. */
  library?: string;
  /** Absent where HIP has no counterpart. Equal to the key where the path stays. */
  hip?: string;
  /** Further headers that CUDA's header brings in and HIP's does not. */
  also?: string[];
  roc?: string;
  /** Macros to define in front of the include. */
  defines?: string[];
  /** The same, in front of the `roc` header. */
  rocDefines?: string[];
  /** The file in support/ that stands in for the header. */
  support?: string;
  since?: string;
  unchecked?: string;
  advice?: string;
  category?: string;
}

/** When a support table applies: by `--warp`, or where `cublas.h` is included without `cublas_v2.h`. */
export type SupportCondition = "warp-32" | "warp-native" | "legacy-cublas";

/** One file of mappings/support/: names that a header in support/ supplies. They win over mappings/names/. */
export interface SupportTable {
  /** The file in support/. */
  header: string;
  when?: SupportCondition;
  /** The CUDA name to its target, alone or with whatever else differs from the entry in mappings/names/. */
  names: Record<string, string | Partial<NameMapping>>;
}

/** A macro that code compares with a number to choose a branch. */
export interface VersionMacro {
  /** The value that tests are judged by, unless the branch that it selects cannot work. */
  assume: number;
  /** What stands in for it in `defined(…)` and in plain code. */
  hip: string;
  /** Defined only while device code is compiled. */
  deviceOnly?: boolean;
}

/** mappings/macros.json: the macros that the compiler and the toolkit define. */
export interface MacroTable {
  compiler: Record<string, string>;
  versions: Record<string, VersionMacro>;
}

/** A user's own mappings, from all their files together. They win over the built-in ones. */
export interface CustomMappings {
  names: Record<string, Partial<NameMapping> & { library?: string }>;
  headers: Record<string, Omit<HeaderMapping, "table">>;
}
