// Rewrites the mentions of the toolkit that may change.
import { replace } from "../../text/edits.js";
import { buildUse } from "../context.js";
import { Use } from "../reach.js";
import { buildCompiler, buildToolkit } from "../rules.js";
import { LIBRARY_FILE, rocmLibraryFile, rocmPathOf } from "../toolkit-layout.js";
import type { Mention } from "./mentions.js";
import type { ScriptPort } from "./script-port.js";
import { textBefore } from "./toolkit-uses.js";

export function editToolkit(port: ScriptPort): void {
  const { script, toolkit } = port;
  for (const mention of toolkit.mentionsIn(script)) {
    if (port.isReplaced(mention) || !toolkit.mayChange(script, mention)) continue;
    if (mention.kind === "nvcc") editCompiler(port, mention);
    else if (mention.kind === "path") editPath(port, mention);
    else if (mention.kind === "library-file") editLibraryFile(port, mention);
    else if (mention.kind === "tested-name") port.edit(buildToolkit, replace(mention, port.nameOf("ROCM_ROOT")));
  }
}

function editCompiler(port: ScriptPort, mention: Mention): void {
  const { script, flow } = port;
  // Behind what a function or command gives back, only the name is known.
  const isTail = /[)}`]$/.test(textBefore(script, mention)) && mention.text.startsWith("/");
  // Another program could do anything with a path, and can do little with a name.
  const isPath = mention.text.includes("/") && !(flow.usesAt(script, mention.start) & Use.otherProgram);
  const program = isPath ? `${quotedLike(mention, port.refer("ROCM_ROOT"))}/bin/hipcc` : "hipcc";
  port.edit(buildCompiler, replace(mention, isTail ? mention.text.replace(/nvcc(?:\.exe)?$/, "hipcc") : program));
  port.draft.count(buildUse("nvcc"));
}

function editPath(port: ScriptPort, mention: Mention): void {
  const target = rocmPathOf(mention.below ?? "");
  if (!target) return;
  const before = textBefore(port.script, mention);
  // A linker and a loader also look in the system's folders, where ROCm's libraries are when they are not in lib/.
  const isSearched =
    target.rest === "" &&
    (/(?:-L|rpath)[\s=,]*"?$/.test(before) || port.flow.usesAt(port.script, mention.start) & Use.search);
  const root = port.refer("ROCM_ROOT");
  const folder = target.from === "root" ? root : isSearched ? `${root}/lib` : port.refer("ROCM_LIB");
  // Where ROCm is installed in /usr, -isystem would put the C library's headers before the C++ library's.
  const system = /-isystem[ =]?(?="?$)/.exec(before);
  const flagStart = mention.start - before.length + (system?.index ?? 0);
  const flag = system ? [replace({ start: flagStart, end: flagStart + system[0].length }, "-I")] : [];
  port.edit(buildToolkit, ...flag, replace(mention, quotedLike(mention, folder) + target.rest));
  port.draft.count(buildUse("toolkit folder"));
}

/** A library outside the toolkit's folder, or one that is only named, as in `find -name libcuda.so`. */
function editLibraryFile(port: ScriptPort, mention: Mention): void {
  const match = LIBRARY_FILE.exec(mention.text);
  const file = rocmLibraryFile(match?.[0] ?? "");
  if (!match || !file) return;
  const name = { start: mention.start + match.index, end: mention.start + match.index + match[0].length };
  if (/^\/(?:usr|lib\d*|opt)\//.test(mention.text))
    port.edit(buildToolkit, replace({ ...name, start: mention.start }, `${port.refer("ROCM_LIB")}/${file}`));
  else port.edit(buildToolkit, replace(name, file));
  port.keep(mention);
}

function quotedLike({ text }: Mention, variable: string): string {
  return text.startsWith('"') ? `"${variable}"` : variable;
}
