// Ports a setup.py: one that runs nvcc itself is led to the stand-in toolkit, and PyTorch's gets its flags translated.

import { supportFolderFrom } from "../../mappings/support-folder.js";
import { LineOrder, linesAt } from "../../rules/includes/placement.js";
import { Draft } from "../../text/draft.js";
import { insert, remove, replace } from "../../text/edits.js";
import { lineStartAt } from "../../text/lines.js";
import type { BuildContext, BuildDraft } from "../context.js";
import { buildUse } from "../context.js";
import { buildCompiler, buildFlag, buildLeftover, buildToolkit, pytorchExtension } from "../rules.js";
import { reportLibraries, STAND_IN, TOOLKIT_FILES, toolkitRootsIn } from "../stand-in.js";
import { WRAPPER_FILE } from "../wrapper.js";
import { USES_TORCH } from "./pytorch.js";

const RUNS_NVCC = /\bnvcc\b|["']cudart["']|CUDA_?(?:HOME|PATH)\b/;
const STRING = /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|\b[rbf]{1,2}(?=["'])|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

export function draftSetupPy(text: string, context: BuildContext): BuildDraft {
  const draft = new Draft();
  if (USES_TORCH.test(text)) return { draft, support: portExtension(text, context, draft) };
  if (!RUNS_NVCC.test(text)) return { draft, support: [] };
  reportLibraries(text, draft);
  redirectPaths(text, draft);
  const run = `runpy.run_path(${pathTo("hip_setup.py", context)})`;
  const lines = context.options.keepCuda
    ? [
        "# USE_HIP=1 builds for AMD GPUs",
        "import os, runpy",
        'if os.environ.get("USE_HIP") in ("1", "ON"):',
        `    ${run}`,
      ]
    : ["# Settings for HIP. HIP_ARCH in the environment names the GPUs.", "import os, runpy", run];
  const first = /^(?:import|from) (?!__future__)/m.exec(text)?.index ?? 0;
  if (!text.includes("hip_setup.py"))
    draft.edit(buildCompiler, linesAt(text, first, [...lines, ""], LineOrder.Support));
  draft.count(buildUse("setup.py"));
  return { draft, support: [...TOOLKIT_FILES, "hip_setup.py"] };
}

/** pip does not put the project's folder on the module path, so the helpers are run by their paths. */
function pathTo(helper: string, { path }: BuildContext): string {
  return `os.path.join(os.path.dirname(os.path.abspath(__file__)), "${supportFolderFrom(path)}/${helper}")`;
}

function redirectPaths(text: string, draft: Draft): void {
  for (const { 0: literal, index } of text.matchAll(STRING)) {
    const [root] = /^(["'])(?!\1)/.test(literal) ? toolkitRootsIn(literal) : [];
    if (!root) continue;
    const span = { start: index, end: index + literal.length };
    const [before, after] = [text.slice(lineStartAt(text, index), index), text.slice(span.end, span.end + 200)];
    if (before.includes(STAND_IN) || (after.includes(STAND_IN) && after.startsWith(".replace("))) continue;
    const chosen = `os.environ.get("${STAND_IN}", "${root.text}")`;
    if (
      /rmtree|remove|unlink|\brm\b|["'\w]\s*$/.test(before.replace(/\b(?:return|else|in|or)\s*$/, "")) ||
      /^\s*["']/.test(after) ||
      /\b(?:rm|mv|cp) /.test(literal)
    )
      draft.report(buildLeftover, span, `${root.text} still names CUDA: it is not known to reach only a compiler`);
    else
      draft.edit(
        buildToolkit,
        literal.slice(1, -1) === root.text
          ? replace(span, chosen)
          : insert(span.end, `.replace("${root.text}", ${chosen})`),
      );
  }
}

function portExtension(text: string, context: BuildContext, draft: Draft): string[] {
  const use = USES_TORCH.exec(text) as RegExpExecArray;
  const message = "PyTorch renames this extension's sources itself when it builds, so they keep CUDA's names";
  draft.report(pytorchExtension, { start: use.index, end: use.index + use[0].length }, message);
  if (text.includes("hip_pytorch.py")) return ["hip_pytorch.py", WRAPPER_FILE];
  // Such a file chooses its flags for ROCm itself.
  if (
    /torch\.version\.hip|ROCM_HOME|IS_HIP_EXTENSION/.test(text) ||
    !/["']nvcc["']|libraries|extra_link_args/.test(text)
  )
    return [];
  const definition = `CUDAExtension = runpy.run_path(${pathTo("hip_pytorch.py", context)})["CUDAExtension"]`;
  const imported =
    /^([ \t]*)(?:from torch\.utils(?:\.cpp_extension)? import (?:\([^)]*\)|(?:.*\\\r?\n)*.*)|import torch\.utils\.cpp_extension.*).*\n/gm;
  const last = [...text.matchAll(imported)].findLast(([line]) =>
    /CUDAExtension|cpp_extension\s*$|import cpp_extension/m.test(line),
  );
  if (!last) {
    draft.report(
      pytorchExtension,
      { start: use.index, end: use.index + use[0].length },
      "nvcc's flags here are not translated",
      { severity: "error" },
    );
    return [];
  }
  const lines = ["# With a ROCm build of PyTorch, this one translates nvcc's flags", "import os, runpy", definition];
  draft.edit(
    buildFlag,
    linesAt(
      text,
      last.index + last[0].length,
      lines.map((line) => last[1] + line),
      LineOrder.Support,
    ),
  );
  for (const { 0: owner, index } of text.matchAll(/\b(?:\w+\.)+(?=CUDAExtension\()/g))
    draft.edit(buildFlag, remove({ start: index, end: index + owner.length }));
  return ["hip_pytorch.py", WRAPPER_FILE];
}
