import { DEFAULT_OPTIONS, type TranslateOptions } from "./options.js";
import type { GeneratedFile } from "./support-files.js";
import type { Translation } from "./translation.js";
import { Translator } from "./translator.js";

export interface TextOptions extends Partial<TranslateOptions> {
  /** Tells the language, and where includes start from. The default is `input.cu`. */
  path?: string;
  /** The project's other files by their paths, so that includes of them resolve. */
  files?: Record<string, string>;
}

export interface TextResult extends Translation {
  /** The files that `support` names. */
  generated: GeneratedFile[];
}

/** Translates one file's text. Support headers are inlined unless `inlineSupport` is false. */
export function translate(text: string, { path = "input.cu", files = {}, ...options }: TextOptions = {}): TextResult {
  const texts = new Map(Object.entries(files)).set(path, text);
  const project = {
    has: (one: string) => texts.has(one),
    hasFolder: (folder: string) => [...texts.keys()].some((one) => one.startsWith(`${folder}/`)),
    isExcluded: () => false,
    read: (one: string) => texts.get(one),
    list: () => [...texts.keys()],
  };
  const translator = new Translator(project, { ...DEFAULT_OPTIONS, inlineSupport: !options.keepCuda, ...options });
  const translation = translator.translate(path, text, translator.kindOf(path) ?? "cuda");
  return { ...translation, generated: translator.generate([translation]) };
}
