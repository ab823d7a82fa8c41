import { replace } from "../../text/edits.js";
import { Use } from "../reach.js";
import { renamedSourcesIn } from "../renamed-sources.js";
import { buildCompiler } from "../rules.js";
import type { ScriptPort } from "./script-port.js";

export function editRenamedSources(port: ScriptPort): void {
  const { script, flow, context, draft } = port;
  const inCommand = new Uint8Array(script.text.length);
  for (const { words } of script.commands) inCommand.fill(1, words[0]?.start, words.at(-1)?.end);
  const mayDestroy = (at: number): boolean =>
    inCommand[at] === 1 && flow.destinationAt(script, at).uses === Use.unknown;
  for (const span of script.code)
    for (const extension of renamedSourcesIn(script.text, span, mayDestroy, context, draft))
      port.edit(buildCompiler, replace(extension, ".hip"));
}
