import type { AnalysedFile } from "../../facts/analysed-file.js";
import { VECTOR_TYPE } from "../../facts/type-aliases.js";
import { initialisersAfter } from "../../scan/initialisers.js";
import { itemsIn, skip } from "../../scan/lists.js";
import { insert, replace } from "../../text/edits.js";
import { joined, picked } from "../../text/lists.js";
import type { Rule } from "../rule.js";

const COMPLEX_TYPE = /^cu\w*Complex$/;
const NUMBER = /^-?\.?\d[\w.]*$/;
const ZERO = /^0\.?0*[fu]?$/i;

export const vectorInitialiser: Rule = {
  id: "vector-initialiser",
  severity: "note",
  summary: "Fills up a short initialiser of float4 and its like with zeros",
  problem: "CUDA sets the elements that are left out to 0. HIP refuses, or repeats a single value in them all.",
  advice: "Nothing to do.",
  example: { cuda: "float3 up{1};", hip: "float3 up{1, 0, 0};" },
  apply(file, out) {
    const { tokens } = file;
    if (file.language === "c" || !file.surroundings.isCuda) return;
    for (const [name, size] of vectorTypesIn(file)) {
      for (const type of tokens.find(name).filter((token) => tokens.wordBefore(token) !== "::")) {
        for (const open of initialisersAfter(tokens, type)) {
          const items = itemsIn(tokens, open).map((item) => ({ ...item, text: tokens.words(item).join("") }));
          const last = items.at(-1);
          // A single item that is no number may be another vector.
          if (
            !last ||
            items.length >= size ||
            last.text.startsWith(".") ||
            (items.length === 1 && !NUMBER.test(last.text))
          )
            continue;
          out.edit(insert(tokens.end(last.last), ", 0".repeat(size - items.length)));
        }
        let value = type + 2;
        while (tokens.word(value) === "[") value = skip(tokens, value);
        const open = tokens.word(value) === "=" ? value + 1 : value;
        const clearsArray = value > type + 2 && tokens.word(type + 3) !== "]" && tokens.partner(open) === open + 2;
        if (clearsArray && tokens.word(open) === "{" && ZERO.test(tokens.word(open + 1))) {
          out.edit(replace(tokens.span({ first: open, last: open + 2 }), "{}"));
        }
      }
    }
  },
};

/** Each name that always stands for a vector of one size, to that size. */
function vectorTypesIn({ tokens, names, surroundings }: AnalysedFile): [string, number][] {
  const aliases = joined(surroundings.files.map(({ typeAliases }) => [...typeAliases.keys()]));
  const mayBeVector = (name: string): boolean => VECTOR_TYPE.test(name) || COMPLEX_TYPE.test(name);
  const known = picked(names.among(tokens), ({ name, entry }) =>
    entry.kind === "type" && (mayBeVector(name) || surroundings.macro(name).length > 0) ? name : undefined,
  );
  return picked([...new Set([...known, ...aliases.filter((name) => tokens.has(name))])], (name) => {
    const ends = surroundings.meaningsOf(name).filter((one) => surroundings.meaningsOf(one).length === 1);
    const isOwn = (one: string): boolean => surroundings.files.some(({ ownTypes }) => ownTypes.has(one));
    const sizes = new Set(
      ends.map((one) => (COMPLEX_TYPE.test(one) ? 2 : VECTOR_TYPE.test(one) && !isOwn(one) ? Number(one.at(-1)) : 0)),
    );
    const [size = 0] = sizes;
    return sizes.size === 1 && size > 1 ? [name, size] : undefined;
  });
}
