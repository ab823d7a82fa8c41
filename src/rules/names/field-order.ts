import type { TokenRange } from "../../scan/directives.js";
import { initialisersAfter } from "../../scan/initialisers.js";
import { itemsIn } from "../../scan/lists.js";
import type { Tokens } from "../../scan/tokens.js";
import { insert } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const fieldOrder: Rule = {
  id: "field-order",
  severity: "note",
  summary: "Names the fields of a struct that is filled by position, where HIP orders them differently",
  problem: "The values would land in other fields, and the compiler would often not notice.",
  advice: "g++ takes named fields only in HIP's order; in a file for g++, assign them one by one.",
  example: {
    cuda: "cudaMemsetParams p = {dst, 0, 7};",
    hip: "hipMemsetParams p = {.dst = dst, .pitch = 0, .value = 7};",
  },
  apply(file, out) {
    const { tokens } = file;
    for (const { name, entry, last } of file.referencesWhere(({ fieldOrder }) => fieldOrder)) {
      const { fieldOrder: order = [], fields } = entry;
      for (const open of initialisersAfter(tokens, last)) {
        const items = itemsIn(tokens, open);
        if (items.every((item) => isZero(tokens, item)) || items.some(({ first }) => tokens.word(first) === "."))
          continue;
        const targets = items.map((_, index) => order[index]).map((f) => (f && fields && f in fields ? fields[f] : f));
        if (targets.every(Boolean)) {
          out.edit(...items.map(({ first }, index) => insert(tokens.start(first), `.${targets[index]} = `)));
          out.report(open, `named the fields, because ${entry.hip} orders them differently from ${name}`);
        } else {
          const advice = "Set the fields by name.";
          out.report(open, `${entry.hip} has other fields than ${name}`, { severity: "error", advice });
        }
      }
    }
  },
};

function isZero(tokens: Tokens, item: TokenRange): boolean {
  return /^(?:0|NULL|nullptr|\{0?\})$/.test(tokens.words(item).join(""));
}
