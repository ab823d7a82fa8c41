import { OLDEST_ROCM } from "../mappings/releases.js";
import type { RuleOptions } from "../rules/rule.js";
import type { Severity } from "../text/findings.js";

/** Plain data, so that it can go to a worker. */
export interface TranslateOptions extends RuleOptions {
  /** The GPUs that build files default to. Empty stands for the GPU of the machine that builds. */
  offloadArch: string[];
  /** Put support headers into the file that needs them, instead of including them from `hipify_support/`. */
  inlineSupport: boolean;
  /** Folders that includes are looked for in first, from the project's root. */
  includeFolders: string[];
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
  inlineSupport: false,
  includeFolders: [],
  rules: {},
};
