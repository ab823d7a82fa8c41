import { parseChain, possibleBranches, underNvcc } from "../facts/worlds.js";
import { VERSION_MACROS } from "../mappings/macros.js";
import type { AnalysedFile } from "../model/analysed-file.js";
import type { MacroValues } from "../parse/condition.js";
import type { Span } from "../text/edits.js";

/** The branches that nvcc skips, given these `NAME` or `NAME=VALUE` macros and those that the project defines. */
export function inactiveSpans({ tokens, surroundings }: AnalysedFile, defines: string[]): Span[] {
  const given = new Map(defines.map((define) => [define.split("=")[0], Number(define.split("=")[1] ?? 1)]));
  const world =
    (pass: "device" | "host"): MacroValues =>
    (name) => {
      if (given.has(name)) return Number.isNaN(given.get(name)) ? undefined : given.get(name);
      // What a file or the compiler may define is not known for certain, so its branches are translated.
      const isUnknown = surroundings.macro(name).length > 0 || name.startsWith("_") || VERSION_MACROS.has(name);
      return isUnknown ? underNvcc(pass)(name) : null;
    };
  return tokens.chains.flatMap((chain) => {
    const active = possibleBranches(parseChain(tokens, chain), world("device"), world("host"));
    const inactive = chain.branches.filter((branch) => !active.includes(branch) && branch.first <= branch.last);
    return inactive.map((branch) => ({
      start: branch.opener.end,
      end: tokens.directiveOf(branch.last + 1)?.start ?? tokens.text.length,
    }));
  });
}
