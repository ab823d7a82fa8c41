import { callAt } from "../../scan/lists.js";
import { supply } from "../names/targets.js";
import type { Rule } from "../rule.js";

export const setupArgument: Rule = {
  id: "setup-argument",
  severity: "note",
  summary: "Supplies the C++ form of cudaSetupArgument",
  problem: "HIP has only the C form, which takes an address and a size.",
  advice: "Nothing to do on AMD. CUDA 10.1 removed this way to launch, so use hipLaunchKernel to build for NVIDIA too.",
  example: { cuda: "cudaSetupArgument(data, 0);", hip: "hipify::setupArgument(data, 0);" },
  apply(file, out) {
    for (const reference of file.referencesTo(["cudaSetupArgument"])) {
      if (callAt(file.tokens, reference.last)?.args.length === 2)
        supply(file, out, reference, "hipify::setupArgument", "legacy_setup_argument.h");
    }
  },
};
