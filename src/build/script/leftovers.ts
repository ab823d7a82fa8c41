// Reports what still names CUDA in a ported script, and what an earlier port pointed at ROCm without need.

import type { Severity } from "../../text/findings.js";
import { lineStartAt } from "../../text/lines.js";
import { BUILDS, Use } from "../reach.js";
import { buildLeftover, rocmAtRisk } from "../rules.js";
import { rocmPathOf } from "../toolkit-layout.js";
import { PRELUDE_MARK } from "./invocations.js";
import type { Mention } from "./mentions.js";
import type { ScriptPort } from "./script-port.js";

const LINE_SHOWN = 200;

export function reportLeftovers(port: ScriptPort): void {
  const { script, toolkit, draft } = port;
  for (const mention of toolkit.mentionsIn(script)) {
    const verdict = port.isReplaced(mention) ? undefined : judge(port, mention);
    if (verdict)
      draft.report(buildLeftover, mention, `${mention.text} still names CUDA: ${verdict[1]}`, { severity: verdict[0] });
  }
  if (script.text.includes(PRELUDE_MARK)) reportRocmAtRisk(port);
}

function judge({ script, flow, toolkit }: ScriptPort, mention: Mention): [Severity, string] | undefined {
  const { text } = script;
  const { variable } = flow.destinationAt(script, mention.start);
  const uses = flow.usesAt(script, mention.start);
  const isWrittenOut = mention.kind !== "tested-name" && !/^"?\$/.test(mention.text);
  if (mention.kind === "path" && variable !== undefined && toolkit.variables.heldBy(variable) !== undefined)
    return isWrittenOut ? ["note", `${variable} keeps its value, and the build's uses of it are replaced`] : undefined;
  if ((uses & ~Use.message) === 0)
    return isWrittenOut || mention.kind === "nvcc"
      ? ["note", uses ? "it is only printed" : "nothing here uses it"]
      : undefined;
  if (uses & Use.test && !(uses & ~(Use.test | Use.message))) {
    if (toolkit.choosesOwnValue(script, mention)) return undefined;
    // Such a test asks for a cross compiler's files.
    return [mention.below?.startsWith("targets/") ? "note" : "warning", "the condition tests for CUDA, not for ROCm"];
  }
  const after = text.slice(mention.end, mention.end + LINE_SHOWN).split("\n", 1)[0] ?? "";
  const before = text.slice(Math.max(0, mention.start - LINE_SHOWN), mention.start);
  if (mention.kind === "nvcc" && /\.cu\b|\s-[co]\s/.test(after) && !(uses & Use.compiler))
    return ["error", "it seems to compile, in a command that is not understood"];
  if (
    /^include\/./.test(mention.below ?? "") &&
    /\b(?:cp|ln|install) /.test(before.slice(lineStartAt(before, before.length)))
  )
    return ["error", "the header is not there to be copied; hipRTC has HIP's headers built in"];
  if (mention.below !== undefined && uses & BUILDS && !rocmPathOf(mention.below))
    return ["warning", "ROCm has no such file or folder"];
  return ["warning", "it is not known to reach only a compiler, a linker or a search path"];
}

/** Earlier releases put ROCm's folder wherever CUDA's stood. */
function reportRocmAtRisk({ script, flow, draft }: ScriptPort): void {
  for (const { start, end } of script.code) {
    for (const { 0: written, index } of script.text.slice(start, end).matchAll(/\$[({]?ROCM_(?:ROOT|LIB)\b[)}]?/g)) {
      const at = start + index;
      if (flow.usesAt(script, at) & Use.unknown && !/^ROCM_/.test(script.text.slice(start, start + 5)))
        draft.report(
          rocmAtRisk,
          { start: at, end: at + written.length },
          `${written} reaches a command that is no compiler`,
        );
    }
  }
}
