// The tables of mappings/fortran/.
import { lookUp, readTable } from "./read.js";

/** One of NVIDIA's Fortran modules. */
export interface FortranModule {
  /** The tables of mappings/names/ that hold its functions and constants. */
  tables: string[];
  /** What its C++ side includes. */
  header?: string;
  /** The file of support/ with what is written by hand, and the names that this declares. */
  source?: string;
  declares?: string;
  links?: string;
  /** The functions that `header` defines, to the names of their arguments. */
  own?: Record<string, string>;
  /** The names of the arguments of other functions, which may then be called with keywords. */
  keywords?: Record<string, string>;
  /** A pattern for the functions that take C's arguments. The default is all. */
  forwards?: string;
  /** A C++ expression whose value lasts for each call that has a handle. */
  prepare?: string;
  /** The type of the second argument, by which a project's generic name may tell these functions apart. */
  inputs?: Record<string, string>;
  types?: Record<string, string>;
  inDeviceCode?: string;
}

export interface FortranIntrinsic {
  /** `same` is the first argument's type, and `part` that of its real part. */
  gives: "integer" | "real" | "complex" | "logical" | "type" | "same" | "part" | "unknown" | "none";
  /** `type` asks only for its argument's type, `inquiry` and `bounds` for its shape or address. `device` is CUDA's. */
  form: "elemental" | "type" | "inquiry" | "bounds" | "scalar" | "matrix" | "device";
  arguments: string;
  /** Its name in support/, where that is another. */
  target?: string;
  header?: string;
  /** Whether C++ takes it in a constant expression. */
  isConstant?: boolean;
  /** The position of the argument that it changes. */
  changes?: number;
}

let modules: Record<string, FortranModule> | undefined;
let intrinsics: Record<string, FortranIntrinsic> | undefined;
let constants: Record<string, number> | undefined;

export function fortranModules(): Record<string, FortranModule> {
  modules ??= readTable<Record<string, FortranModule>>("fortran/modules.json");
  return modules;
}

export function fortranIntrinsic(word: string): FortranIntrinsic | undefined {
  intrinsics ??= readTable<Record<string, FortranIntrinsic>>("fortran/intrinsics.json");
  return lookUp(intrinsics, word);
}

/** CUDA's number for one of its constants. scripts/vendors/fortran-constants.ts measures these. */
export function cudaValueOf(name: string): number | undefined {
  constants ??= readTable<Record<string, number>>("fortran/constants.json");
  return lookUp(constants, name);
}
