import { dirname, join, resolve } from "node:path";
import { CONFIG_FILE } from "../files/own-files.js";
import { inspect, pathFrom, realPath } from "../files/paths.js";
import { markedRoot } from "../files/selection.js";
import type { Severity } from "../text/findings.js";
import { didYouMean } from "../text/suggestions.js";
import { UserError } from "../text/user-error.js";
import { RULES } from "../translate/catalogue.js";
import { readValid } from "./read-json.js";

/** schema/config.schema.json describes each key. Paths start from the current folder once the file is read. */
export interface Config {
  input?: string[];
  output?: string;
  include?: string[];
  exclude?: string[];
  includeFolders?: string[];
  mappings?: string[];
  offloadArch?: string[];
  warp?: "32" | "native";
  rocm?: string;
  roc?: boolean;
  rename?: boolean;
  keepCuda?: boolean;
  hipKernelExecutionSyntax?: boolean;
  failOn?: "error" | "warning";
  rules?: Record<string, Severity | "off">;
  /** Where the globs start from. */
  folder?: string;
}

/** The config of the project that holds the input, or else that of the current folder. */
export function findConfig(input: string | undefined): string | undefined {
  const real = realPath(input ?? ".");
  const starts = [inspect(real)?.isDirectory() ? real : dirname(real), realPath(".")];
  const paths = starts.map((folder) => join(markedRoot(folder, true, [CONFIG_FILE]) ?? folder, CONFIG_FILE));
  const found = paths.find((path) => inspect(path));
  return found && pathFrom(".", found);
}

export function readConfig(path: string): Config {
  const config = readValid<Config>(path, "config");
  const unknown = Object.keys(config.rules ?? {}).find((id) => !RULES.has(id));
  if (unknown !== undefined)
    throw new UserError(`${path}: unknown rule "rules.${unknown}"${didYouMean(unknown, RULES.keys())}`);
  const fromHere = (one: string): string => pathFrom(".", resolve(dirname(path), one)) || ".";
  return {
    ...config,
    folder: realPath(dirname(path)),
    warp: config.warp && (String(config.warp) as Config["warp"]),
    input: config.input?.map(fromHere),
    output: config.output && fromHere(config.output),
    includeFolders: config.includeFolders?.map(fromHere),
    mappings: config.mappings?.map(fromHere),
  };
}
