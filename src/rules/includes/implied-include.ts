import type { Include } from "../../facts/includes.js";
import { thrustHeaders } from "../../mappings/headers.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Reference } from "../../model/references.js";
import { sideOf } from "../../model/sides.js";
import { isWithin } from "../../scan/directives.js";
import { callsOf } from "../intrinsics/calls.js";
import type { Rule } from "../rule.js";
import { firstTokenOf, LineOrder, linesAt, linesBefore } from "./placement.js";

const HIPCUB = "hipcub/hipcub.hpp";
const STRING_FUNCTIONS =
  "memcmp memcpy memmove memset strcat strchr strcmp strcpy strdup strerror strlen strncmp strncpy strrchr strstr strtok".split(
    " ",
  );

export const impliedInclude: Rule = {
  id: "implied-include",
  severity: "note",
  summary: "Includes a header that CUDA's headers bring in unasked",
  problem: "ROCm's headers include less of each other, and from ROCm 7 on they leave out <string.h>.",
  advice: "Nothing to do.",
  example: {
    cuda: "#include <thrust/sort.h>\nauto top = thrust::max_element(a, b);",
    hip: "#include <thrust/sort.h>\n#include <thrust/extrema.h>\nauto top = thrust::max_element(a, b);",
  },
  keepCuda: "generated",
  apply(file, out) {
    const { tokens, surroundings } = file;
    const usesStrings =
      file.language === "cuda" && !surroundings.headers.has("string.h") && !surroundings.headers.has("cstring");
    if (
      usesStrings &&
      callsOf(file, STRING_FUNCTIONS).some(({ name }) => sideOf(file, name) === "host" && file.branches.isLive(name))
    )
      out.edit(...linesBefore(file, firstTokenOf(tokens), ["#include <string.h>"], LineOrder.Library));

    const { anchor, lacking } = lackingThrustHeaders(file);
    // Behind Thrust's headers, hipCUB's look for Thrust in the global namespace, where a project may not have it.
    if (lacking.includes(HIPCUB))
      out.edit(...linesBefore(file, firstTokenOf(tokens), [`#include <${HIPCUB}>`], LineOrder.Library));
    const lines = lacking.filter((header) => header !== HIPCUB).map((header) => `#include <${header}>`);
    if (anchor && lines.length > 0) out.edit(linesAt(file.text, anchor.directive.end, lines, LineOrder.Library));
  },
};

/** They belong behind the anchor. */
export function lackingThrustHeaders(file: AnalysedFile): { anchor?: Include; lacking: string[] } {
  const { tokens, surroundings, facts } = file;
  const anchor = facts.includes.findLast(({ name, resolved }) => !resolved && name.startsWith("thrust/"));
  if (!anchor || file.dialect.isHip) return { lacking: [] };
  const isUse = (token: number): boolean =>
    tokens.word(token - 2) === "thrust" &&
    token > anchor.token &&
    isWithin(tokens.branchOf(token), anchor.directive.branch);
  const lacking = Object.entries(thrustHeaders()).filter(
    ([header, names]) => !surroundings.headers.has(header) && tokens.findAny(names).some(isUse),
  );
  const isCub = ({ entry, first }: Reference): boolean => entry.table === "cub" && first > anchor.token;
  const lacksCub = !surroundings.tables.has("cub") && file.references.some(isCub);
  return { anchor, lacking: [...lacking.map(([header]) => header), ...(lacksCub ? [HIPCUB] : [])] };
}
