import { callAt, isPrimary } from "../../scan/lists.js";
import { wrap } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { supply } from "./supply.js";

export const configuredLaunch: Rule = {
  id: "configured-launch",
  severity: "note",
  summary: "Translates launches that are put together with cudaConfigureCall, cudaSetupArgument and cudaLaunch",
  problem: "HIP has these calls in their C forms only, and has another name for the last.",
  advice: "Nothing to do on AMD. CUDA 10.1 removed the calls, so use hipLaunchKernel to build for NVIDIA as well.",
  example: {
    cuda: "cudaSetupArgument(data, 0);\ncudaLaunch(kernel);",
    hip: "hipify::setupArgument(data, 0);\nhipLaunchByPtr((const void*)kernel);",
  },
  apply(file, out) {
    const { tokens } = file;
    for (const reference of file.referencesTo("cudaSetupArgument")) {
      if (callAt(tokens, reference.last)?.args.length === 2)
        supply(file, out, reference, "hipify::setupArgument", "legacy_setup_argument.h");
    }
    for (const reference of file.referencesTo("cudaLaunch")) {
      const call = callAt(tokens, reference.last);
      const kernel = call?.args[0];
      if (call?.args.length !== 1 || !kernel) continue;
      supply(file, out, reference, "hipLaunchByPtr");
      if (/^\((?:const)?void\*\)/.test(tokens.words(kernel).join(""))) continue;
      const [open, close] = isPrimary(tokens, kernel) ? ["", ""] : ["(", ")"];
      out.edit(wrap(tokens.span(kernel), `(const void*)${open}`, close));
    }
  },
};
