// Finds each place where a script names nvcc, a path in the toolkit, or a header or library of CUDA's.
import { libraryMapping } from "../../mappings/build-tables.js";
import { headerMapping } from "../../mappings/headers.js";
import { LIBRARY_FILE, TOOLKIT_VARIABLE } from "../toolkit-layout.js";
import type { Script } from "./script.js";
import type { ToolkitVariables } from "./toolkit-variables.js";
import type { Word } from "./words.js";

export interface Mention extends Word {
  kind: "nvcc" | "path" | "library-file" | "library-flag" | "header" | "tested-name";
  /** For a path: what follows the toolkit's folder. */
  below?: string;
}

const VARIABLE = String.raw`\$+(?:\{\w+(?:%/|:?[-?=][^}\s]*)?\}|\(\w+\)|\w+)`;
const PART = String.raw`(?:[\w.+*-]|${VARIABLE})`;
/** A path, a variable or a plain name. Quotes may stand around the variable that starts a path. */
const CANDIDATE = new RegExp(
  String.raw`(?:"${VARIABLE}"(?=/)|(?<=-[IL]|:-)(?=[/$\w])|(?<![\w.+*/~-])(?!-[IL]|(?<=:)-))(?:/|${PART})+`,
  "g",
);
const MAY_MENTION = /nv|cu|nccl|npp|thrust|cooperative|\$/i;

export function mentionsIn(script: Script, toolkit: ToolkitVariables): Mention[] {
  const { text, code } = script;
  const mentions: Mention[] = [];
  const read = (start: number, end: number): void => {
    for (const { 0: written, index } of text.slice(start, end).matchAll(CANDIDATE)) {
      if (!MAY_MENTION.test(written)) continue;
      const word = { start: start + index, end: start + index + written.length, text: written };
      const mention = classify(word, script, toolkit);
      const fallback = /^\$+\{\w+:?[-=]/.exec(written)?.[0];
      if (mention) mentions.push(mention);
      else if (fallback) read(word.start + fallback.length, word.start + written.indexOf("}"));
    }
  };
  for (const { start, end } of code) read(start, end);
  return mentions;
}

function classify(word: Word, { text, dialect }: Script, toolkit: ToolkitVariables): Mention | undefined {
  const path = word.text.replaceAll('"', "");
  const before = text.slice(Math.max(0, word.start - 12), word.start);
  const ending = (length: number): Word => ({
    start: word.end - length,
    end: word.end,
    text: word.text.slice(-length),
  });
  // What a function of Make's gives back, or a command prints, may start the path.
  const isTail = /[)}`]$/.test(before) && path.startsWith("/");
  const program = /(?:^[@+-]*|^\$[({]\w+[)}]|\/)(nvcc(?:\.exe)?)$/.exec(path)?.[1];
  if (program) {
    const isName = /\$[({]$/.test(before) && dialect === "make";
    if (isName || (/^\s*[:?+]?=(?!=)/.test(text.slice(word.end, word.end + 12)) && !/\[ +"?$/.test(before)))
      return undefined;
    return { ...(path.includes("/") ? word : ending(program.length)), kind: "nvcc" };
  }
  const below = isTail ? undefined : toolkit.below(path);
  if (below !== undefined) return { ...word, kind: below === "bin/nvcc" ? "nvcc" : "path", below };
  if (TOOLKIT_VARIABLE.test(path) && /\bifn?def\s+$/.test(before) && toolkit.heldBy(path) === "")
    return { ...word, kind: "tested-name" };
  if (/^-l./.test(path) && libraryMapping(path.slice(2))) return { ...word, kind: "library-flag" };
  const library = LIBRARY_FILE.exec(path);
  if (library && libraryMapping(library[1] ?? "")) return { ...word, kind: "library-file" };
  const header = /(?:^|\/)((?:cu|nv|nccl|npp)\w*\.h)$/.exec(path)?.[1];
  return header && headerMapping(header) ? { ...word, kind: "header" } : undefined;
}
