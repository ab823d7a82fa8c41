import { RESERVED_FUNCTIONS } from "../../mappings/hip-overloads.js";
import type { Declared } from "../../model/names.js";
import { declaredAs } from "../../model/names.js";
import { isMarked } from "../../model/sides.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const BUILT_INTO_CLANG = /^(?:__rdtsc|_mm_)/;

export const reservedFunction: Rule = {
  id: "reserved-function",
  severity: "note",
  summary: "Renames a project's function whose name HIP or clang has taken, and CUDA has not",
  problem: "The project's definition would be a second one, and HIP's need not mean the same.",
  advice: "Nothing to do. Yours is called, as before.",
  example: {
    cuda: "__device__ unsigned __lane_id() { return threadIdx.x & 31; }",
    hip: "__device__ unsigned __lane_id_own() { return threadIdx.x & 31; }",
  },
  keepCuda: "for-both",
  apply(file, out) {
    const { tokens } = file;
    for (const name of RESERVED_FUNCTIONS.filter((one) => tokens.has(one))) {
      const renamed = `${name}_own`;
      // The header that defines it may have been ported first.
      const own = [name, renamed].flatMap((one) => declaredAs(file, one)).filter(clashes);
      for (const token of own.length > 0 ? tokens.find(name) : []) {
        if (tokens.isMember(token) || tokens.wordAfter(token) !== "(") continue;
        out.edit(replace(tokens.span(token), renamed));
        if (own.some((one) => one.home === file && one.token === token)) out.report(token, `${name} is now ${renamed}`);
      }
    }
  },
};

/** HIP's own are device functions, beside which a host function may stand. clang's are there on both sides. */
function clashes({ home, token, kind, classNames, namespace }: Declared): boolean {
  const definition =
    kind === "function" && !classNames && !namespace ? home.outline.functionDefinedAt(token) : undefined;
  if (!definition || home.branches.isLeftAlone(token)) return false;
  return BUILT_INTO_CLANG.test(definition.name) || isMarked(home, definition, "__device__");
}
