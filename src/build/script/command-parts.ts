// What the edits of hipcc's commands and of the host compiler's have in common.

import { insert } from "../../text/edits.js";
import { FAILED_UNROLLING, NARROWING, UNCHECKED_RESULTS, UNUSED_FLAGS } from "../flags.js";
import { buildCompiler } from "../rules.js";
import { type Invocation, isSource } from "./invocations.js";
import type { ScriptPort } from "./script-port.js";
import type { Word } from "./words.js";

export const OBJECT = /^[^-].*\.(?:o|a|so[.\d]*|obj)$/;

/** What was at most a warning with CUDA stays one. */
export function keptWarnings(port: ScriptPort, { compiler, words }: Invocation): string[] {
  const isStrict = words.some((word) => /(?:^|[=,"' ])-Werror(?:$|[,"' ]|=all-warnings)/.test(word));
  return [
    ...(isStrict ? UNCHECKED_RESULTS : []),
    ...(isStrict && compiler === "gpu" ? [UNUSED_FLAGS, FAILED_UNROLLING] : []),
    ...(compiler === "gpu" && port.sources().mayNarrow() ? [NARROWING] : []),
  ].filter((flag) => !words.some((word) => word === flag || word === flag.replace("error=", "")));
}

/** The first argument that is an object or archive and follows a source. `hidden` where no flag can go between. */
export function objectBehindSource(
  port: ScriptPort,
  { args, words, command }: Invocation,
): Word | "hidden" | undefined {
  if (!words.some(isSource) || !words.some((word) => OBJECT.test(word))) return undefined;
  let first: Word | undefined;
  let hasSource = false;
  for (const [index, arg] of args.entries()) {
    if (/^-(?:o|M[FT])$/.test(args[index - 1]?.text ?? "")) continue;
    const held = port.variables.expand(port.script, [arg], command.rule).lists.flatMap((list) => list.words);
    const [source, object] = [held.some(isSource), held.some((word) => OBJECT.test(word))];
    if (source && (object || first)) return "hidden";
    if (object && hasSource) first ??= arg;
    hasSource ||= source;
  }
  return first ?? (hasSource ? undefined : "hidden");
}

export function append(port: ScriptPort, { args }: Invocation, flags: string): void {
  const redirection = args.findIndex(({ text }) => /^\d?[<>]/.test(text));
  const last = args.at(redirection < 0 ? -1 : redirection - 1);
  if (last) port.edit(buildCompiler, insert(last.end, ` ${flags}`));
}

export function compilesWith({ invocations }: ScriptPort, extension: RegExp): boolean {
  return invocations.some(({ words }) => words.some((word) => extension.test(word) && isSource(word)));
}
