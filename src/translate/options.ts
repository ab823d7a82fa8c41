import type { BuildOptions } from "../build/context.js";
import { OLDEST_ROCM } from "../mappings/releases.js";
import type { CustomMappings } from "../mappings/types.js";
import type { RuleOptions } from "../rules/rule.js";
import type { Severity } from "../text/findings.js";

/** Plain data, so that it can go to a worker. */
export interface TranslateOptions extends RuleOptions, BuildOptions {
  /** Folders that includes are looked for in first, from the project's root. */
  includeFolders: string[];
  /** The user's own names and headers. `readMappings` gives them from files. */
  mappings?: CustomMappings;
  /** Where present, only the branches that these `NAME` or `NAME=VALUE` macros select are translated. */
  activeMacros?: string[];
  /** Rule id to the severity that its findings get. */
  rules: Record<string, Severity | "off">;
}

export const DEFAULT_OPTIONS: Readonly<TranslateOptions> = {
  warp: "32",
  roc: false,
  launchMacro: false,
  rocm: OLDEST_ROCM,
  rename: false,
  offloadArch: [],
  keepCuda: false,
  inlineSupport: false,
  includeFolders: [],
  rules: {},
};
