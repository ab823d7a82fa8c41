import type { AnalysedFile } from "../../model/analysed-file.js";
import { ownerTypeOf } from "../../model/expression-types.js";
import { callAround, isCloser, skip } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import type { Rule } from "../rule.js";
import { isOnlyShown } from "./shown.js";

const QUERIES = ["cudaDevAttrComputeCapabilityMajor", "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR"];
/** Up to here a test asks for something that every AMD GPU has, and the answer is rightly yes. */
const LAST_COMMON_GENERATION = 6;

export const computeCapability: Rule = {
  id: "compute-capability",
  severity: "warning",
  summary: "Reports host code that decides by the compute capability",
  problem: "HIP gives the gfx number, such as 9.0 for gfx90a. Code takes that for a Hopper GPU, or for an unknown one.",
  advice: "Test the feature itself, or gcnArchName in the device's properties.",
  example: {
    cuda: "if (prop.major >= 8) useTf32();",
    hip: 'if (strncmp(prop.gcnArchName, "gfx94", 5) == 0) useTf32();',
  },
  apply(file, out) {
    const { tokens, outline } = file;
    const isField = (token: number): boolean => file.isCudaType(ownerTypeOf(file, token), ["cudaDeviceProp"]);
    const fields = tokens.find("major").filter((token) => decides(file, token) && isField(token));
    const variables = queriedVariables(file).filter((token) => decides(file, token));
    const reported = new Set<number | undefined>();
    for (const token of [...fields, ...variables].sort((a, b) => a - b)) {
      const around = outline.functionAt(token)?.open;
      if (reported.has(around)) continue;
      reported.add(around);
      out.report(token, "on AMD this is the gfx generation (9 to 12), not a compute capability");
    }
  },
};

/** The later uses of `major` in `cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, …)`. */
function queriedVariables(file: AnalysedFile): number[] {
  const { tokens, outline } = file;
  return file.referencesTo(QUERIES).flatMap(({ first }) => {
    const result = callAround(tokens, first)?.call.args[0];
    const end = outline.functionAt(first)?.last ?? first;
    return result ? tokens.findWithin(tokens.word(result.last), { first: first + 1, last: end - 1 }) : [];
  });
}

function decides(file: AnalysedFile, token: number): boolean {
  const { tokens } = file;
  if (tokens.wordAfter(token) === "=" || isOnlyShown(file, token)) return false;
  const limit = Number(tokens.word(token + 2));
  if (/^[<>]=?$|^[=!]=$/.test(tokens.wordAfter(token))) return !(limit <= LAST_COMMON_GENERATION || limit >= 999);
  for (
    let at = token;
    at !== NONE && !/^[;,]$/.test(tokens.word(at));
    at = isCloser(tokens.word(at)) ? tokens.next(at) : skip(tokens, at)
  ) {
    // As in `major * 10 + minor < 35` and `(major << 4) + minor < 0x20`.
    const number = /^[<>]=?$/.test(tokens.word(at)) ? tokens.word(at + 1) : "";
    if (/^(?:0x)?[1-6]\d{1,2}$/.test(number)) return false;
    if (tokens.word(at) === "{") break;
  }
  return true;
}
