import { findLaunches, type Launch } from "../scan/launches.js";
import { Tokens } from "../scan/tokens.js";
import { Outline } from "./outline.js";
import { Syntax } from "./tree.js";

/** `cuda` is what nvcc compiles as CUDA by its name alone. */
export type Language = "cuda" | "cuda-header" | "c" | "c++" | "header";

const LANGUAGES: [Language, RegExp][] = [
  ["cuda", /\.cu(?:\.cc|\.cpp)?$/i],
  ["cuda-header", /\.(?:cuh|cuinl|cui|hu|cu\.h)$/i],
  ["c", /\.c$/],
  ["c++", /\.(?:c|cc|cp|cpp|cxx|c\+\+|cppm|ixx)$/i],
  ["header", /\.(?:h|hh|hp|hpp|hxx|h\+\+|hdl|inc|inl|ipp|tcc|tpp|txx|icc)$/i],
];

/** A build links or fills in `solver.cpp.cuda` and `config.h.in` to make a source. */
const VARIANT = /\.(?:in|cuda|gpu|tmpl|tpl|template|j2|jinja2?|mako)$/i;

/** Undefined for a file that is not C or C++ by its name. */
export function languageOf(path: string): Language | undefined {
  const name = path.replace(VARIANT, "");
  return LANGUAGES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** One file, scanned. Its syntax trees are parsed when a rule asks for them. */
export interface Source {
  /** From the project's root, with forward slashes. */
  path: string;
  language: Language;
  text: string;
  tokens: Tokens;
  launches: Launch[];
  outline: Outline;
  syntax: Syntax;
}

export function scanSource(path: string, text: string, language: Language): Source {
  const tokens = new Tokens(text);
  const launches = findLaunches(tokens);
  const outline = new Outline(tokens);
  return { path, language, text, tokens, launches, outline, syntax: new Syntax(tokens, outline, launches) };
}

/** The name that `--rename` gives a file. */
export function hipFileName(path: string): string {
  return path.replace(/\.cu$/i, ".hip");
}
