import { declarationsOf } from "../../model/names.js";
import type { Reading } from "../../model/reading.js";
import { readingsWith } from "../../model/reading.js";
import { insert } from "../../text/edits.js";
import { picked } from "../../text/lists.js";
import type { Rule } from "../rule.js";

export const externShared: Rule = {
  id: "extern-shared",
  severity: "note",
  summary: "Makes an array of an `extern __shared__` variable that is none",
  problem: "clang takes dynamic shared memory only as an array without a size.",
  advice: "Nothing to do.",
  example: {
    cuda: "extern __shared__ Scratch s;\ns.count = 0;",
    hip: "extern __shared__ Scratch s[];\ns[0].count = 0;",
  },
  apply(file, out) {
    const { tokens } = file;
    const singles = new Map<string, Set<string>>();
    for (const home of file.surroundings.isCuda ? readingsWith(file, "__shared__") : []) {
      for (const name of singleNames(home)) {
        const word = home.tokens.word(name);
        singles.set(word, (singles.get(word) ?? new Set<string>()).add(`${name} ${home.path}`));
      }
    }
    for (const [word, places] of singles) {
      for (const token of tokens.find(word)) {
        if (places.has(`${token} ${file.path}`)) out.edit(insert(tokens.end(token), "[]"));
        else if (declarationsOf(file, token).some((one) => places.has(`${one.token} ${one.home.path}`)))
          out.edit(insert(tokens.end(token), "[0]"));
      }
    }
  },
};

function singleNames(home: Reading): number[] {
  const { tokens, outline } = home;
  return picked(tokens.find("__shared__"), (keyword) => {
    if (tokens.directiveOf(keyword) || ![-2, -1, 1].some((step) => tokens.word(keyword + step) === "extern"))
      return undefined;
    const name = outline.statementEnd(keyword) - 1;
    return tokens.isName(name) && !tokens.words({ first: keyword, last: name }).includes("[") ? name : undefined;
  });
}
