import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { targetOf, useOf } from "./targets.js";

const STATUS = /^cudaError[A-Z]|_STATUS_[A-Z_]+$|_ERROR(?:_|$)/;
const BOUNDARY = /^(?:[()?;,]|&&|\|\||return)$/;

export const absentStatus: Rule = {
  id: "absent-status",
  severity: "note",
  summary: "Settles a comparison with an error code that HIP never returns",
  problem: "HIP has no such code, so the name is not declared.",
  advice: "Nothing to do: the comparison keeps the only result that it can have.",
  example: {
    cuda: "if (status == CUFFT_LICENSE_ERROR)",
    hip: "if (0 /* status == CUFFT_LICENSE_ERROR: not in HIP */)",
  },
  apply(file, out, options) {
    const { tokens, branches } = file;
    const absent = file.referencesWhere(
      (entry, name) => entry.kind === "constant" && targetOf(entry, options) === undefined && STATUS.test(name),
    );
    for (const reference of absent) {
      const { name, first: at } = reference;
      const first = /^[=!]=$/.test(tokens.word(at - 1)) ? at - 2 : at;
      const range = { first, last: first + 2 };
      const isWhole = BOUNDARY.test(tokens.word(first - 1)) && BOUNDARY.test(tokens.word(first + 3));
      const comparison = /^\w+ ([=!])= \w+$/.exec(tokens.words(range).join(" "));
      if (!comparison || !isWhole || !branches.isLive(at)) continue;
      out.edit(replace(tokens.span(range), `${comparison[1] === "=" ? 0 : 1} /* ${comparison[0]}: not in HIP */`));
      out.own(range);
      out.count(useOf(reference, "comment"));
      out.report(reference, `HIP never returns ${name}, so this comparison is now a constant`);
    }
  },
};
