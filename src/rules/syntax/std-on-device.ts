import { runsOnDevice } from "../../model/sides.js";
import { remove } from "../../text/edits.js";
import type { Rule } from "../rule.js";

export const stdOnDevice: Rule = {
  id: "std-on-device",
  severity: "note",
  summary: "Calls the global printf, malloc, free, memcpy and memset from device code",
  problem: "HIP declares their device forms in the global namespace only.",
  advice: "Nothing to do.",
  example: { cuda: 'std::printf("%d", x);', hip: '::printf("%d", x);' },
  apply(file, out) {
    const { tokens } = file;
    if (!file.facts.isDeviceSource) return;
    for (const token of tokens.findAny(["printf", "malloc", "free", "memcpy", "memset"])) {
      const isStd =
        tokens.word(token - 1) === "::" && tokens.word(token - 2) === "std" && tokens.word(token - 3) !== "::";
      if (isStd && runsOnDevice(file, token)) out.edit(remove(tokens.span(token - 2)));
    }
  },
};
