// Reports where a script in a language that is not rewritten names nvcc, the toolkit or its libraries.

import { libraryMapping } from "../mappings/build-tables.js";
import { Draft } from "../text/draft.js";
import { MAY_HOLD_JOB_SETTINGS, reviewJobSettings } from "./job-settings.js";
import { buildLeftover, cudaInScript } from "./rules.js";
import { belowToolkit } from "./toolkit-layout.js";

const CANDIDATE =
  /\bnvcc\b(?![\w.-]*\w)|\bnvcc\.exe|(?<![\w./-])\/[\w./+-]*cuda[\w./+-]*|(?<![\w-])-l(\w+)|\blib(\w+)\.so\b/g;
const CODE_LINE = /^[ \t]*(?![#%]|\/\/|::|rem\b)\S.*/gim;

const importOf = (modules: string): RegExp =>
  new RegExp(String.raw`^[ \t]*(?:from +|import +(?:[\w. ]+, *)*)(${modules})\b`, "m");
const PYTHON: [pattern: RegExp, message: string, advice?: string][] = [
  [
    /^[ \t]*cdef +extern +from +["'<]+((?:cuda\w*|cu(?:blas|fft|rand|sparse|solver|dnn|Complex)\w*|nvrtc|driver_types)\.h)/m,
    "is declared here by CUDA's names",
  ],
  [
    importOf("cupy"),
    "is built for one vendor",
    "Install CuPy's build for ROCm. The kernels in its strings are not translated.",
  ],
  [
    importOf("pycuda|skcuda|cuda|pynvml"),
    "works only with NVIDIA's GPUs",
    "Use the package hip-python, and amdsmi for NVML.",
  ],
  [
    /^[ \t]*(?:from +numba +import .*\b|(?:from|import) +numba\.)(cuda)\b/m,
    "of Numba works only with NVIDIA's GPUs",
    "Use numba-hip.",
  ],
];

export function draftOtherScript(text: string): Draft {
  const draft = new Draft();
  if (MAY_HOLD_JOB_SETTINGS.test(text) || text.includes("CUDA")) reviewJobSettings(text, draft, false);
  reportPython(text, draft);
  if (!/nvcc|cuda|(?:-l|lib)(?:cu|nv|npp|nccl)/.test(text)) return draft;
  for (const { 0: line, index } of text.matchAll(CODE_LINE)) {
    const match = [...line.matchAll(CANDIDATE)].find(([written, flag, file]) => {
      const library = flag ?? file;
      return library ? libraryMapping(library) : !written.startsWith("/") || belowToolkit(written) !== undefined;
    });
    if (!match) continue;
    const start = index + match.index;
    const message = `${match[0]} still names CUDA: scripts in this language are not rewritten`;
    draft.report(buildLeftover, { start, end: start + match[0].length }, message);
  }
  return draft;
}

function reportPython(text: string, draft: Draft): void {
  for (const [pattern, message, advice] of /cu|nv/.test(text) ? PYTHON : []) {
    // One finding shows that the file needs a look.
    const match = pattern.exec(text);
    const start = (match?.index ?? 0) + (match?.[0].lastIndexOf(match[1] ?? "") ?? 0);
    if (match?.[1])
      draft.report(cudaInScript, { start, end: start + match[1].length }, `${match[1]} ${message}`, { advice });
  }
}
