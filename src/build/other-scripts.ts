// Reports where a script in a language that is not rewritten names nvcc, the toolkit or its libraries.
import { libraryMapping } from "../mappings/build-tables.js";
import { Draft } from "../text/draft.js";
import { buildLeftover } from "./rules.js";
import { belowToolkit } from "./toolkit-layout.js";

const CANDIDATE =
  /\bnvcc\b(?![\w.-]*\w)|\bnvcc\.exe|(?<![\w./-])\/[\w./+-]*cuda[\w./+-]*|(?<![\w-])-l(\w+)|\blib(\w+)\.so\b/g;
const CODE_LINE = /^[ \t]*(?![#%]|\/\/|::|rem\b)\S.*/gim;

export function draftOtherScript(text: string): Draft {
  const draft = new Draft();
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
