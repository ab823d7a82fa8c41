import { CMAKE_RULES } from "../build/cmake/index.js";
import { buildFortran } from "../build/fortran.js";
import { BUILD_RULES } from "../build/rules.js";
import { hipSwitch } from "../build/stand-in.js";
import { FORTRAN_RULES } from "../fortran/rules.js";
import { forBothVendors } from "../keep/both-ways.js";
import { hiddenName } from "../keep/file-layer.js";
import { SOURCE_RULES } from "../rules/index.js";
import type { RuleInfo } from "../text/findings.js";
import { COMPILER_RULES } from "./compiler-rules.js";
import { tooComplex } from "./run-rules.js";
import { supportHeader } from "./support-includes.js";
import { editConflict } from "./translation.js";

/** Every rule that a finding can name, by id. */
export const RULES: ReadonlyMap<string, RuleInfo> = new Map(
  [
    ...SOURCE_RULES,
    ...BUILD_RULES,
    ...CMAKE_RULES,
    ...COMPILER_RULES,
    supportHeader,
    hipSwitch,
    forBothVendors,
    hiddenName,
    ...FORTRAN_RULES,
    buildFortran,
    editConflict,
    tooComplex,
  ]
    .map((rule): [string, RuleInfo] => [rule.id, rule])
    .sort(([a], [b]) => (a < b ? -1 : 1)),
);
