// The settings of a job script that concern the GPU's vendor. They read the same in every shell.

import { nvidiaVariables } from "../mappings/environment.js";
import { lookUp } from "../mappings/read.js";
import type { Draft } from "../text/draft.js";
import type { Span } from "../text/edits.js";
import { replace } from "../text/edits.js";
import { lineStartAt } from "../text/lines.js";
import { jobSetting } from "./rules.js";

const NVIDIA_GPU =
  /(?<![a-z\d])(?:[avhbp][12]00|a[134]0|l40?s?|t4|k[248]0|g[hb]200|rtx\w*|gtx\w*|tesla|volta|ampere|hopper|nvidia)(?![a-z\d])/i;
const REQUEST =
  /^#(?:SBATCH|PBS|BSUB|\$) .*(?:gres|gpu|constraint|-C |-G ).*|^[^#\n]*\b(?:srun|salloc|sbatch)\b.*(?:--gres|--gpus|--constraint).*/gm;
const TRANSPORTS = /^[^#\n]*?\bUCX_TLS[= ]["']?([\w,^]+)/gm;
const VARIABLE = /\b((?:MV2|MPICH|OMPI|PSM2|PSP|FI|CUDA|NVIDIA)_\w+)[= ]/g;

export const MAY_HOLD_JOB_SETTINGS = /^#(?:SBATCH|PBS|BSUB)|\bs(?:run|alloc|batch)\b|UCX_TLS|GDRCOPY/m;

/** UCX's transports have exact twins, which are written where `rewrites` allows it. */
export function reviewJobSettings(text: string, draft: Draft, rewrites: boolean): void {
  const spanOf = (match: RegExpMatchArray, part: string, offset = match[0].lastIndexOf(part)): Span => ({
    start: (match.index ?? 0) + offset,
    end: (match.index ?? 0) + offset + part.length,
  });
  for (const line of text.matchAll(REQUEST)) {
    const gpu = NVIDIA_GPU.exec(line[0]);
    if (gpu) draft.report(jobSetting, spanOf(line, gpu[0], gpu.index), `this asks for ${gpu[0]}, one of NVIDIA's GPUs`);
  }
  for (const match of text.matchAll(TRANSPORTS)) {
    const written = match[1] ?? "";
    const ported = written.replace(/\bcuda(?=(?:_copy|_ipc)?\b)/g, "rocm").replace(/,gdr_copy\b|\bgdr_copy,/, "");
    if (ported === written || written.includes("rocm")) continue;
    if (rewrites) draft.edit(jobSetting, replace(spanOf(match, written), ported));
    const details = { severity: rewrites ? "note" : "warning", advice: `UCX_TLS is ${ported} for AMD GPUs.` } as const;
    draft.report(
      jobSetting,
      spanOf(match, written),
      `these transports ${rewrites ? "were" : "are"} for NVIDIA's GPUs`,
      details,
    );
  }
  for (const match of text.matchAll(VARIABLE)) {
    const name = match[1] ?? "";
    const advice = lookUp(nvidiaVariables(), name);
    if (advice && !text.slice(lineStartAt(text, match.index), match.index).includes("#"))
      draft.report(jobSetting, spanOf(match, name), `nothing on an AMD machine reads ${name}`, { advice });
  }
}
