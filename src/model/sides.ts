// Whether code is compiled for the GPU, for the host, or for both.
import type { FunctionScope } from "../parse/outline.js";
import { skipBack } from "../scan/lists.js";
import type { Reading } from "./reading.js";

export type Side = "device" | "host" | "both";

const DEVICE_KEYWORDS = ["__global__", "__device__"];
/** Between a lambda's captures and its body. */
const LONGEST_LAMBDA_HEAD = 12;

/** Whether a function is marked with one of these keywords, directly or through a macro. */
export function isMarked(
  { surroundings }: Reading,
  { specifiers }: Pick<FunctionScope, "specifiers">,
  ...keywords: string[]
): boolean {
  return specifiers.some((word) => surroundings.expandsTo(word, keywords));
}

/** A macro may be used on either side. */
export function sideOf(file: Reading, token: number): Side {
  const { tokens, outline } = file;
  if (tokens.directiveOf(token)) return "both";
  const around = outline.functionAt(token) ?? outline.functionDefinedAt(token);
  const marked = around && isMarked(file, around, ...DEVICE_KEYWORDS) ? around : deviceLambdaAround(file, token);
  return !marked ? "host" : isMarked(file, marked, "__host__") ? "both" : "device";
}

/** Whether a GPU runs the statement at a token. False in a macro's body. */
export function runsOnDevice(file: Reading, token: number): boolean {
  return (
    !file.tokens.directiveOf(token) && file.outline.functionAt(token) !== undefined && sideOf(file, token) !== "host"
  );
}

export function runsOnlyOnDevice(file: Reading, token: number): boolean {
  return file.outline.functionAt(token) !== undefined && sideOf(file, token) === "device";
}

function deviceLambdaAround(file: Reading, token: number): { specifiers: string[] } | undefined {
  const { tokens, outline } = file;
  for (const { kind, open } of outline.scopesAround(token)) {
    if (kind !== "block") break;
    const specifiers: string[] = [];
    let at = tokens.previous(open);
    for (; !/^[\];{}]?$/.test(tokens.word(at)) && specifiers.length < LONGEST_LAMBDA_HEAD; at = skipBack(tokens, at))
      specifiers.push(tokens.word(at));
    if (tokens.word(at) === "]" && isMarked(file, { specifiers }, "__device__")) return { specifiers };
  }
  return undefined;
}
