import type { AnalysedFile } from "../../model/analysed-file.js";

const ONLY_SHOWS = /print|log|format|^to_string$|GetAttribute$|^cuDeviceComputeCapability$/i;

/** Whether the value at a token is only printed or fetched, so that nothing rests on it. */
export function isOnlyShown({ tokens, outline }: AnalysedFile, token: number): boolean {
  const statement = tokens.words({ first: outline.statementStart(token), last: token });
  if (statement.some((word) => /^(?:cout|cerr|clog)$/.test(word))) return true;
  for (let open = tokens.enclosing(token); tokens.word(open) === "("; open = tokens.enclosing(open))
    if (ONLY_SHOWS.test(tokens.wordBefore(open))) return true;
  return false;
}
