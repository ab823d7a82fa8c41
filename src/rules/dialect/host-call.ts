import { isConditional } from "../../facts/declarations.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Declared } from "../../model/names.js";
import { declarationsOf, declaredAs } from "../../model/names.js";
import { callAt } from "../../scan/lists.js";
import { wrap } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { spacesIn } from "./execution-space.js";
import { OVERLOADED } from "./math-functions.js";

const STARTS_STATEMENT = /^(?:[;{})]|else)$/;

export const hostCall: Rule = {
  id: "host-call",
  severity: "warning",
  summary: "Lets a __host__ __device__ function call a host function on a path that kernels do not take",
  problem: "nvcc only warns of the call. clang stops if a kernel uses the function.",
  advice:
    "Nothing to do if no kernel gets there. One that does now stops, where under nvcc its behaviour was " +
    "undefined.",
  example: { cuda: "if (Checked) complain(index);", hip: "if (Checked) HIPIFY_ON_HOST(complain(index));" },
  apply(file, out) {
    const { tokens, outline } = file;
    for (const definition of file.isSeenByNvcc() ? outline.functions() : []) {
      if (spacesIn(file, definition.specifiers) !== "__host__ __device__") continue;
      for (let name = definition.open; name < definition.last; name++) {
        const call =
          tokens.word(name + 1) === "(" && STARTS_STATEMENT.test(tokens.wordBefore(name))
            ? callAt(tokens, name)
            : undefined;
        if (!call || tokens.wordAfter(call.close) !== ";" || tokens.word(tokens.enclosing(name)) !== "{") continue;
        if (
          tokens.branchOf(name) !== tokens.branchOf(definition.open) ||
          tokens.directiveOf(name) ||
          !isHostOnly(file, name)
        )
          continue;
        out.edit(wrap(tokens.span({ first: name, last: call.close }), "HIPIFY_ON_HOST(", ")"));
        out.needs("on_host.h", name);
        out.report(name, `${tokens.word(name)} is a host function; a kernel that gets here stops`);
      }
    }
  },
};

function isHostOnly(file: AnalysedFile, name: number): boolean {
  const word = file.tokens.word(name);
  if (!file.tokens.isName(name) || file.surroundings.macro(word).length > 0 || file.names.get(word)) return false;
  const isPlain = ({ home, token, kind }: Declared): boolean => {
    const { tokens, outline } = home;
    const words = tokens.words({ first: outline.statementStart(token), last: token - 1 });
    // A word that is not known may be a macro for __device__ from the command line or a library.
    const isKnown = words.every((one) => /^(?:void|int|bool|static|inline|extern|"C"|__host__)$/.test(one));
    return kind === "function" && isKnown && !isConditional(tokens, tokens.branchOf(token));
  };
  const declarations = declarationsOf(file, name);
  // Another overload may be found through the arguments' namespaces, or be one of the C library's.
  return (
    declarations.length > 0 &&
    !OVERLOADED.includes(word) &&
    declaredAs(file, word).every(isPlain) &&
    declarations.every(isPlain)
  );
}
