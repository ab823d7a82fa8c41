import { VERSION_MACROS } from "../../mappings/macros.js";
import type { VersionMacro } from "../../mappings/types.js";
import { sideOf } from "../../model/sides.js";
import { replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const NAMES = [...VERSION_MACROS.keys()];

export const versionValue: Rule = {
  id: "version-value",
  severity: "warning",
  summary: "Replaces __CUDA_ARCH__ and toolkit versions that code uses as values",
  problem: "hipcc does not define them, and HIP numbers its versions differently.",
  advice: "Check what the number is compared with, or how it is printed.",
  example: { cuda: 'printf("%d", CUDART_VERSION);', hip: 'printf("%d", HIP_VERSION);' },
  apply(file, out) {
    const { tokens, branches, surroundings } = file;
    for (const token of tokens.findAny(NAMES)) {
      const name = tokens.word(token);
      const { assume, hip, deviceOnly } = VERSION_MACROS.get(name) as VersionMacro;
      const directive = tokens.directiveOf(token);
      const isValue = !directive || token >= (directive.macro?.body.first ?? Infinity);
      if (!isValue || branches.isLeftAlone(token)) continue;
      // A project's own __CUDA_ARCH__ is a stand-in for the host pass, and device code never saw it.
      const isDefined = surroundings.macro(name).length > 0;
      if (isDefined && !deviceOnly) continue;
      if (isDefined && sideOf(file, token) !== "device") {
        const advice = "Test it with #ifdef, or define it for both passes.";
        out.report(token, `${name} is not defined while hipcc compiles device code`, { severity: "error", advice });
        continue;
      }
      out.own(token);
      out.count({ name, category: "define", api: "CUDA RT API", converted: true });
      const isTested = tokens.words({ first: token - 2, last: token }).includes("defined");
      const target = deviceOnly && !isTested ? String(assume) : hip;
      out.edit(replace(tokens.span(token), target));
      const meaning = deviceOnly ? "as AMD GPUs have no such number" : "which counts differently";
      if (!isTested) out.report(token, `${name} becomes ${target}, ${meaning}`);
    }
  },
};
