// A project's own choice between CUDA and HIP, such as `#ifdef USE_HIP` around two sets of includes and macros.

import { macrosIn } from "../parse/condition.js";
import { NONE } from "../scan/brackets.js";
import type { Branch } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";
import type { ParsedChain } from "./worlds.js";
import { possibleBranches, withProjectSwitchesOff } from "./worlds.js";

export interface HipLayer {
  /** The project's macro that chooses HIP. */
  name: string;
  /** Its token in the condition. */
  token: number;
  branch: Branch;
}

const OF_HIP = /^(?:hip(?:blas|fft|rand|sparse|solver|cub)?(?:[A-Z_]\w*)?|HIP_[A-Z]\w+|rocprim)$/;

/** Undefined unless defining one switch certainly selects a branch that uses HIP. */
export function hipLayerIn(tokens: Tokens, chain: ParsedChain): HipLayer | undefined {
  const isSwitch = (name: string): boolean =>
    withProjectSwitchesOff(name) === null && !name.startsWith("__") && !name.startsWith("HIP_");
  const name = macrosIn(chain.conditions).find(isSwitch);
  // A file that sets the switch itself does not leave the choice to the build.
  if (!name || tokens.find(name).some((token) => /^(?:define|undef|cmakedefine\d*)$/.test(tokens.wordBefore(token))))
    return undefined;
  const [branch, other] = possibleBranches(chain, (macro) => (macro === name ? 1 : undefined));
  if (!branch || other || possibleBranches(chain, withProjectSwitchesOff).includes(branch)) return undefined;
  const isOfHip = (word: string): boolean => OF_HIP.test(word) || /^[<"](?:hip|roc)\w*\//.test(word);
  const token = tokens.findWithin(name, { first: chain.branches[0]?.opener.first ?? 0, last: branch.first })[0] ?? NONE;
  return tokens.words(branch).some(isOfHip) ? { name, token, branch } : undefined;
}
